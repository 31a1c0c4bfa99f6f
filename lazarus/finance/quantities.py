"""Figures as people write them: "$1.58 billion", "(1,577)", "25 bps", "€3.20 per share"."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal

from lazarus.finance.dates import MONTH
from lazarus.finance.periods import find_periods
from lazarus.finance.scales import SCALE_NAMES as SCALE_NAMES
from lazarus.finance.scales import SCALE_WORD, scale_of
from lazarus.text.spelt_numbers import SPELT, spelt

#: Units that are not money.
MEASURES = frozenset({"percent", "ratio", "days", "count"})

_SYMBOLS = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥"}
_CODES = ("usd", "eur", "gbp", "jpy", "cad", "aud", "chf", "cny", "hkd", "inr", "brl", "mxn")
_CURRENCIES = {symbol: code for code, symbol in _SYMBOLS.items()} | {c: c for c in _CODES}
_CURRENCIES |= {"us$": "usd", "c$": "cad", "ca$": "cad", "a$": "aud", "au$": "aud", "hk$": "hkd"}
_CURRENCIES |= {"r$": "brl", "₹": "inr", "rmb": "cny", "yuan": "cny", "yen": "jpy", "euro": "eur"}
_CURRENCIES |= {"dollar": "usd", "usdollar": "usd", "pound": "gbp", "rupee": "inr"}
_CURRENCIES |= {"canadiandollar": "cad", "australiandollar": "aud", "swissfranc": "chf"}

_CODE = "|".join((*_CODES, "rmb"))
_SYMBOL = r"(?:(?<![a-z])(?:us|ca?|au?|hk|r))?\$|[€£¥₹]"
_CURRENCY_BEFORE = rf"(?:(?<![a-z])(?:{_CODE})\s?\$?|{_SYMBOL})"
_CURRENCY_AFTER = (
    rf"(?:(?:{_CODE}|yuan|yen|(?:(?:u\.?s\.?|canadian|australian)\s)?dollars?|euros?|rupees?"
    r"|swiss\sfrancs?|pounds(?=\s+sterling|\s*(?:[.,;)]|$)))\b|€(?!\s?\d))"
)
_SCALE_WORD = f"{SCALE_WORD}s?"
_GAP = r"[^\S\n]?"
_FIGURE = re.compile(
    r"(?P<minus>(?<![\w)%\]-])[-−–](?![-−–\s])|\bnegative\s|(?<=was | is | of )minus\s)?"
    rf"(?P<outer>\({_GAP})?(?P<minus2>[-−–])??(?:(?P<currency>{_CURRENCY_BEFORE}){_GAP})?"
    rf"(?P<inner>(?(currency)\({_GAP}|(?!)))?(?P<minus3>(?(currency)[-−–]|(?!)))?"
    r"(?P<digits>(?(currency)|(?<![\w.])(?<!\d[,:]))"
    r"(?:(?:\d{1,3}(?:[,\u2009\u202f]\d{3}){1,6}(?!\d)|\d{1,21})(?:\.\d{1,21})?|\.\d{1,21})"
    rf"(?:e[+-]?\d\d?\b)?(?!\d)|\b(?:{spelt(1, 15)})(?=\s(?:{_SCALE_WORD}|percent)\b))",
    re.IGNORECASE,
)
_CLOSE = re.compile(rf"{_GAP}\)")
_SCALE = re.compile(
    rf"(?:[\s-]?(?:(?P<currency>{_CODE})\s)?(?P<word>{_SCALE_WORD}|[mb]ln|[mb]il|[mbt]n|mm)"
    rf"|{_GAP}(?P<letter>[kmbt])(?![&-]\w))\b",
    re.IGNORECASE,
)
_SCALE_NOTE = re.compile(
    rf"{_GAP}(?P<open>\()?(?(open)(?:in\s)?|in\s)(?:(?P<currency>{_CODE}|\$)\s?)?(?:in\s)?"
    rf"(?P<word>{_SCALE_WORD})(?(open)(?:\s(?:of\s)?{_CURRENCY_AFTER})?\)|\b)",
    re.IGNORECASE,
)
_CURRENCY = re.compile(rf"{_GAP}(?:(?:in|of)\s)?(?P<currency>{_CURRENCY_AFTER})", re.IGNORECASE)
_PER_SHARE = re.compile(
    r"(?:\s(?:per|an?)\s(?:(?:diluted|basic|common|ordinary)\s){0,2}|\s?/\s?)share\b", re.IGNORECASE
)
#: What follows the digits, the unit that it shows, and what one of it is worth.
_UNITS = tuple(
    (re.compile(pattern, re.IGNORECASE), unit, Decimal(worth))
    for pattern, unit, worth in (
        (r"[\s-]?(?:basis[\s-]points?|bps?)\b", "percent", "0.01"),
        (r"\s?%|[\s-]?(?:percent(?:age)?[\s-]points?|per\s?cent|pct|ppt?s?)\b", "percent", "1"),
        (r"[x×](?!\w|\s?[$(\d])|\stimes\b(?!\s[$(\d])", "ratio", "1"),
        (
            r"(?:(?<=\.\d)|(?<=\.\d\d))(?::1(?:\.0+)?| to 1\.0+)(?![.,]?\d| ?%| \w+ion)",
            "ratio",
            "1",
        ),
        (r"\sdays?\b", "days", "1"),
        (r"\scents?\b|¢", "usd", "0.01"),
        (r"\s(?:(?:common|diluted|ordinary)\s)?shares\b", "count", "1"),
    )
)
_HEDGE = re.compile(
    r"(?:\b(?:about|around|approx(?:imately|\.)?|roughly|nearly|almost|some|circa)\s|[~≈]\s?)$",
    re.IGNORECASE,
)
#: After one of these, brackets hold a negative figure and not an aside.
_LINK = re.compile(r"(?:^|[:=|\n]|\b(?:is|was|were|are|of|to|from|at|be))\s*$", re.IGNORECASE)
_NAME_BEFORE = re.compile(
    r"(?:\b(?:pages?|pp?\.?|pg\.?|notes?|items?|parts?|sections?|steps?|tables?|exhibits?|rule|form"
    r"|schedule|asc|asu|topic|ifrs|tier|level|phase|no\.|line|row|column|figure|version|s&p)\s?"
    r"(?:[\d.]+\s?(?:,? and|,|to|[-–])\s?)*|[#§]\s?|[a-z]-|\[)$",
    re.IGNORECASE,
)
_NAME_AFTER = re.compile(r"[^\W\d]|-[a-z]|\([a-z]\)|:\d", re.IGNORECASE)
_LIST_MARK = re.compile(r"^[ \t>*#-]*\(?\d{1,2}[.)](?=[ \t]+\S)", re.MULTILINE)
_DAY_OF_MONTH = re.compile(rf"\b{MONTH}\.?\s[0-3]?\d\b(?![.,]\d|\s?%)", re.IGNORECASE)
_YEAR = re.compile(r"1[89]\d\d|20\d\d")
_RANGE = re.compile(r"\s?[-–]\s?| to ")
_WIDE = Context(prec=120)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A figure in a text."""

    span: tuple[int, int]
    #: In base units, with its sign: dollars, not millions; 12.3 for 12.3%.
    amount: Decimal
    #: None for a bare number.
    unit: str | None
    #: 1 where no scale is written.
    scale: int
    #: What its last stated digit is worth, in base units.
    precision: Decimal
    #: In brackets, which may mark either a negative figure or an aside.
    bracketed: bool = False

    @property
    def number(self) -> Decimal:
        """As written, before its scale."""
        return self.amount / self.scale

    def agrees_with(self, amount: Decimal) -> bool:
        """Whether `amount`, rounded to this figure's precision, is this figure."""
        return abs(amount - self.amount) * 2 <= self.precision

    def scaled(self, scale: int) -> "Quantity":
        """The same digits under another scale, as when a heading gives it."""
        precision = self.precision * scale / self.scale
        return replace(self, amount=self.number * scale, scale=scale, precision=precision)


