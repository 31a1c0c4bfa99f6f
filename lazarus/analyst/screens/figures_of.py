"""One company's figures for a screen, and the period that it is screened on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.choosing.formulas import Evaluator
from lazarus.analyst.named_filings import newest_first
from lazarus.analyst.screens.lines import StandardLines
from lazarus.analyst.solving.figures import Figure, NoFigureError, in_order
from lazarus.analyst.tables.statements.joining import NAMES
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.question.companies.directory import Company
from lazarus.question.request import Request
from lazarus.question.scope import filings_for, resolve_period
from lazarus.values.facts import Statement

#: A figure that is less likely to be the one meant is not screened on.
_LIKELY = 0.5
#: Lines that nearly every statement has, whose columns show which periods it gives.
_LANDMARKS: dict[str | None, tuple[str, ...]] = {
    "income": ("NetIncomeLoss", "Revenues", "IncomeLossBeforeIncomeTaxes"),
    "balance": ("Assets", "LiabilitiesAndStockholdersEquity"),
    "cash_flow": ("NetCashProvidedByUsedInOperatingActivities",),
}


@dataclass
class CompanyFigures:
    company: Company
    lines: StandardLines
    analyst: Analyst
    #: Whether to rank the filing's rows for a line that the index lacks, which is slow.
    thorough: bool = False
    #: The period screened on. Its filing's comparatives are read, so that all are on one basis.
    _anchor: Period | None = None

    @property
    def catalogue(self) -> Catalogue:
        return self.analyst.catalogue

    def period(
        self, request: Request, measures: Sequence[Measure], *, any_length: bool, is_latest: bool
    ) -> Period:
        """The period asked for, or else the latest whole year. Raises `NoFigureError` with why not.

        With `any_length`, a company that has no whole year is taken on its latest year to date.
        With `is_latest`, any company is taken on its latest quarter if no year ends as late.
        """
        statements = {c.statement for measure in measures for c in self.catalogue.expand(measure)}
        flows: tuple[Statement, ...] = ("cash_flow", "income")
        kind: Statement = next((kind for kind in flows if kind in statements), "balance")
        if statements == {None} and not request.scope.periods:
            period = self._of_last_report()
        elif is_latest and not request.scope.periods:
            period = self._newest(kind)
        elif request.scope.periods:
            mention = max(request.scope.periods, key=lambda one: one.through or one.year)
            latest = replace(mention, year=mention.through or mention.year, through=None)
            period = resolve_period(latest, self.company.filings)
            if not self._prints(kind, period):
                raise NoFigureError("period_missing", f"no statement for {period}")
        else:
            # A return on a balance grows with the length of the period.
            any_length = any_length and "balance" not in statements
            period = self._latest(kind, request.timing.grain, any_length=any_length)
        self._anchor = period
        return period

    def figure(self, measure: Measure, period: Period) -> Figure:
        figure = Evaluator(self.catalogue, self._read, self._prints, self._search).figure(
            measure, period
        )
        if measure.unit in ("percent", "ratio", "days") and _divides_by_a_negative(figure):
            raise NoFigureError("premise_unsupported", f"{measure.name} has a negative denominator")
        return figure

    def _of_last_report(self) -> Period:
        filing = self.company.profile
        if filing.fiscal_year is None:
            raise NoFigureError("period_missing", "no report with a period on file")
        return Period(filing.fiscal_year, quarter=filing.fiscal_quarter or 4)

    def _newest(self, kind: Statement) -> Period:
        found = (self._periods(f.sha256, kind) for f in newest_first(self.company.filings))
        if not (spans := next(filter(None, found), None)):
            raise NoFigureError("period_missing", f"no {NAMES[kind]} was found")
        latest = max(
            spans, key=lambda span: (in_order(span), span.months == 12, -(span.months or 0))
        )
        return replace(latest, end=None, months=latest.months or None)

    def _search(self, concept: Concept, period: Period) -> Figure:
        """A figure from outside the statements is looked for as a question's would be."""
        if self.thorough or not concept.statement:
            filings, corpus = filings_for(period, self.company.filings)[:1], self.lines.corpus
            is_usual = bool(concept.statement)
            found = self.analyst.figure(concept.name, filings, period, corpus, clear=is_usual)
            if found and found.confidence >= _LIKELY:
                return found
        where = "on the statements" if concept.statement else "in its filings"
        raise NoFigureError("not_disclosed", f"no {concept.name} {where}")

    def _latest(self, kind: Statement, grain: str, *, any_length: bool) -> Period:
        spans: list[Period] = []
        for filing in self.company.filings:
            spans += self._periods(filing.sha256, kind)
            if any(self._fits(span, kind, grain) for span in spans):
                break
        fitting = [span for span in spans if self._fits(span, kind, grain)]
        if not fitting and any_length and not grain:
            fitting = [span for span in spans if span.months == 3 * span.quarter]
        if not fitting:
            reason = f"no {'quarter' if grain == 'quarter' else 'full year'} on file"
            raise NoFigureError(
                "period_missing", reason if spans else f"no {NAMES[kind]} was found"
            )
        latest = max(fitting, key=in_order)
        return replace(latest, end=None, months=latest.months or None)

    @staticmethod
    def _fits(span: Period, kind: str, grain: str) -> bool:
        if kind == "balance":
            return grain != "year" or span.quarter == 4
        return span.months == 3 if grain == "quarter" else span.quarter == 4 and span.months != 3

    def _periods(self, sha256: str, kind: str | None) -> set[Period]:
        found = (self.lines.periods(sha256, one) for one in self._landmarks(kind))
        return next(filter(None, found), set()) or self._own_periods(sha256, kind)

    def _own_periods(self, sha256: str, kind: str | None) -> set[Period]:
        """A report that lacks the statement may still give its figures in the discussion."""
        filing = self.lines.corpus.filing(sha256)
        if not (self.thorough and filing.is_periodic and filing.fiscal_year):
            return set()
        quarter = filing.fiscal_quarter or 4
        lengths = {0} if kind == "balance" else {3 * quarter, 3 if quarter < 4 else 12}
        return {Period(filing.fiscal_year, None, months, quarter) for months in lengths}

    def _source(self, kind: str | None, period: Period) -> str | None:
        """The filing with a column for the period, the screened period's own if it has one."""
        filings = self.company.filings
        own = filings_for(self._anchor, filings)[:1] if self._anchor else []
        for filing in (*own, *filings_for(period, filings)):
            if any(self.lines.figure(filing.sha256, c, period) for c in self._landmarks(kind)):
                return filing.sha256
        return None

    def _landmarks(self, kind: str | None) -> list[Concept]:
        return [self.catalogue.concepts[key] for key in _LANDMARKS.get(kind, ())]

    def _prints(self, kind: str | None, period: Period) -> bool:
        return self._source(kind, period) is not None

    def _read(self, concept: Concept, period: Period) -> Figure | None:
        source = concept.statement and self._source(concept.statement, period)
        return self.lines.figure(source, concept, period) if source else None


def _divides_by_a_negative(figure: Figure) -> bool:
    """A loss over negative equity is no high return."""
    quotients = (part for part in figure.walk() if " / " in part.template and len(part.parts) == 2)
    return any(part.parts[1].amount < 0 for part in quotients)
