"""Figures that prose mentions, held against those that a gold answer mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from lazarus.eval.grader.figures import in_unit
from lazarus.finance.quantities import Quantity, find_quantities

_CLOSE = Decimal("0.005")
_ROUGH = Decimal("0.05")
#: Figures of one unit that are within this factor of each other may be the same measure.
_ALIKE = 20


def own_figures(text: str, question: str) -> list[Quantity]:
    """The figures of a text that it did not take from the question."""
    given = {figure.amount for figure in find_quantities(question)}
    return [figure for figure in find_quantities(text) if figure.amount not in given]


def agree(gold: Quantity, said: Quantity) -> bool:
    """Prose gives a sign in words, so only sizes are compared."""
    same = in_unit(said, gold.unit)
    if same is None:
        return False
    rounding = same.precision if abs(same.amount) >= same.precision * 10 else 0
    slack = max(gold.precision / 2, rounding / 2, abs(gold.amount) * _CLOSE)
    return abs(abs(same.amount) - abs(gold.amount)) <= slack


def rests_on_others(golds: Sequence[Quantity], given: Sequence[Quantity]) -> bool:
    """Whether it gives figures like the gold ones, and none of them or their changes is one."""
    changes = list(_changes(given))
    if any(agree(gold, said) for gold in golds for said in given):
        return False
    if any(_near(gold, change) for gold in golds for change in changes):
        return False
    rivals = [*given, *(change for change in changes if change.unit != "percent")]
    return any(_alike(gold, said) for gold in golds for said in rivals)


def _changes(given: Sequence[Quantity]) -> Iterator[Quantity]:
    """From each figure to the next of its unit: as a difference, and as a percentage."""
    for unit in {figure.unit for figure in given}:
        for one, other in pairwise(f for f in given if f.unit == unit and f.amount):
            change = abs(one.amount - other.amount)
            yield replace(one, amount=change)
            for base in (one, other):
                percent = change / abs(base.amount) * 100
                yield Quantity(one.span, percent, "percent", 1, Decimal(0))


def _near(gold: Quantity, change: Quantity) -> bool:
    slack = max(gold.precision, change.precision, abs(gold.amount) * _ROUGH)
    return _same_unit(gold, change) and abs(change.amount - abs(gold.amount)) <= slack


def _alike(gold: Quantity, said: Quantity) -> bool:
    sizes = sorted((abs(gold.amount), abs(said.amount)))
    return _same_unit(gold, said) and sizes[1] <= sizes[0] * _ALIKE


def _same_unit(gold: Quantity, said: Quantity) -> bool:
    return said.unit == gold.unit or {said.unit, gold.unit} == {None, "ratio"}
