"""Questions that ask for a whole statement, or for a table that a filing prints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.solving.figures import NoFigureError
from lazarus.analyst.tables.asked_periods import asked_periods
from lazarus.analyst.tables.printed.asking import (
    breakdown_asked,
    reconciliation_asked,
    schedule_asked,
)
from lazarus.analyst.tables.printed.breakdown_answer import answer_with_breakdown
from lazarus.analyst.tables.printed.breakdowns import Breakdowns
from lazarus.analyst.tables.printed.reconciliations import answer_with_reconciliation
from lazarus.analyst.tables.printed.schedules import answer_with_schedule
from lazarus.analyst.tables.printed.told_schedules import quote_schedule
from lazarus.analyst.tables.proposals import refusal
from lazarus.analyst.tables.statements.answer import answer_with_statements, statements_asked
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.question.request import Request
from lazarus.question.timing import Timing
from lazarus.question.tokens import Token
from lazarus.retrieval.facts.ranker import FactRanker, Relevance
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal


@dataclass(frozen=True)
class Tabulator:
    catalogue: Catalogue
    ranker: FactRanker
    relevance: Relevance

    def __call__(self, request: Request, corpus: CorpusView) -> Proposal | None:
        """None where no such table is asked for, or a figure or a sentence may still answer."""
        companies = request.scope.companies
        if len(companies) != 1 or not companies[0].filings or request.asks_why:
            return None
        if not (tokens := request.in_focus) or request.shape in ("yes_no", "pick", "ranking"):
            return None
        if kinds := statements_asked(request, tokens):
            return answer_with_statements(kinds, companies[0], request, corpus, self.catalogue)
        # After "by pool:" comes a list of parts, though a slash in it reads as a formula.
        is_defined = request.definitions and not re.search(r"\bby \w+:", request.focus)
        return None if is_defined else self._printed(request, tokens, corpus)

    def _printed(
        self, request: Request, tokens: Sequence[Token], corpus: CorpusView
    ) -> Proposal | None:
        (company,) = request.scope.companies
        if target := reconciliation_asked(tokens, self.catalogue):
            periods = asked_periods(request, company.filings, corpus)
            return answer_with_reconciliation(target, company, periods, corpus, self.ranker)
        newest = max(filing.fiscal_year or 0 for filing in company.filings)
        if (words := schedule_asked(request, tokens, newest)) is not None:
            # The years to come are the table's rows. Only a year that has ended dates it.
            past = tuple(
                p for p in find_periods(request.focus) if p.year <= newest and not p.through
            )
            dated = replace(request, scope=replace(request.scope, periods=past), timing=Timing())
            period = asked_periods(dated, company.filings, corpus)[-1]
            printed = answer_with_schedule(words, company, period, corpus)
            return printed or quote_schedule(words, company, period, corpus)
        if not (asked := breakdown_asked(request, tokens, self.catalogue)):
            return None
        breakdowns = Breakdowns(company.filings, corpus, self.catalogue, self.ranker)
        try:
            return answer_with_breakdown(*asked, company.name, request, breakdowns, self.relevance)
        except NoFigureError as error:
            # The total alone would be a wrong answer to "by segment".
            line = asked[0][0]
            is_plain = (
                request.each_part and request.breakdown and line.measure and not line.narrowing
            )
            return refusal(error.reason, str(error)) if is_plain else None