def find_quantities(text: str) -> tuple[Quantity, ...]:
    """Every figure in a text, in order. Years, dates, page numbers and list marks are none."""
    labels = bytearray(len(text))
    marks = (m.span() for pattern in (_LIST_MARK, _DAY_OF_MONTH) for m in pattern.finditer(text))
    for start, end in (*marks, *(period.span for period in find_periods(text))):
        labels[start:end] = b"\x01" * (end - start)
    found: list[Quantity] = []
    at = 0
    while match := _FIGURE.search(text, at):
        quantity = _read(match)
        is_year = quantity.unit == "percent" and _YEAR.fullmatch(match["digits"])  # "2019 % margin"
        bare = bool(is_year) or (quantity.unit is None and quantity.scale == 1)
        labelled = labels[match.start("digits")] and not match["currency"]
        at = match.end()
        is_heading = _YEAR.fullmatch(match["digits"]) and text[at : at + 2] == " ("  # "2022 ($M)"
        if (labelled and (quantity.unit is None or is_heading)) or (
            bare and _is_name(match, quantity)
        ):
            continue
        if found:
            quantity = _end_of_range(found[-1], quantity, text)
            found[-1] = _start_of_range(found[-1], quantity, text)
        found.append(quantity)
        at = quantity.span[1]
    return tuple(found)


