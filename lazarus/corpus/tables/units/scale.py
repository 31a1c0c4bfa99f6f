"""Scale notes, such as "(in millions, except shares in thousands and per share amounts)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from lazarus.corpus.tables.units.currencies import ANY_DOLLAR, CURRENCY, DOLLARS, currency_in
from lazarus.finance.scales import SCALE_WORD, SCALES
from lazarus.values.aspects import Origin

_CODES = "usd|eur|gbp|rmb|chf|cad|aud|jpy|sek|dkk|nok|nis"
_SIGN = rf"(?:(?:us|c|cdn|a|hk|nt|r|s)[ ]?\$|[$€£¥₹]|\b(?:{_CODES}))"
_MENTION = re.compile(
    rf"""
    \bin\ (?:(?:us|u\.s\.)\ ?)?(?:{_SIGN}\ ?)?(?P<a>{SCALE_WORD})s?\b
    | (?<!\d\ )(?<!of\ )\b(?P<b>{SCALE_WORD})s
      (?=\ of\ (?:shares|pounds|{CURRENCY.replace(" ", "[ ]")})|\ ?[,;)]|$|\ except)
    | (?:{_SIGN}\ ?['’]?|\(\ ?)(?P<c>{SCALE_WORD})s?\b
    | (?P<k>(?<![\d,.])['’‘]?000['’]?s?(?!\d)|{_SIGN}\ ?k\b)
    | {_SIGN}\ ?['’]?(?:(?P<m>mm?|mn|mil)|(?P<bn>bn?))\b
    """,
    re.VERBOSE,
)
_HINT = re.compile(r"illion|housand|000|[$€£¥] ?['’]?[mbk]|(?:usd|eur|gbp|rmb|chf) ?[mbk]")
_PER_SHARE = re.compile(r"per[- ](?:\w+ )?(?:share|unit)s?")
_SHARES = re.compile(r"\b(?:shares?|units?|options|rsus|awards)\b")
_MONEY = re.compile(rf"{_SIGN}|\b(?:dollars?|euros?|pounds|yen|value)\b")
#: A note that gives a currency and no scale: "(Expressed in Canadian dollars)", or "RMB" alone.
_CURRENCY_NOTE = re.compile(
    rf"(?:^|\()(?:unaudited\W+)?(?:(?:all )?(?:amounts?|figures) )?(?:are )?(?:\w+ed )?"
    rf"(?:in (?P<whole>whole |actual )?{CURRENCY}(?:\W[^()]{{0,70}})?"
    rf"|(?!\$|dollar){CURRENCY})(?:\)|$)"
)
#: "Revenue in millions" is a note from end to end, and a heading too.
_NAMES_A_LINE = re.compile(
    r"(?!dollar|amount|share|figure|in |all |us|u\.s)[a-z]{4}", re.IGNORECASE
)
_ABOUT = re.compile(r"\b(?:for|the|data|amounts?|information|figures)\b")
_NO_LINE = re.compile(
    r"share|unit|percent|ratio|rate|otherwise|noted|indicated|illion|housand|\bpar\b"
)
_HINT_OF_NOTE = re.compile(r"\b[Ii][Nn] |[$€£¥]|\b[A-Z]{3}(?:\)|$)")


class Scale(NamedTuple):
    """What a note says. A part is None where it says nothing."""

    note: str = ""
    money: int | None = None
    shares: int | None = None
    #: For other quantities, such as subscribers.
    other: int | None = None
    currency: str | None = None
    origin: Origin = "caption"

    def over(self, outer: "Scale") -> "Scale":
        """This note, with what it leaves open taken from one further out."""
        if not self.note or not outer.note:
            return self if self.note else outer
        return Scale(
            self.note if self.money or not outer.money else f"{outer.note} {self.note}",
            self.money or outer.money,
            self.shares or outer.shares,
            self.other or outer.other,
            outer.currency
            if self.currency in (None, ANY_DOLLAR) and outer.currency in DOLLARS
            else self.currency or outer.currency,
            self.origin if self.money or not outer.money else outer.origin,
        )


NO_SCALE = Scale()


@lru_cache(maxsize=1 << 12)
def read_scale(text: str) -> Scale:
    """The last scale note in the text."""
    lower = text.lower()
    mentions = list(_MENTION.finditer(lower)) if _HINT.search(lower) else []
    if len(lower) != len(text):
        return NO_SCALE
    if not mentions:
        return _currency_note(text, lower)
    start, stop = _extent(lower, mentions[-1])
    scales: dict[str, int] = {}
    since = start
    for mention in (found for found in mentions if found.end() > start):
        for kind in _subjects(lower[since : mention.end()], lower[mention.end() : stop]):
            if kind == "shares" or kind not in scales:
                scales[kind] = _size(mention)
        since = mention.end()
    excepted = _PER_SHARE.sub("", lower[since:stop]).partition("except")[2]
    if _SHARES.search(excepted):
        scales["shares"] = 1
    currency = currency_in(lower[start:stop]) or _currency_note(text, lower).currency
    money, shares, other = map(scales.get, ("money", "shares", "other"))
    return Scale(text[start:stop].strip(" :,"), money, shares, other, currency)


def _currency_note(text: str, lower: str) -> Scale:
    found = _CURRENCY_NOTE.search(lower) if len(text) < 130 and _HINT_OF_NOTE.search(text) else None
    if not found:
        return NO_SCALE
    note = text[slice(*found.span())]
    return Scale(note, 1 if found["whole"] else None, currency=currency_in(found[0]))


def _extent(text: str, mention: re.Match[str]) -> tuple[int, int]:
    """The brackets around a mention or, without them, its clause."""
    opening = text.rfind("(", 0, mention.start() + 1)
    if opening >= 0 and ")" not in text[opening : mention.start()]:
        closing = text.find(")", mention.end())
        return opening, closing + 1 if closing >= 0 else len(text)
    if len(text) < 130 and "follow" not in text:
        return 0, len(text)
    before = re.search(
        r"(?:\$|dollars|shares|amounts)(?: and \w+)? (?:\w+ ){0,2}$", text[: mention.start()]
    )
    after = re.match(
        r"(?: of [\w. ]{0,14}?(?:dollars|euros|shares))?(?:,? except [^.:]*)?",
        text[mention.end() :],
    )
    return before.start() if before else mention.start(), mention.end() + (
        after.end() if after else 0
    )


def _subjects(before: str, after: str) -> tuple[str, ...]:
    """Which kinds of figure a mention is about."""
    if "except" in before:
        return ("shares",) if _SHARES.search(_PER_SHARE.sub("", before)) else ()
    of_what = re.match(r" of [^,;)]*", after)
    subject = _PER_SHARE.sub("", before + (of_what[0].partition("except")[0] if of_what else ""))
    money, shares = _MONEY.search(subject), _SHARES.search(subject)
    if money or shares:
        both = shares and "amounts and" in subject
        counted = ("shares", "other") if "units" in subject else ("shares",)
        return ("money",) * bool(money or both) + counted * bool(shares)
    return ("money", "shares", "other")


def _size(mention: re.Match[str]) -> int:
    if word := mention["a"] or mention["b"] or mention["c"]:
        return SCALES[word]
    return 10**3 if mention["k"] else 10**6 if mention["m"] else 10**9


@lru_cache(maxsize=1 << 8)
def excepted_lines(note: str) -> tuple[str, ...]:
    """ "operating metric" for "(in millions, except per share and operating metrics data)"."""
    phrases = re.split(r",| and | or |\)", note.lower().partition("except ")[2])
    names = (_ABOUT.sub("", phrase).strip().removesuffix("s") for phrase in phrases)
    return tuple(name for name in names if len(name) > 3 and not _NO_LINE.search(name))


def is_only_scale(text: str) -> bool:
    """Whether the text is a scale note and nothing else."""
    return len(read_scale(text).note) > max(0, len(text) - 3) and not _NAMES_A_LINE.match(text)


def without_scale(text: str) -> str:
    """The text less a scale note that stands in brackets."""
    note = read_scale(text).note
    return " ".join(text.replace(note, "").split()) if note.startswith("(") else text
