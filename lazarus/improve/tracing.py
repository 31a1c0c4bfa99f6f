"""Where a gold figure comes from: a printed cell, or a few that combine into it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, islice, permutations
from typing import NamedTuple

from lazarus.eval.items import GoldFigure, Item
from lazarus.finance.periods import find_periods
from lazarus.question.scope import resolve_scope
from lazarus.skills.skill import words_of
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.facts import Fact

#: Among more cells than this, some pair would give any figure by chance.
_MOST_CELLS = 24
#: Rows of one table belong together, so more of them may be paired.
_MOST_CELLS_BY_TABLE = 120
_MOST_FILINGS = 4
_MOST_DERIVATIONS = 4


class Operation(NamedTuple):
    name: str
    apply: Callable[..., Decimal]
    #: As an asker would word it, over the rows' labels.
    wording: str = ""


def _average(*amounts: Decimal) -> Decimal:
    return sum(amounts, Decimal(0)) / len(amounts)


# Spending is printed in brackets, and asked for without.
_OF_ONE = (Operation("printed", lambda a: a, "{a}"), Operation("printed", lambda a: -a, "{a}"))
_OF_TWO = (
    Operation("change", lambda a, b: a - b, "{a} minus {b}"),
    Operation("growth", lambda a, b: (a - b) / b * 100),
    Operation("growth", lambda a, b: (a - b) / abs(b) * 100),
    Operation("average", _average),
    Operation("total", lambda a, b: a + b, "{a} plus {b}"),
    Operation("share", lambda a, b: a / b * 100, "{a} as a percentage of {b}"),
    Operation("ratio", lambda a, b: a / b, "{a} divided by {b}"),
    Operation("change", lambda a, b: abs(a) - abs(b), "{a} minus {b}"),
)
_OF_THREE = (Operation("average", _average), Operation("total", lambda a, b, c: a + b + c))


class SearchPlan(Frozen):
    """What to look for, and where. Running it involves no model and no chance."""

    filings: tuple[str, ...]
    targets: tuple[GoldFigure, ...]
    #: Rows that share these words are the ones that may be combined.
    words: tuple[str, ...]


@dataclass(frozen=True)
class Derivation:
    operation: Operation
    facts: tuple[Fact, ...]

    @property
    def wording(self) -> str:
        """The derivation in words; "" if it runs across periods, which labels cannot say."""
        if len({fact.cell.period and fact.cell.period.fiscal_year for fact in self.facts}) > 1:
            return ""
        labels = (" ".join(words_of(fact.cell.label)) for fact in self.facts)
        return self.operation.wording.format(**dict(zip("abc", labels, strict=False)))

    @property
    def snippets(self) -> tuple[str, ...]:
        return tuple(
            f"page {f.table.page}: {f.cell.label} | {f.cell.heading} | {f.cell.printed}"
            for f in self.facts
        )


def plan_search(item: Item, corpus: CorpusView) -> SearchPlan:
    labelled = [item.sha256, *(evidence.sha256 for evidence in item.evidence)]
    filings = [sha256 for sha256 in labelled if sha256] or _filings_asked_about(item, corpus)
    return SearchPlan(
        filings=tuple(dict.fromkeys(filings))[:_MOST_FILINGS],
        targets=item.gold.figures,
        words=tuple(dict.fromkeys(words_of(item.question))),
    )


def trace(plan: SearchPlan, corpus: CorpusView) -> list[Derivation]:
    """The simplest few derivations of a target from the cells most like the question.

    Any one may be chance. One that recurs across questions is not.
    """
    facts = [
        Fact(sha256, table, cell)
        for sha256 in plan.filings
        for table in corpus.tables(sha256)
        for cell in table.cells
    ]
    facts.sort(key=lambda fact: -_affinity(fact, set(plan.words)))
    years = len(find_periods(" ".join(plan.words)))
    reaching = (d for d in _derivations(facts, years) if _reaches(d, plan.targets))
    return list(islice(reaching, _MOST_DERIVATIONS))


def is_near(amount: Decimal, targets: Sequence[GoldFigure]) -> bool:
    return any(abs(amount - target.amount) <= target.tolerance for target in targets)


def _filings_asked_about(item: Item, corpus: CorpusView) -> list[str]:
    scope = resolve_scope(item.question, corpus)
    years = {period.year for period in scope.periods}
    filings = [filing for company in scope.companies for filing in company.filings]
    filings.sort(key=lambda filing: (filing.fiscal_year not in years, -(filing.fiscal_year or 0)))
    return [filing.sha256 for filing in filings]


def _affinity(fact: Fact, asked: set[str]) -> float:
    cell = fact.cell
    label = set(words_of(cell.label))
    in_period = cell.period and any(str(cell.period.fiscal_year) in word for word in asked)
    overlap = len(label & asked) ** 2 / len(label) if label else 0
    return overlap + bool(in_period) + 0.5 * bool(fact.table.statement)


def _derivations(facts: Sequence[Fact], years: int) -> Iterator[Derivation]:
    """Likeliest first: a cell alone, then one column for one year and one row for several."""
    yield from (Derivation(operation, (fact,)) for fact in facts for operation in _OF_ONE)
    for way in (_down_a_column, _along_a_row) if years == 1 else (_along_a_row, _down_a_column):
        yield from way(facts)


def _along_a_row(facts: Sequence[Fact]) -> Iterator[Derivation]:
    for row in _grouped(facts[:_MOST_CELLS], lambda fact: (_table(fact), fact.cell.row)):
        yield from (Derivation(op, pair) for pair in permutations(row, 2) for op in _OF_TWO)
        yield from (Derivation(op, three) for three in combinations(row, 3) for op in _OF_THREE)


def _down_a_column(facts: Sequence[Fact]) -> Iterator[Derivation]:
    in_a_table = _grouped(facts[:_MOST_CELLS_BY_TABLE], lambda f: (_table(f), f.cell.column))
    across_tables = _grouped(facts[:_MOST_CELLS], lambda fact: fact.cell.heading)
    pairs = [pair for column in in_a_table for pair in permutations(column, 2)]
    pairs += [
        (one, other)
        for column in across_tables
        for one, other in permutations(column, 2)
        if _table(one) != _table(other)
    ]
    yield from (Derivation(operation, pair) for pair in pairs for operation in _OF_TWO)


def _grouped(facts: Sequence[Fact], key: Callable[[Fact], Hashable]) -> list[list[Fact]]:
    groups = defaultdict(list)
    for fact in facts:
        groups[key(fact)].append(fact)
    return list(groups.values())


def _table(fact: Fact) -> tuple[str, int, str]:
    return fact.sha256, fact.table.page, fact.table.title


def _reaches(derivation: Derivation, targets: Sequence[GoldFigure]) -> bool:
    try:
        return is_near(
            derivation.operation.apply(*(f.cell.amount for f in derivation.facts)), targets
        )
    except ArithmeticError:  # a dash is zero
        return False
