"""The evidence that a model has been shown for one question. An id never changes its meaning."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile

from lazarus.finance.quantities import find_quantities
from lazarus.judge.proofs.pages import in_sentence
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.values.facts import Fact
from lazarus.values.search import Hit


@dataclass(frozen=True, slots=True)
class SheetEntry:
    fact: Fact
    #: What its id stands for in an expression. It differs from the fact's at most in sign.
    amount: Decimal


@dataclass
class EvidenceSheet:
    #: By id: f1, f2 and so on, in the order in which they were first shown.
    entries: dict[str, SheetEntry] = field(default_factory=dict)
    #: Likewise, from 1.
    passages: dict[int, Hit] = field(default_factory=dict)
    #: The ids of the facts that an answer has used.
    used: dict[str, None] = field(default_factory=dict)
    #: What the model has had looked up, in any attempt.
    lookups: dict[str, None] = field(default_factory=dict)
    #: What a small model wrote, by the text of the answer that was made from it.
    expressions: dict[str, str] = field(default_factory=dict)
    _ids: dict[object, str] = field(default_factory=dict)

    def fact_id(self, fact: Fact, amount: Decimal | None = None) -> str:
        """The fact's id, which it is given now if it has none."""
        place = fact.sha256, fact.table.page, fact.table.lead, fact.cell
        if place not in self._ids:
            self._ids[place] = name = f"f{len(self.entries) + 1}"
            self.entries[name] = SheetEntry(fact, fact.cell.amount if amount is None else amount)
        return self._ids[place]

    def first_print(self, fact: Fact) -> Fact:
        """The fact on the sheet that prints the same figure for the same period, or else itself."""
        shown = (entry.fact for entry in self.entries.values())
        return next((one for one in shown if is_reprint(one, fact)), fact)

    def unrounded(self, name: str) -> str:
        """The id of an earlier fact that this one's sentence only rounds, or else its own."""
        earlier = takewhile(lambda other: other != name, self.entries)
        entry = self.entries.get(name)
        return next((n for n in earlier if entry and _rounds(entry, self.entries[n])), name)

    def passage_id(self, hit: Hit) -> int:
        """One for each page, since a wider search may return more of the same page."""
        same = (n for n, old in self.passages.items() if page_of(old) == page_of(hit))
        number = next(same, len(self.passages) + 1)
        self.passages[number] = hit
        return number


def is_reprint(one: Fact, other: Fact) -> bool:
    """Two lines may well share a small or a round amount, so then they must share a word too."""
    a, b = one.cell, other.cell
    if (abs(a.amount), a.unit, str(a.period)) != (abs(b.amount), b.unit, str(b.period)):
        return False
    is_exact = len(a.amount.normalize().as_tuple().digits) > 2
    return is_exact or a.label == b.label or bool(stems_in(a.label) & stems_in(b.label) - NEUTRAL)


def _rounds(rough: SheetEntry, exact: SheetEntry) -> bool:
    a, b = rough.fact.cell, exact.fact.cell
    if not (a.period and in_sentence(rough.fact)) or in_sentence(exact.fact):
        return False
    fewer, more = sorted((stems_in(cell.label) - NEUTRAL for cell in (a, b)), key=len)
    is_same = fewer and fewer <= more and (a.unit, str(a.period)) == (b.unit, str(b.period))
    gap = abs(rough.amount - exact.amount)
    return bool(is_same) and any(gap <= q.precision / 2 for q in find_quantities(a.printed))


def page_of(hit: Hit) -> tuple[str, int]:
    return hit.sha256, hit.page
