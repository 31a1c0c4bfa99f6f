"""The facts that bear on a request, best first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TypeVar

from lazarus.agents.briefing.sheet import SheetEntry, is_reprint
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.choosing.periods import implied_period, named_periods, reports, year_before
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.solving.cases import find_figures
from lazarus.analyst.solving.figures import NoFigureError, in_order
from lazarus.analyst.solving.solver import Solver
from lazarus.corpus.tables import amount_named
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period
from lazarus.judge.proofs.pages import squeezed
from lazarus.question.lines import read_phrase
from lazarus.question.request import Request
from lazarus.question.scope import filings_for
from lazarus.question.subject import OVER_TIME, Across, Line
from lazarus.retrieval.facts.index import FactIndex
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.store.view import CorpusView
from lazarus.values.answer import Finding
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

T = TypeVar("T")
_MOST_COMPANIES, _MOST_LINES, _MOST_PERIODS, _MOST_FILINGS, _MOST_CITED = 6, 8, 6, 3, 4


@dataclass(frozen=True)
class FactFinder:
    analyst: Analyst

    def find(self, request: Request, corpus: CorpusView, rows: int) -> list[SheetEntry]:
        """What the analyst would use, and then about `rows` ranked rows, line by line in turn.

        Each amount is signed as its line names it, so spending is positive.
        """
        lines = self._lines(request)[:_MOST_LINES]
        companies = [c.filings for c in request.scope.companies if c.filings][:_MOST_COMPANIES]
        each = max(2, rows // max(1, len(lines) * len(companies)))
        known = list(self._solved(request, corpus)) if companies else []
        ranked: list[list[list[SheetEntry]]] = []
        for filings in companies:
            periods = asked_periods(request, filings, corpus)
            sources = _sources(request, periods, filings)
            wanted = [] if request.is_undated or request.guidance else periods
            for line in lines:
                operands = list(self._operands(line, periods, filings, corpus))
                known += operands
                for part in (line, *(() if operands else self._parts(line))):
                    limit = each if part is line else 2
                    ranked.append(list(self._ranked(part, wanted, sources, corpus, limit)))
            # The question may have been cut into the wrong lines, so it is ranked whole as well.
            if whole := self._whole(request):
                limit = max(2, rows // len(companies) // (len(lines) + 1))
                ranked.append(list(self._ranked(whole, wanted, sources, corpus, limit)))
        rest = list(chain(*in_turn(ranked)))
        if not (request.is_undated or request.guidance):
            # What is surely of the period that is asked for comes first.
            rest.sort(key=lambda one: not (one.fact.cell.period or one.fact.cell.due))
        if dues := {line.due for line in lines if line.due}:
            rest.sort(key=lambda one: one.fact.cell.due not in dues)
        return _distinct(chain(known, rest))

    def _solved(self, request: Request, corpus: CorpusView) -> Iterator[SheetEntry]:
        """The operands of the analyst's answer, sure or not, and then their close rivals."""
        if not request.subject or request.guidance or request.shape == "words":
            return
        if not all(company.filings for company in request.scope.companies):
            return
        analyst = self.analyst
        try:
            found = find_figures(Solver(request, analyst.catalogue, analyst.ranker, corpus)).figures
        except NoFigureError:
            return
        parts = [part for figure in found for part in figure.walk()]
        parts += [part for one in parts for rival in one.rivals for part in rival.walk()]
        yield from (SheetEntry(p.reading.fact, p.reading.amount) for p in parts if p.reading)

    def _whole(self, request: Request) -> Line | None:
        """The question as one phrase, without its companies and periods."""
        text, scope = request.focus, request.scope
        spans = [span for company in scope.companies for span in company.spans]
        for start, end in (*spans, *(period.span for period in scope.periods)):
            text = text[:start] + " " * (end - start) + text[end:]
        line = read_phrase(text, self.analyst.catalogue)
        return line if line.words else None

    def _lines(self, request: Request) -> list[Line]:
        roots = (*filter(None, [request.subject]), *request.definitions.values())
        lines = [line for root in roots for line in root.lines()]
        lines += [rider for line in lines for rider in (*line.excluded, *line.included)]
        wholes = [node.whole for root in roots for node in root.walk() if node.whole]
        rules = request.assessment.rules if request.assessment else ()
        tests = [Line.of(self.analyst.catalogue.measure(rule.measure)) for rule in rules]
        found = [line for line in (*lines, *wholes, *request.using, *tests) if line.words]
        return list({line.text: line for line in found}.values())

    def _operands(
        self, line: Line, periods: Sequence[Period], filings: Sequence[Filing], corpus: CorpusView
    ) -> Iterator[SheetEntry]:
        """The printed figures behind a line or a formula of the catalogue."""
        for period in periods if line.measure and not (line.narrowing or line.due) else ():
            figure = self.analyst.figure(line.text, filings, period, corpus)
            readings = (part.reading for part in figure.walk()) if figure else ()
            yield from (SheetEntry(one.fact, one.amount) for one in readings if one)

    def _parts(self, line: Line) -> list[Line]:
        if not isinstance(line.measure, Formula):
            return []
        concepts = self.analyst.catalogue.expand(line.measure)
        return [Line.of(concept, line.narrowing) for concept in concepts]

    def _ranked(
        self,
        line: Line,
        periods: Sequence[Period],
        filings: Sequence[Filing],
        corpus: CorpusView,
        limit: int,
    ) -> Iterator[list[SheetEntry]]:
        """Each row's figures for the periods; with none given, its latest."""

        def keep(fact: Fact) -> bool:
            if line.due:
                return fact.cell.due == line.due
            return not periods or _is_for(fact, periods, corpus)

        kind = kind_of(line.measure.unit) if line.measure and not line.qualifiers else ""
        wanted = Wanted("per_share" if line.says("share") and line.says("per") else kind)

        ranked = self.analyst.ranker.rank(
            line, filings, corpus, keep=keep, limit=limit, wanted=wanted
        )
        for found in ranked:
            facts = map(found.row.fact, found.row.cells) if periods else [found.fact]
            yield [_signed(fact, line) for fact in facts if keep(fact)]


