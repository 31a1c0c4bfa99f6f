"""What a screen found, and the answer that says so."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lazarus.analyst.names import short_name
from lazarus.analyst.screens.universe import Universe
from lazarus.analyst.tables.cells import first_of_each_page
from lazarus.finance.quantities import format_quantity
from lazarus.question.companies.directory import Company
from lazarus.values.answer import AnswerTable, Citation, Proposal, TableCell, TableRow, Value


@dataclass(frozen=True)
class ScreenMatch:
    company: Company
    #: The period of its figures, or what else sets it apart.
    detail: str = ""
    cells: tuple[TableCell | None, ...] = ()
    quote: Citation | None = None

    @property
    def label(self) -> str:
        name = short_name(self.company.name)
        return f"{name} ({self.detail})" if self.detail else name


@dataclass(frozen=True)
class Results:
    #: What a match has, or does: "falling revenue", "mention tariffs".
    test: str
    matches: tuple[ScreenMatch, ...]
    assessed: int
    #: Why each of the others could not be assessed.
    skipped: Mapping[Company, str] = field(default_factory=dict)
    columns: tuple[str, ...] = ()
    is_ranking: bool = False
    doubts: tuple[str, ...] = ()


def propose(results: Results, universe: Universe) -> Proposal:
    unassessed = list(_unassessed(results, universe))
    if not results.assessed:
        text = "\n".join((f"No company could be assessed for {results.test}.", *unassessed))
        return Proposal(text=text, reasoner="builtin", abstention="not_disclosed")
    matches = results.matches
    doubts = (
        *results.doubts,
        *(f'"{word}" is not taken into account' for word in universe.narrowing),
    )
    quoted = [
        f'- {m.label}: "{q.quote}" ({q.document}, page {q.page})' for m in matches if (q := m.quote)
    ]
    lines = [_lead(results), *quoted, *unassessed, *(f"Caution: {doubt}." for doubt in doubts)]
    rows = tuple(TableRow(label=match.label, cells=match.cells) for match in matches)
    title = f"Companies with {results.test}"
    table = AnswerTable(title=title, columns=results.columns, rows=rows)
    top = matches[0].cells[-1] if results.is_ranking and matches else None
    return Proposal(
        text="\n".join(lines),
        reasoner="builtin",
        value=top and Value(amount=top.amount, unit=top.unit),
        calculation=top and top.calculation,
        citations=(*first_of_each_page(table.cells), *(m.quote for m in matches if m.quote)),
        doubts=doubts,
        table=table,
    )


def _lead(results: Results) -> str:
    matches, assessed = results.matches, results.assessed
    among = f"the {assessed} companies assessed" if assessed > 1 else "the one company assessed"
    if not matches:
        return f"None of {among} has {results.test}."
    if results.is_ranking and (top := matches[0].cells[-1]):
        amount = format_quantity(top.amount, top.unit)
        then = ", ".join(match.label for match in matches[1:])
        text = f"Of {among}, {matches[0].label} has {results.test}: {amount}."
        return f"{text} Then come {then}." if then else text
    names = ", ".join(match.label for match in matches)
    return f"Of {among}, {len(matches)} {'have' if matches[1:] else 'has'} {results.test}: {names}."


def _unassessed(results: Results, universe: Universe) -> Iterator[str]:
    by_reason = defaultdict(list)
    for company, reason in results.skipped.items():
        by_reason[reason.rstrip(".")].append(short_name(company.name))
    if universe.missing:
        by_reason["no filing in the corpus"] = list(universe.missing)
    for reason, names in by_reason.items():
        yield f"Not assessed ({reason}): {', '.join(sorted(names))}."
