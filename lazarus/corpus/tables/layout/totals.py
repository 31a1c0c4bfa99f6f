"""Which row is the total of which heading, and names for totals that are printed without one."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lazarus.corpus.tables.layout.columns import PanelColumn
from lazarus.corpus.tables.layout.wrapping import LabelledRow
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.corpus.tables.vocabulary import words

_ROWS = words("rows")
#: The labels of totals that do not say what they add up.
UNNAMED = ("", "total")


@lru_cache(maxsize=1 << 12)
def subject(label: str) -> frozenset[str]:
    """The words that a heading shares with its total: "Net cash used in investing" is one."""
    telling = _ROWS["summing"].sub("", re.sub(r"\([^()]*\)", "", label.lower()))
    return frozenset(word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", telling))


def is_total(label: str) -> bool:
    return not label or bool(_ROWS["total"].match(label))


class _Term(NamedTuple):
    """A row, or a total that stands for the rows that it sums."""

    amount: Decimal
    #: The headings that open at it and have no total yet.
    headings: list[str]
    item: LabelledRow
    #: For a total with no label, the heading that it was named after.
    named: str = ""


def name_totals(items: Sequence[LabelledRow], column: PanelColumn) -> None:
    """Name a row with no label after the heading of the rows that add up to it."""
    terms: list[_Term] = []
    headings: list[str] = []
    for item in items:
        if item.line is None:
            headings.append(item.text)
        elif item.line in column.values:
            amount = column.values[item.line].figure.number
            amount = -abs(amount) if _ROWS["less"].match(item.text) else amount
            start = start_of_sum([term.amount for term in terms], amount, rounded=not item.text)
            if start is None:
                terms.append(_Term(amount, headings, item))
            else:
                named = _close(terms[start:], item, whole=start == 0)
                terms[start:] = [_Term(amount, terms[start].headings, item, named)]
            headings = []


def _close(terms: Sequence[_Term], total: LabelledRow, *, whole: bool) -> str:
    """Take the heading that a total closes. If it has no label, name it and say after what."""
    first = terms[0]
    if total.text.lower() == "total" and first.headings and not any(t.headings for t in terms[1:]):
        name = first.headings.pop()
        if not read_wording(name).says_when and not read_scale(name).note and len(name) < 60:
            total.text = f"Total {_in_lower_case(name)}"
        return ""
    if total.text:
        if first.headings and subject(first.headings[-1]) <= subject(total.text):
            first.headings.pop()
        return ""
    if first.named and all(term.amount <= 0 and not term.headings for term in terms[1:]):
        first.item.text, total.text = f"Gross {first.named}", f"Net {first.named}"
        return ""
    name = _in_lower_case(first.headings.pop()) if first.headings else ""
    if name or whole:
        total.text = f"Total {name}".strip()
    return name


def _in_lower_case(name: str) -> str:
    return name.lower() if name.isupper() or name[1:].islower() else name


def start_of_sum(amounts: Sequence[Decimal], total: Decimal, *, rounded: bool) -> int | None:
    """Where the last few amounts that add up to the total begin."""
    last_digit = Decimal(1).scaleb(int(total.as_tuple().exponent))
    slack = 2 * last_digit if rounded and abs(total) > 500 * last_digit else 0
    running = Decimal(0)
    for index in range(len(amounts) - 1, -1, -1):
        running += amounts[index]
        if total and abs(running - total) <= slack and index < len(amounts) - 1:
            return index
    return None
