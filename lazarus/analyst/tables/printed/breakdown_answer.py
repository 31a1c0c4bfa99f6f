"""A breakdown as an answer: a row for each part, and a column for each line and period."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from lazarus.analyst.choosing.formulas import Evaluator
from lazarus.analyst.choosing.periods import year_before
from lazarus.analyst.names import possessive, short_name
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine
from lazarus.analyst.tables.asked_periods import asked_periods
from lazarus.analyst.tables.printed.axes import COMPONENTS, Axis
from lazarus.analyst.tables.printed.breakdowns import Breakdown, Breakdowns
from lazarus.analyst.tables.printed.families import FamilyPart
from lazarus.analyst.tables.printed.nearest import nearest_breakdown
from lazarus.analyst.tables.proposals import table_proposal
from lazarus.analyst.writing.working import calculation_of, table_cell
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period
from lazarus.finance.quantities import format_quantity
from lazarus.question.request import Request
from lazarus.question.subject import Line
from lazarus.question.tokens import Token, has
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.values.answer import AnswerTable, Proposal, TableRow

TOTAL = "Total"
#: Each row's figure by its name.
Column = dict[str, Figure]


@dataclass
class _Sheet:
    """The breakdowns behind one answer. The first sets the members that the others must have."""

    breakdowns: Breakdowns
    relevance: Relevance
    axis: Axis
    found: dict[tuple[str, Period], Breakdown] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    #: Whether the lines are a formula's operands, for which the nearest table will not do.
    is_exact: bool = False

    def column(self, line: Line, period: Period) -> Column:
        if isinstance(line.measure, Formula) and not line.narrowing:
            with suppress(NoFigureError):
                return replace(self, is_exact=True)._worked_out(line.measure, period)
        return self._printed(line, period)

    def _printed(self, line: Line, period: Period) -> Column:
        if (line.text, period) not in self.found:
            self.found[line.text, period] = self._find(line, period)
        one = self.found[line.text, period]
        subtotals = (FamilyPart(f"{p.name}, subtotal", p.fact) for p in one.family.subtotals)
        shown = [*one.family.parts, *subtotals]
        shown = sorted(shown, key=_place) if one.family.subtotals else shown
        parts = {self.names.setdefault(part.key, part.name): one.figure(part) for part in shown}
        return parts | {TOTAL: one.total}

    def _find(self, line: Line, period: Period) -> Breakdown:
        asked = line, period, self.axis, next(iter(self.found.values()), None)
        # A table of amounts that is only near a margin, or near its operand, is no answer.
        is_strict = self.is_exact or getattr(line.measure, "unit", "") in ("percent", "ratio")
        found: Breakdown | NoFigureError
        try:
            found = self.breakdowns.find(*asked)
        except NoFigureError as error:
            found = error
        if not is_strict and (isinstance(found, NoFigureError) or found.doubts):
            found = nearest_breakdown(*asked, self.breakdowns, self.relevance) or found
        if isinstance(found, NoFigureError):
            raise found
        if is_strict and found.doubts and not found.ties:
            raise NoFigureError("not_disclosed", f"No table gives {line.text} by {self.axis}.")
        return found

    def _worked_out(self, formula: Formula, period: Period) -> Column:
        catalogue = self.breakdowns.catalogue
        revenue = self._printed(Line.of(catalogue.measure("Revenues")), period)
        column = {}
        for name in revenue:

            def read(concept: Concept, when: Period, name: str = name) -> Figure | None:
                with suppress(NoFigureError):
                    return self._printed(Line.of(concept), when).get(name)
                return None

            with suppress(NoFigureError):
                column[name] = Evaluator(catalogue, read, lambda *_: False).figure(formula, period)
        if len(column) < 2:
            raise NoFigureError("not_disclosed", f"No table gives {formula.name} by {self.axis}.")
        return column


def answer_with_breakdown(
    lines: Sequence[Line],
    axis: Axis,
    company: str,
    request: Request,
    breakdowns: Breakdowns,
    relevance: Relevance,
) -> Proposal:
    """Raises `NoFigureError` where no line is divided in that way for any period asked for."""
    tokens = request.in_focus
    periods = asked_periods(request, breakdowns.filings, breakdowns.corpus)
    moves = has(tokens, "growth", "change", "year_on_year", "quarter_on_quarter")
    if moves and len(periods) == 1 and not any(isinstance(one.measure, Formula) for one in lines):
        periods.insert(0, year_before(periods[0]))
    sheet, failures = _Sheet(breakdowns, relevance, axis), []
    columns: dict[str, Column] = {}
    for line in lines:
        found = {}
        for period in reversed(periods):
            try:
                found[period] = sheet.column(line, period)
            except NoFigureError as error:
                failures.append(error)
        name = _capital(line.text) + ", " if lines[1:] else ""
        columns |= {f"{name}{period}": found[period] for period in reversed(found)}
        if found:
            columns |= {name + k: v for k, v in _compared(found, tokens, moves=moves).items()}
    if not columns:
        raise failures[0]
    first = next(iter(sheet.found.values()))
    by = (
        f" by {axis.words or first.kind}"
        if axis.words or first.kind not in ("", COMPONENTS)
        else ""
    )
    what = " and ".join(line.text for line in lines) + by
    rows = [
        *(name for name in sheet.names.values() if any(name in c for c in columns.values())),
        TOTAL,
    ]
    table = AnswerTable(
        title=f"{short_name(company)}: {what}",
        columns=tuple(columns),
        rows=tuple(
            TableRow(
                label=name,
                cells=tuple(
                    table_cell(column[name], breakdowns.corpus) if name in column else None
                    for column in columns.values()
                ),
            )
            for name in rows
        ),
    )
    checks = list(_checks(sheet))
    lead = _lead(f"{possessive(company)} {what}", columns, periods)
    sentences = [lead, *dict.fromkeys(text for text, _ in checks), *map(str, failures)]
    doubts = [doubt for one in sheet.found.values() for doubt in one.doubts]
    doubts += ["some of the figures that were asked for are missing"] * bool(failures)
    asides = tuple(calculation_of(figure) for _, shown in checks for figure in shown)
    return table_proposal(table, sentences, doubts).model_copy(update={"asides": asides})


def _compared(
    found: dict[Period, Column], tokens: Sequence[Token], *, moves: bool
) -> dict[str, Column]:
    """Further columns: the latest change, and each part's share. `found` is newest first."""
    latest, *earlier = found.values()
    compared: dict[str, Column] = {}
    if moves and earlier:
        pairs = {
            name: (earlier[0][name], now) for name, now in latest.items() if name in earlier[0]
        }
        compared["Change"] = {
            name: figures.growth(*pair) if pair[1].unit != "percent" else combine("-", *pair[::-1])
            for name, pair in pairs.items()
            if pair[0].amount
        }
    wants_shares = has(tokens, "share", "percent") or any(token.key == "mix" for token in tokens)
    if wants_shares and not moves and (whole := latest.get(TOTAL)) and whole.unit != "percent":
        shares = {name: combine("/", part, whole) for name, part in latest.items() if whole.amount}
        compared["Share"] = {name: figures.as_percent(share) for name, share in shares.items()}
    return compared


