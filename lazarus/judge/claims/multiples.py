"""Growth that is told in words, such as "doubled" or "up by a third", rewritten in figures."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lazarus.judge.claims.markup import Edit, Plain

_MULTIPLES = {"doubl": 100, "tripl": 200, "quadrupl": 300}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_HEDGE = r"(?:(?:roughly|about|around|nearly|almost|approximately) )?"
_MULTIPLE = re.compile(
    rf"\b(?P<bound>more than )?{_HEDGE}(?:(?P<times>{'|'.join(_MULTIPLES)})"
    r"(?:ed\b|e(?: from\b|(?= (?:the|that|its|last|what)\b[^.;]{0,60}(?:\d{4}|year|quarter))))"
    r"|halved\b)",
    re.IGNORECASE,
)
_FRACTION = re.compile(
    rf"(?:(?<=\bby )|(?<=\bup )|(?<=\bdown ))(?P<bound>more than )?{_HEDGE}"
    rf"(?:(?P<count>{'|'.join(_COUNTS)})[ -](?P<part>{'|'.join(_PARTS)})s?|half)\b"
    r"(?![ -](?:of|a|an|point|percent|million|billion|part)\w*)",
    re.IGNORECASE,
)
#: "Doubled" is fair for growth from 85% to 115%.
_TOLERANCE = Decimal("0.15")


def with_multiples_in_figures(plain: Plain) -> Plain:
    plain = plain.edited(_multiples(plain.text))
    return plain.edited(_fractions(plain.text))


def precision_of(amount: Decimal) -> Decimal:
    """How wide a range a rate stands for, when it was given in words."""
    return 2 * _TOLERANCE * abs(amount)


def _multiples(text: str) -> Iterator[Edit]:
    for found in _MULTIPLE.finditer(text):
        bound, times = (found["bound"] or "").lower(), (found["times"] or "").lower()
        rate = f"{bound}{_MULTIPLES.get(times, 50)}%"
        if found[0].endswith("ed"):
            yield *found.span(), f"{'rose' if times else 'fell'} {rate}"
        else:
            yield *found.span(), f"up {rate} from"


def _fractions(text: str) -> Iterator[Edit]:
    for found in _FRACTION.finditer(text):
        count, part = _COUNTS[(found["count"] or "a").lower()], (found["part"] or "half").lower()
        yield *found.span(), f"{found['bound'] or ''}{round(100 * count / _PARTS[part])}%"
