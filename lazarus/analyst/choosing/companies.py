"""For each company of a request: its periods, and the choosers that read its filings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.periods import implied_period, named_periods, newest, reports
from lazarus.analyst.choosing.rows import RowChooser
from lazarus.analyst.solving.figures import in_order
from lazarus.corpus.identity.names import entity_key, name_key
from lazarus.finance.periods import Period, PeriodMention
from lazarus.question.request import Request
from lazarus.question.scope import filings_for, resolve_period
from lazarus.retrieval.facts.ranker import FactRanker
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention


@dataclass(frozen=True)
class CompanyBooks:
    company: CompanyMention
    request: Request
    ranker: FactRanker
    corpus: CorpusView

    def periods(self, mentions: Sequence[PeriodMention]) -> list[Period]:
        """In the order named; if none is, the one that the question implies."""
        filings, timing = self.company.filings, self.request.timing
        shifted = [
            replace(m, year=m.year - 1, through=m.through and m.through - 1) for m in mentions
        ]
        named = named_periods(shifted if self.renamed_year else mentions, timing, filings)
        return named or [implied_period(timing, self._filings, self.corpus)]

    @cached_property
    def renamed_year(self) -> Filing | None:
        """The last 10-K, where the year asked for can only be the one in which its year ended."""
        mentions, dated = self.request.scope.periods, reports(self.company.filings)
        if not (mentions and dated) or any(m.month or m.quarter for m in mentions):
            return None
        last, asked = dated[-1], max(mention.through or mention.year for mention in mentions)
        ended = last.period_end
        is_early = (
            ended
            and ended.year == asked == (last.fiscal_year or 0) + 1
            and ended.day + ended.month > 8
        )
        return last if is_early and not last.fiscal_quarter else None

    @cached_property
    def rows(self) -> RowChooser:
        request, timing = self.request, self.request.timing
        anchor = max(self.periods(request.scope.periods), key=in_order)
        entity = self._co_registrant()
        ledger = Ledger(
            entity or self.company.name,
            self._filings,
            self.corpus,
            anchor,
            request.scope.forms,
            timing.version,
            "parent only" if request.parent_only else entity,
        )
        last = newest(self._filings, self.corpus) if request.is_undated else None
        return RowChooser(self.ranker, ledger, last, request.page, request.style.currency)

    @cached_property
    def _filings(self) -> tuple[Filing, ...]:
        filings, source = self.company.filings, self.request.source
        return (
            tuple(filings_for(resolve_period(source, filings), filings)[:1]) if source else filings
        )

    def _co_registrant(self) -> str:
        """Its legal form may be left out, unless only that tells it from the registrant."""
        written = [
            self.request.text[slice(*span)].removesuffix("'s") for span in self.company.spans
        ]
        for name in (name for filing in self.company.filings for name in filing.co_registrants):
            key = entity_key if name_key(name) == name_key(self.company.name) else name_key
            if key(name) in map(key, written):
                return name
        return ""
