"""Figures that a sentence writes as words: "nil and $5,000", "two full-time employees"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.corpus.sentences.vocabulary import any_of, pattern
from lazarus.finance.quantities import Quantity
from lazarus.text.spelt_numbers import ANY_SPELT, count_of

_NIL = r"(?P<nil>(?:\$ ?)?\b(?:nil|none|zero)\b|\$ ?[-–—](?:0-)?(?![\d-]))"
_NIL_BEFORE, _NIL_AFTER = pattern(rf"{_NIL} ?,? and (?:\w+ly )?$"), pattern(rf" ?,? and {_NIL}")
_REACH = 30
#: "We had two customers that each took a tenth of sales" does not count the customers.
SPELT_COUNT = pattern(
    r"\b(?:ha[ds]|have|were|are|employ(?:s|ed)?|operat(?:es?|ed)|own(?:s|ed)?|employees,? and) "
    rf"(?:{any_of('hedge')} )?(?P<count>{ANY_SPELT})(?: \(\d+\))?"
    rf"(?= (?:(?!of )[\w-]+ ){{0,2}}{any_of('few')}"
    r"(?!,? (?:that|which|who\w*|with|each|\w+ing|account\w+|represent\w+)\b))"
)


def listed_nils(sentence: str, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """A nil holds a place in its list, and so decides which year the other figure is for."""
    for quantity in quantities:
        start, end = quantity.span
        before = _NIL_BEFORE.search(sentence, max(0, start - _REACH), start)
        for found in filter(None, (before, _NIL_AFTER.match(sentence, end))):
            yield replace(quantity, span=found.span("nil"), amount=Decimal(0))


def spelt_counts(sentence: str) -> Iterator[Quantity]:
    for found in SPELT_COUNT.finditer(sentence):
        span = found.start("count"), found.end()
        yield Quantity(span, Decimal(count_of(found["count"])), None, 1, Decimal(1))
