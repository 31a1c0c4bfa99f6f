"""A question before the judge: its companies, periods and filings, and the analyst's view of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.solution import Refusal, Solution
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.periods import Period, PeriodMention
from lazarus.finance.quantities import find_quantities
from lazarus.judge.question import Question, read_question
from lazarus.judge.wording import Terms, terms, without_sources
from lazarus.question.scope import filings_for, resolve_period, resolve_scope
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention, Hit, Scope

_FILINGS_FOR_A_PERIOD = 3
_MOST_FILINGS = 10
#: Each is a question to the analyst, so a long answer may not ask without end.
_MOST_REFERENCES = 40


@dataclass(eq=False)
class Case:
    text: str
    corpus: CorpusView
    settings: Settings
    analyst: Analyst
    gazetteer: Gazetteer | None
    evidence: Callable[[], Sequence[Hit]]
    #: The filings that the answer itself cites.
    cited: Sequence[str] = ()
    _references: dict[tuple[str, str], Solution | None] = field(default_factory=dict)
    _keys: dict[str, frozenset[str]] = field(default_factory=dict)

    @property
    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = self.analyst.catalogue
        return catalogue

    @cached_property
    def scope(self) -> Scope:
        return resolve_scope(self.text, self.corpus, self.gazetteer)

    @cached_property
    def question(self) -> Question:
        return read_question(self.text, self.scope, self.catalogue)

    @cached_property
    def given(self) -> frozenset[Decimal]:
        """The numbers that the question itself states."""
        return frozenset(abs(quantity.amount) for quantity in find_quantities(self.text))

    @cached_property
    def outcome(self) -> Solution | Refusal | None:
        return self.analyst.solve(self.text, self.corpus) if self.settings.facts else None

    @cached_property
    def companies(self) -> tuple[CompanyMention, ...]:
        """Those that the question is about and the corpus holds."""
        return tuple(company for company in self.scope.companies if company.filings)

    @cached_property
    def company_terms(self) -> Terms:
        """The words of their names, which say whose a figure is and not what it is."""
        spans = (span for company in self.companies for span in company.spans)
        names = (name for c in self.companies for f in c.filings for name in _names(f))
        return terms(" ".join({*names, *(self.text[slice(*span)] for span in spans)}))

    def periods(
        self, company: CompanyMention | None, mentions: Iterable[PeriodMention] | None = None
    ) -> tuple[Period, ...]:
        """In the company's calendar, with each year of a range; by default, the question's."""
        found: list[Period] = []
        for mention in self.scope.periods if mentions is None else mentions:
            first = resolve_period(mention, company.filings if company else ())
            later = range(first.fiscal_year + 1, min(mention.through or 0, mention.year + 20) + 1)
            found += first, *(Period(year, None, first.months, first.quarter) for year in later)
        return tuple(dict.fromkeys(found))

    def filings(self, company: CompanyMention | None, also: Iterable[Period] = ()) -> list[Filing]:
        """Those that may bear on the question, or on some other periods, best first."""
        own = company.filings if company else ()
        if not own or (not (company and company.name) and len(own) > _MOST_FILINGS):
            # Nothing in the question narrows the corpus, so search must.
            found = (*self.cited, *(hit.sha256 for hit in self.evidence()))
            seen = [self.corpus.filing(sha) for sha in dict.fromkeys(found) if sha in self.corpus]
            return seen[:_MOST_FILINGS]
        chosen = [filing for filing in own if filing.sha256 in self.cited]
        for period in (*also, *self.periods(company)):
            fitting = filings_for(period, own)
            chosen += fitting[:_FILINGS_FOR_A_PERIOD]
            chosen += (filing for filing in own if _is_near(filing, period))
        if not self.scope.periods:
            chosen += own
        chosen.sort(key=lambda filing: filing.form not in self.scope.forms)
        return list({filing.sha256: filing for filing in chosen}.values())[:_MOST_FILINGS]

    @cached_property
    def all_filings(self) -> list[Filing]:
        return [f for company in self.companies or (None,) for f in self.filings(company)]

    def reference(
        self, measure: Measure, company: CompanyMention, period: Period
    ) -> Solution | None:
        """The analyst's figure for a line or a ratio that the answer brings up."""
        key = company.name, f"What was the {measure.name} in {period}?"
        if key not in self._references and len(self._references) < _MOST_REFERENCES:
            own = self.corpus.memo(("only", company.name), lambda: self._only(company))
            outcome = self.analyst.solve(key[1], own)
            is_sure = isinstance(outcome, Solution) and not outcome.proposal.doubts
            self._references[key] = outcome if isinstance(outcome, Solution) and is_sure else None
        return self._references.get(key)

    def keys_in(self, label: str) -> frozenset[str]:
        """The concepts and formulas that a label names."""
        if label not in self._keys:
            mentions = self.catalogue.mentioned(without_sources(label))
            self._keys[label] = frozenset(mention.measure.key for mention in mentions)
        return self._keys[label]

    def _only(self, company: CompanyMention) -> CorpusView:
        return self.corpus.only(company.filings)


def _is_near(filing: Filing, period: Period) -> bool:
    """An event or a quarter of that year may tell of it, and the year before may forecast it."""
    year = period.end.year if period.end else period.fiscal_year
    dated = filing.fiscal_year or (filing.period_end and filing.period_end.year)
    return (
        dated in (year, period.fiscal_year)
        or (dated == year - 1 and not filing.fiscal_quarter)
        or (dated == year - 1 and filing.fiscal_quarter == 4)
    )


def _names(filing: Filing) -> tuple[str, ...]:
    return filing.company or "", filing.ticker or "", *filing.aliases