def format_quantity(
    amount: Decimal, unit: str, *, scale: int | None = None, decimals: int | None = None
) -> str:
    """A figure for people, which `find_quantities` reads back.

    Without `scale`, large money is in millions. Without `decimals`, money keeps up to three
    places, percentages and days one, and ratios two.
    """
    currency = currency_of(unit)
    per_share = unit.endswith("_per_share")
    if not (currency or unit == "count") or per_share:
        scale = 1
    elif scale is None:
        scale = 10**6 if abs(amount) >= 10**6 else 1
    number = abs(amount) / scale
    places = _usual_places(number, unit) if decimals is None else decimals
    rounded = number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _WIDE)
    sign = "-" if amount < 0 and rounded else ""
    prefix = _SYMBOLS.get(currency, f"{currency.upper()} ") if currency else ""
    words = f" {SCALE_NAMES[scale]}" if scale in SCALE_NAMES else ""
    suffix = " per share" if per_share else {"percent": "%", "days": " days"}.get(unit, "")
    return f"{sign}{prefix}{rounded:,f}{words}{suffix}"


def currency_of(unit: str | None) -> str | None:
    """The currency code of an amount or a per-share figure; None for what is not money."""
    return None if not unit or unit in MEASURES else unit.removesuffix("_per_share")


def _usual_places(number: Decimal, unit: str) -> int:
    if unit in ("percent", "days", "ratio"):
        places = 2 if unit == "ratio" else 1
        # A small figure keeps two significant digits, so that it never reads as zero.
        return min(max(places, 1 - number.adjusted()), 6) if number else places
    exponent = number.normalize().as_tuple().exponent
    needed = max(0, -exponent) if isinstance(exponent, int) else 0
    if unit.endswith("_per_share"):
        return max(needed, 2) if needed <= 4 else 2
    return needed if needed <= 3 else 2


class _Suffixes:
    """A cursor over what follows a figure's digits."""

    def __init__(self, match: re.Match[str]) -> None:
        self.text, self.end = match.string, match.end()
        self.open = bool(match["outer"] or match["inner"])
        self.closed_at: int | None = None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.close()
        if found := pattern.match(self.text, self.end):
            self.end = found.end()
        return found

    def close(self) -> None:
        if self.open and (found := _CLOSE.match(self.text, self.end)):
            self.open, self.closed_at, self.end = False, self.end, found.end()


def _read(match: re.Match[str]) -> Quantity:
    number, precision = _digits(match)
    rest = _Suffixes(match)
    scale, currency = _take_scale(rest, match)
    unit, worth = next(((u, w) for p, u, w in _UNITS if rest.take(p)), (None, Decimal(1)))
    if unit is None and (named := rest.take(_CURRENCY)):
        currency = named["currency"] if currency in (None, "$") else currency
    if currency and unit in (None, "count", "ratio"):
        unit = _currency_code(currency)
    if currency_of(unit) and scale == 1 and rest.take(_PER_SHARE):
        unit = f"{unit}_per_share"
    rest.close()
    start, negative = _sign(match, rest)
    if scale == 1 and unit != "percent" and precision == 1:
        while number >= 10**6 and precision < 10**6 and not number % (precision * 1000):
            precision *= 1000  # "$1,577,000,000" is a figure in millions, written out
    if _HEDGE.search(match.string, max(0, start - 16), start):
        while precision >= 1 and number >= precision * 100 and not number % (precision * 10):
            precision *= 10
    amount = number * worth * scale
    return Quantity(
        span=(start, rest.end),
        amount=-amount if negative else amount,
        unit=unit,
        scale=scale,
        precision=precision * worth * scale,
        bracketed=rest.closed_at is not None and not match["inner"],
    )