def _lead(subject: str, columns: dict[str, Column], periods: Sequence[Period]) -> str:
    """With one column, the figures themselves."""
    if len(columns) > 1:
        span = f"{periods[0]} to {periods[-1]}" if periods[1:] else str(periods[0])
        return f"{subject}, for {span}."
    ((heading, column),) = columns.items()
    parts = (
        f"{name} {format_quantity(f.amount, f.unit)}" for name, f in column.items() if name != TOTAL
    )
    return f"{subject}, for {heading}: {'; '.join(parts)}."


def _checks(sheet: _Sheet) -> Iterator[tuple[str, tuple[Figure, ...]]]:
    """What each total was found to agree with, and the figures that the sentence gives."""
    for (line, period), one in sheet.found.items():
        if one.ties:
            yield "The parts add up to the figure on the statements.", ()
        elif one.whole:
            both = (one.total, replace(one.whole, label=line))
            own, whole = (format_quantity(figure.amount, figure.unit) for figure in both)
            yield (
                f"For {period} the parts add up to {own}. The statements give {line} as {whole}.",
                both,
            )
        elif one.family.total:
            yield "The parts add up to the total that is printed with them.", ()


def _place(part: FamilyPart) -> tuple[int, int, int]:
    return part.fact.table.page, part.fact.cell.row, part.fact.cell.column


def _capital(text: str) -> str:
    return re.sub(r"^\w", lambda first: first[0].upper(), text)