def facts_behind(finding: Finding, corpus: CorpusView, shown: Sequence[Fact]) -> list[Fact]:
    """The facts that give the figure which the judge expected.

    A quote may be a whole row. Its cells are told apart by their box, their amount, or else by
    being among those `shown`, which begin with the analyst's operands.
    """
    found: list[Fact] = []
    for citation in finding.citations if finding.expected else ():
        quote = squeezed(citation.quote)
        rows = FactIndex.of(citation.sha256, corpus).rows
        quoted = [
            row.fact(cell)
            for row in rows
            if row.table.page == citation.page
            for cell in row.cells
            if squeezed(cell.printed) in quote
            and squeezed(row.table.lead[:60] if row.in_sentence else cell.label[-20:]) in quote
        ]
        size = finding.expected and abs(finding.expected.amount)
        boxed = [fact for fact in quoted if citation.box and fact.cell.box == citation.box]
        equal = [fact for fact in quoted if abs(fact.cell.amount) == size]
        known = [one for one in shown if any(is_reprint(one, fact) for fact in quoted)]
        found += boxed or equal[:1] or known[:2] or quoted[:2]
    return list(dict.fromkeys(found))[:_MOST_CITED]


def in_turn(lists: Iterable[Sequence[T]]) -> list[T]:
    """The first of each list, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]


def asked_periods(request: Request, filings: Sequence[Filing], corpus: CorpusView) -> list[Period]:
    """Latest first. A change from one period needs the year before as well."""
    try:
        named = named_periods(request.scope.periods, request.timing, filings)
        periods = named or [implied_period(request.timing, filings, corpus)]
    except NoFigureError:  # a window that no filing reports
        return []
    nodes = request.subject.walk() if request.subject else ()
    moves = any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes)
    if len(periods) == 1 and (moves or request.timing.against or request.comparison.supposes):
        periods.append(year_before(periods[0]))
    return sorted(periods, key=in_order, reverse=True)[:_MOST_PERIODS]


def _sources(
    request: Request, periods: Sequence[Period], filings: Sequence[Filing]
) -> list[Filing]:
    """The filings to rank. Guidance, and what is undated, is in the newest."""
    newest = sorted(filings, key=lambda f: (f.fiscal_year or 0, f.fiscal_quarter or 4))[::-1]
    own = in_turn([filings_for(period, filings)[:2] for period in periods])
    if request.guidance or not own:
        own = newest
    elif request.is_undated:
        own = [*reports(filings)[-1:], *own]
    return list(islice(dict.fromkeys(own), _MOST_FILINGS))


def _is_for(fact: Fact, periods: Sequence[Period], corpus: CorpusView) -> bool:
    """A figure with no period of its own may be for that of its filing."""
    cell, years = fact.cell, {period.fiscal_year for period in periods}
    if not cell.period:
        return corpus.filing(fact.sha256).fiscal_year in (None, *years)
    return cell.due in years or any(covers(cell, period) for period in periods)


def _signed(fact: Fact, line: Line) -> SheetEntry:
    is_spent = line.spending and fact.cell.measure not in ("change", "growth")
    return SheetEntry(
        fact, abs(fact.cell.amount) if is_spent else amount_named(fact.cell, line.text)
    )


def _distinct(entries: Iterable[SheetEntry]) -> list[SheetEntry]:
    """The first print of each figure."""
    kept: list[SheetEntry] = []
    for entry in entries:
        if not any(is_reprint(entry.fact, other.fact) for other in kept):
            kept.append(entry)
    return kept