def _digits(match: re.Match[str]) -> tuple[Decimal, Decimal]:
    written = match["digits"].lower()
    if written in SPELT:
        return Decimal(SPELT[written]), Decimal(1)
    number = Decimal(re.sub(r"[,\s]", "", written))
    return number, Decimal(1).scaleb(int(number.as_tuple().exponent))


def _take_scale(rest: _Suffixes, match: re.Match[str]) -> tuple[int, str | None]:
    currency = match["currency"]
    rest.close()
    found = _SCALE.match(rest.text, rest.end)
    if found and found["letter"] and not currency:
        # With no currency, a letter after a short number is a name, as in "10K" or "4B".
        found = found if len(match["digits"]) > 2 and found[0] == found["letter"] else None
    if not (found := found or _SCALE_NOTE.match(rest.text, rest.end)):
        return 1, currency
    rest.end = found.end()
    word = (found["word"] or found["letter"]).lower()
    return scale_of(word), currency or found["currency"]


def _currency_code(wording: str) -> str:
    key = re.sub(r"[\s.]", "", wording.lower())
    return _CURRENCIES.get(key) or _CURRENCIES.get(key[:-1]) or _CURRENCIES[key[:3]]


def _sign(match: re.Match[str], rest: _Suffixes) -> tuple[int, bool]:
    """Where the figure starts, and whether it is negative."""
    start, text = match.start(), match.string
    if match["outer"] and (rest.closed_at is None or match["inner"]):
        return match.end("outer"), bool(match["minus2"] or match["minus3"] or match["inner"])
    if match["minus2"] and not match["outer"]:  # the dash of a range or a subtraction
        return match.end("minus2"), False
    if match["minus"] or match["minus2"] or match["minus3"]:
        return start, True
    if rest.closed_at is None:
        return start, False
    digits_only = rest.closed_at == match.end() and (match["inner"] or not match["currency"])
    percent_only = text[match.end() : rest.closed_at] == "%" and text[start - 2 : start] == "  "
    linked = _LINK.search(text[max(0, start - 12) : start])
    return start, bool(digits_only or percent_only or linked)


def _is_name(match: re.Match[str], quantity: Quantity) -> bool:
    """Whether a bare number is part of a name or a reference, as in "10-K" or "Note 12"."""
    text, start = match.string, match.start("digits")
    if _NAME_AFTER.match(text, quantity.span[1]) and text[quantity.span[1]] not in "xX":
        return True
    if _YEAR.fullmatch(match["digits"]):
        return True
    is_short = len(match["digits"].partition(".")[0]) < 4
    return is_short and bool(_NAME_BEFORE.search(text, max(0, start - 30), start))


def _end_of_range(first: Quantity, last: Quantity, text: str) -> Quantity:
    """In "$11.5-12.5 billion", the last figure shares the currency of the first."""
    shares = last.unit is None and last.scale > first.scale and currency_of(first.unit)
    linked = _RANGE.fullmatch(text, first.span[1], last.span[0])
    return replace(last, unit=first.unit) if shares and linked else last


def _start_of_range(first: Quantity, last: Quantity, text: str) -> Quantity:
    """In "$5 to $7 billion" and "8-10%", the first figure shares the words of the last."""
    if first.scale != 1 or not _RANGE.fullmatch(text, first.span[1], last.span[0]):
        return first
    if first.unit is None and "cent" in text[slice(*last.span)] and currency_of(last.unit):
        return replace(first, amount=first.amount / 100, precision=last.precision, unit=last.unit)
    if first.unit not in (None, last.unit) or not 0 < first.number < last.number < first.number * 9:
        return first
    if first.unit is None and last.precision < first.precision / 10:
        return first
    return replace(first.scaled(last.scale), unit=last.unit)
