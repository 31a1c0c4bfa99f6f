"""Scale notes, such as "(in millions, except shares in thousands and per share amounts)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from lazarus.corpus.tables.units.printed_figure import CURRENCIES
from lazarus.finance.scales import SCALE_WORD, SCALES
from lazarus.values.aspects import Origin

_SIGN = r"(?:us ?\$|[$€£¥]|\b(?:usd|eur|gbp|rmb|chf))"
_MENTION = re.compile(
    rf"""
    \bin\ (?:(?:us|u\.s\.)\ ?)?(?:{_SIGN}\ ?)?(?P<a>{SCALE_WORD})s?\b
    | (?<!\d\ )(?<!of\ )\b(?P<b>{SCALE_WORD})s
      (?=\ of\ (?:dollars|u\.?s|euros|shares|canadian|pounds)|\ ?[,;)]|$|\ except)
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
_CURRENCY_WORDS = {
    "euro": "eur", "sterling": "gbp", "pounds": "gbp", "yen": "jpy", "canadian": "cad",
    "australian": "aud", "swiss": "chf", "renminbi": "cny", "dollar": "usd",
}  # fmt: skip
_CURRENCY = re.compile(
    rf"\b(?:{'|'.join(_CURRENCY_WORDS)})|\b(?:c|a|hk|nt|r|s)\$|[$€£¥]|\b(?:usd|eur|gbp|rmb|chf)\b"
)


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
            self.currency or outer.currency,
            self.origin if self.money or not outer.money else outer.origin,
        )


NO_SCALE = Scale()


@lru_cache(maxsize=1 << 12)
def read_scale(text: str) -> Scale:
    """The last scale note in the text."""
    lower = text.lower()
    mentions = list(_MENTION.finditer(lower)) if _HINT.search(lower) else []
    if not mentions or len(lower) != len(text):
        return NO_SCALE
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
    named = _CURRENCY.search(lower, start, stop)
    currency = named and (_CURRENCY_WORDS.get(named[0]) or CURRENCIES[named[0]])
    money, shares, other = map(scales.get, ("money", "shares", "other"))
    return Scale(text[start:stop].strip(" :,"), money, shares, other, currency)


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
        return ("money",) * bool(money or both) + ("shares",) * bool(shares)
    return ("money", "shares", "other")


def _size(mention: re.Match[str]) -> int:
    if word := mention["a"] or mention["b"] or mention["c"]:
        return SCALES[word]
    return 10**3 if mention["k"] else 10**6 if mention["m"] else 10**9


def without_scale(text: str) -> str:
    """The text less a scale note that stands in brackets."""
    note = read_scale(text).note
    return " ".join(text.replace(note, "").split()) if note.startswith("(") else text
