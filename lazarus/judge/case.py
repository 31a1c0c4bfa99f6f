"""What the judge has before it: the question, if any, and the filings that may bear on it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.choosing.periods import named_periods
from lazarus.analyst.solving.figures import NoFigureError
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.errors import ModelError
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period, PeriodMention
from lazarus.finance.quantities import find_quantities
from lazarus.judge.proofs.entailment import Entailer
from lazarus.judge.proofs.proof import Proof
from lazarus.models.entailment import Inference
from lazarus.question.request import Request
from lazarus.question.scope import filings_for, resolve_period, resolve_scope
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention, Hit, Scope

_FILINGS_FOR_A_PERIOD = 2
_MOST_FILINGS = 5
_LONGEST_RANGE = 20


@dataclass(eq=False)
class Case:
    #: The question; "" where a text is only checked for truth.
    text: str
    corpus: CorpusView
    settings: Settings
    analyst: Analyst
    gazetteer: Gazetteer | None
    entailer: Entailer
    #: Runs the search.
    evidence: Callable[[], Sequence[Hit]]
    #: The filings that the answer itself cites.
    cited: Sequence[str] = ()
    #: What the analyst made of each claim that was put to it, by company and question.
    references: dict[tuple[str, str], list[Proof]] = field(default_factory=dict)
    _inferences: dict[tuple[str, str], Inference] = field(default_factory=dict)

    def infer(self, premise: str, hypothesis: str) -> Inference:
        """What the entailment model makes of a pair. Without one, it says neither."""
        pair, model = (premise, hypothesis), self.entailer.model
        if model and pair not in self._inferences:
            with suppress(ModelError):
                self._inferences[pair] = model.infer([pair])[0]
        return self._inferences.get(pair, Inference(0, 0))

    @property
    def catalogue(self) -> Catalogue:
        return self.analyst.catalogue

    @cached_property
    def request(self) -> Request:
        if not self.text:
            return Request("", "", Scope((), (), ()))
        return self.analyst.read(self.text, self.corpus)

    @property
    def scope(self) -> Scope:
        return self.request.scope

    @cached_property
    def given(self) -> frozenset[Decimal]:
        """The numbers that the question itself states."""
        return frozenset(abs(quantity.amount) for quantity in find_quantities(self.text))

    @cached_property
    def companies(self) -> tuple[CompanyMention, ...]:
        """Those that the question is about and the corpus holds."""
        return tuple(company for company in self.scope.companies if company.filings)

    @cached_property
    def sole_company(self) -> tuple[CompanyMention, ...]:
        """The corpus's only company, or else none."""
        return resolve_scope("", self.corpus).companies

    def names_of(self, company: CompanyMention) -> list[str]:
        """Its name, and how the question spells it."""
        asked = (one for one in self.companies if one.name == company.name)
        return [company.name, *(self.text[slice(*span)] for one in asked for span in one.spans)]

    def periods(
        self, company: CompanyMention, mentions: Iterable[PeriodMention] | None = None
    ) -> tuple[Period, ...]:
        """In the company's calendar, a range's years from the last; by default, the question's."""
        found: list[Period] = []
        timing = self.request.timing
        if mentions in (None, self.scope.periods) and (timing.calendar or timing.trailing_days):
            with suppress(NoFigureError):
                return tuple(named_periods(self.scope.periods, timing, company.filings))
        for mention in self.scope.periods if mentions is None else mentions:
            first = resolve_period(mention, company.filings)
            years = min((mention.through or mention.year) - mention.year, _LONGEST_RANGE)
            found += (
                replace(first, fiscal_year=first.fiscal_year + n) for n in range(years, 0, -1)
            )
            found.append(first)
        return tuple(dict.fromkeys(found))

    def filings(self, company: CompanyMention, periods: Sequence[Period]) -> list[Filing]:
        """Those that may tell of the periods, best first; with no period, the newest."""
        own = company.filings
        if not company.name and len(own) > _MOST_FILINGS:  # excerpts, which only search can narrow
            found = dict.fromkeys((*self.cited, *(hit.sha256 for hit in self.evidence())))
            return [self.corpus.filing(sha) for sha in found if sha in self.corpus][:_MOST_FILINGS]
        newest = sorted(own, key=_recency, reverse=True)
        fitting = [filings_for(period, own)[:_FILINGS_FOR_A_PERIOD] for period in periods]
        chosen = [*(one[0] for one in fitting if one), *(f for f in own if f.sha256 in self.cited)]
        # An event of that year may tell of it, and the filing before may forecast it.
        years = {period.fiscal_year for period in periods}
        chosen += (f for f in newest if _recency(f)[0] in years and not f.fiscal_quarter)
        chosen += (filing for one in fitting for filing in one)
        chosen += (f for f in newest if not periods or years & {_recency(f)[0], _recency(f)[0] + 1})
        chosen.sort(key=lambda filing: filing.form not in self.scope.forms)
        return list({f.sha256: f for f in chosen or newest[:1]}.values())[:_MOST_FILINGS]


def _recency(filing: Filing) -> tuple[int, int, int]:
    year = filing.fiscal_year or (filing.period_end.year if filing.period_end else 0)
    return year, filing.fiscal_quarter or 4, filing.pages
