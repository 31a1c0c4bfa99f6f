"""The currency that a note names, and the one that a filing reports in."""

import re
from collections import Counter
from collections.abc import Sequence

from lazarus.corpus.tables.vocabulary import alternatives
from lazarus.values.filing import Page

#: "$" or "dollars" with no country. It means the filing's own dollar, or else the US one.
ANY_DOLLAR = "$"
#: Currencies whose own filers write a bare "$".
DOLLARS = ("cad", "aud", "hkd", "twd", "sgd", "nzd")

_NAMES = alternatives("currencies")
#: Any currency's name, code or sign, in lower case. It has no groups.
CURRENCY = rf"(?<![a-z])(?:{'|'.join(_NAMES.values())}|dollars?|\$)(?!(?<=[a-z])[a-z])"
_ANY = re.compile(CURRENCY)
_EACH = {code: re.compile(source) for code, source in _NAMES.items()}
_REPORTING = re.compile(
    rf"(?:financial statements|all (?:\w+ ){{0,2}}amounts)(?: \w+){{0,6}} (?:are|been|is) "
    rf"(?:\w+ )?in (?:\w+ of )?(?P<a>{CURRENCY})"
    rf"|(?:reporting|presentation) currency(?: of the \w+)? is (?:the )?(?P<b>{CURRENCY})"
    rf"|(?:(?<![a-z])\$|[\"“]dollars?)[\"”](?:(?!u\.? ?s)[^.;]){{0,60}}? "
    rf"(?:are to|refers? to|means?|is to) (?:the )?(?P<c>{CURRENCY})"
)


def currency_in(text: str) -> str | None:
    """The code of the first currency that some lower-case text names, or `ANY_DOLLAR`."""
    codes = [
        next((code for code, name in _EACH.items() if name.fullmatch(found)), ANY_DOLLAR)
        for found in _ANY.findall(text)
    ]
    return next((code for code in codes if code != ANY_DOLLAR), codes[0] if codes else None)


def stated_currency(pages: Sequence[Page]) -> str | None:
    """The currency that a filing's prose says its statements are in, if it says only one."""
    lines = (
        line.lower()
        for page in pages
        for line in page.text.split("\n")
        if any(map(line.__contains__, ("currency is", "ed in ", "are in ", '$"', "$”")))
    )
    named = Counter(
        currency_in(found["a"] or found["b"] or found["c"])
        for line in lines
        if any(map(line.__contains__, ("statements", "amounts", "currency", '$"', "$”")))
        for found in _REPORTING.finditer(line)
    )
    del named[ANY_DOLLAR]
    return next(iter(named)) if len(named) == 1 else None
