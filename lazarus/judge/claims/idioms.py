"""Changes as people tell them ("doubled", "9% below last year"), put as a filing would."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.markup import Edit, Plain
from lazarus.text.spelt_numbers import count_of, spelt

_MULTIPLES = {"doubl": 100, "tripl": 200, "quadrupl": 300}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_HEDGE = r"(?:(?:roughly|about|around|nearly|almost|approximately) )?"
_MULTIPLE = re.compile(
    rf"\b(?P<bound>more than )?{_HEDGE}(?:(?P<times>{'|'.join(_MULTIPLES)})"
    r"(?:ed\b|e(?: from\b|(?= (?:the|that|its|last|what)\b[^;]{0,60}(?:\d{4}|year|quarter))))"
    r"|halved\b)",
    re.IGNORECASE,
)
_FRACTION = re.compile(
    rf"(?:(?<=\bby )|(?<=\bup )|(?<=\bdown ))(?P<bound>more than )?{_HEDGE}"
    rf"(?:(?P<count>{'|'.join(_COUNTS)})[ -](?P<part>{'|'.join(_PARTS)})s?|half)\b"
    r"(?![ -](?:of|a|an|point|percent|million|billion|part)\w*)",
    re.IGNORECASE,
)
_MAKES_UP = re.compile(r"\b(?:ma(?:kes?|de|king)|t(?:akes?|ook|aking)) up\b(?! to| of)")
_LESS = re.compile(r"(?:(?<=\d )|(?<=illion ))less(?= (?:the|its) )")
_POINTS = re.compile(rf"(?<![\w-])(?:{spelt(1, 10)})(?= (?:basis |percentage )?points?\b)", re.I)
_EARLIER = (
    r" (?:in )?(?:the |an? )?"
    r"(?:\d{4}\b|prior|previous|last|same|year|fiscal|FY|Q\d|\w+ quarter)"
)
_THAN = re.compile(
    r" (?:(?P<up>higher|more|above)|lower|less(?= than)|fewer|below)"
    rf"(?:(?: than)?(?={_EARLIER})| than(?= the .\d))"
)
_THEN = r"(?:(?:prior|previous|last).year|year.(?:earlier|before|ago)|\b(?:19|20)\d\d\b)"
_THAN_BEFORE = re.compile(
    r", (?:(?:well|much|far|just|a touch|\w+ly) )?(?:(?P<up>above|(?:high|wid|larg|bigg)er than)"
    r"|(?P<down>below|(?:low|narrow|small)er than)|(?:better|worse) than)"
    rf"(?= (?:the )?(?:{_THEN}['’]s [$€£]?\d|[$€£]?\d[^;,]{{0,30}}?{_THEN}))"
)
_ON = re.compile(rf"(?: (?:basis |percentage )?points?)?(?P<on> on)(?={_EARLIER})")
_LEAD = re.compile(rf"(?P<way>\b(?:up|down) )?{_HEDGE}$")
#: "Doubled" is fair for growth from 85% to 115%.
_TOLERANCE = Decimal("0.15")


def with_plain_changes(plain: Plain) -> Plain:
    for rewrites in (_shares, _differences, _multiples, _fractions, _points, _comparisons, _bases):
        plain = plain.edited(rewrites(plain.text))
    return plain


def precision_of(amount: Decimal) -> Decimal:
    """How wide a range a rate stands for, when it was given in words."""
    return 2 * _TOLERANCE * abs(amount)


def _shares(text: str) -> Iterator[Edit]:
    """What "makes up 60%" of a whole has not gone up."""
    return ((*found.span(), "accounted for") for found in _MAKES_UP.finditer(text))


def _differences(text: str) -> Iterator[Edit]:
    """ "$5 million less the $2 million" is no fall of $5 million."""
    return ((*found.span(), "minus") for found in _LESS.finditer(text))


def _multiples(text: str) -> Iterator[Edit]:
    for found in _MULTIPLE.finditer(text):
        bound, times = (found["bound"] or "").lower(), (found["times"] or "").lower()
        rate = f"{bound}{_MULTIPLES.get(times, 50)}%"
        if found[0].endswith("ed"):
            yield *found.span(), f"{'rose' if times else 'fell'} {rate}"
        else:
            yield *found.span(), f"up {rate} from"


def _comparisons(text: str) -> Iterator[Edit]:
    """ "9% below 2022" and "down 9% on 2022" both become "down 9% from 2022"."""
    for start, end in (quantity.span for quantity in find_quantities(text)):
        lead = _LEAD.search(text, max(0, start - 25), start)
        if lead and (than := _THAN.match(text, end)):
            yield lead.start(), lead.start(), "up " if than["up"] else "down "
            yield *than.span(), " from"
        elif lead and lead["way"] and (on := _ON.match(text, end)):
            yield *on.span("on"), " from"


def _bases(text: str) -> Iterator[Edit]:
    """ "Narrower than last year's $4 million" becomes "down from last year's $4 million"."""
    for found in _THAN_BEFORE.finditer(text):
        way = "up" if found["up"] else "down" if found["down"] else ""
        yield *found.span(), f", {way} from" if way else ", compared with"


def _points(text: str) -> Iterator[Edit]:
    for found in _POINTS.finditer(text):
        yield *found.span(), str(count_of(found[0]))


def _fractions(text: str) -> Iterator[Edit]:
    for found in _FRACTION.finditer(text):
        count, part = _COUNTS[(found["count"] or "a").lower()], (found["part"] or "half").lower()
        yield *found.span(), f"{found['bound'] or ''}{round(100 * count / _PARTS[part])}%"
