"""Where a gold figure comes from: a printed cell, or a few that combine into it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, groupby, permutations
from typing import NamedTuple

from lazarus.errors import InputError
from lazarus.eval.items import Figure, Item
from lazarus.finance.calculator import evaluate
from lazarus.retrieval.scope import resolve_scope
from lazarus.skills.skill import words_of
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.facts import Fact

#: Among more cells than this, some pair would give any figure by chance.
_MOST_CELLS = 24
_MOST_FILINGS = 4


class Operation(NamedTuple):
    name: str
    expression: str
    #: As an asker would word it, over the rows' labels.
    wording: str


_PRINTED = Operation("printed", "a", "{a}")
_OF_TWO = (
    Operation("change", "a - b", "{a} minus {b}"),
    Operation("growth", "(a - b) / b * 100", ""),
    Operation("growth", "(a - b) / abs(b) * 100", ""),
    Operation("average", "avg(a, b)", ""),
    Operation("total", "a + b", "{a} plus {b}"),
    Operation("share", "a / b * 100", "{a} as a percentage of {b}"),
    Operation("ratio", "a / b", "{a} divided by {b}"),
    Operation("change", "abs(a) - abs(b)", "{a} minus {b}"),
)
_OF_THREE = (Operation("average", "avg(a, b, c)", ""), Operation("total", "a + b + c", ""))


class SearchPlan(Frozen):
    """What to look for, and where. Running it involves no model and no chance."""

    filings: tuple[str, ...]
    targets: tuple[Figure, ...]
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


def trace(plan: SearchPlan, corpus: CorpusView) -> Derivation | None:
    """The simplest derivation of a target from the cells most like the question."""
    facts = [
        Fact(sha256, table, cell)
        for sha256 in plan.filings
        for table in corpus.tables(sha256)
        for cell in table.cells
    ]
    facts.sort(key=lambda fact: -_affinity(fact, set(plan.words)))
    return next((d for d in _derivations(facts) if _reaches(d, plan.targets)), None)


def is_near(amount: Decimal, targets: Sequence[Figure]) -> bool:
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


def _derivations(facts: Sequence[Fact]) -> Iterator[Derivation]:
    """Likeliest first: a cell alone, cells of one row, and then cells of one column."""
    yield from (Derivation(_PRINTED, (fact,)) for fact in facts)

    def row(fact: Fact) -> tuple[str, int, str, int]:
        return fact.sha256, fact.table.page, fact.table.title, fact.cell.row

    near = facts[:_MOST_CELLS]
    pairs = list(permutations(near, 2))
    for pair in (pair for pair in pairs if row(pair[0]) == row(pair[1])):
        yield from (Derivation(operation, pair) for operation in _OF_TWO)
    for _, cells in groupby(sorted(near, key=row), row):
        for triple in combinations(cells, 3):
            yield from (Derivation(operation, triple) for operation in _OF_THREE)
    for one, other in pairs:
        if row(one) != row(other) and one.cell.heading == other.cell.heading:
            yield from (Derivation(operation, (one, other)) for operation in _OF_TWO)


def _reaches(derivation: Derivation, targets: Sequence[Figure]) -> bool:
    amounts = [fact.cell.amount for fact in derivation.facts]
    if derivation.operation is _PRINTED:  # spending is printed in brackets, and asked for without
        return is_near(amounts[0], targets) or is_near(-amounts[0], targets)
    try:
        result = evaluate(derivation.operation.expression, dict(zip("abc", amounts, strict=False)))
    except InputError:
        return False
    return is_near(result, targets)
