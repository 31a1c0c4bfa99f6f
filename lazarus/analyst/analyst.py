"""The built-in analyst: from a request to its facts, their arithmetic and an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.lines import LineChooser
from lazarus.analyst.choosing.rows import RowChooser
from lazarus.analyst.rereading.arbiter import Outcome, is_open, reconsidered
from lazarus.analyst.solution import Reading, Refusal, Solution
from lazarus.analyst.solving.cases import Findings, find_figures, in_unit
from lazarus.analyst.solving.doubts import NO_CONCLUSION, doubts_of
from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.analyst.solving.solver import Solver
from lazarus.analyst.writing.conclusions import assess, conclude
from lazarus.analyst.writing.report import report
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period
from lazarus.question.lines import read_phrase
from lazarus.question.request import Request, read_request
from lazarus.question.subject import Across, Arithmetic, Line
from lazarus.retrieval.facts.ranker import FactRanker, Relevance
from lazarus.store.view import CorpusView
from lazarus.values.answer import AbstainReason, Proposal
from lazarus.values.filing import Filing
from lazarus.values.search import Scope

#: A question that may want words gets a figure only from this confidence.
_LIKELY, _LIKELY_IF_DATED = 0.5, 0.33


class Analyst:
    def __init__(
        self,
        catalogue: Catalogue,
        gazetteer: Gazetteer | None = None,
        relevance: Relevance | None = None,
    ) -> None:
        self.catalogue = catalogue
        self.ranker = FactRanker(catalogue, relevance)
        self._gazetteer = gazetteer

    def read(self, question: str, corpus: CorpusView) -> Request:
        return read_request(question, corpus, self._gazetteer, self.catalogue)

    def solve(
        self, question: str | Request, corpus: CorpusView, *, reread: bool = True
    ) -> Solution | Refusal | None:
        """None for a question that wants words. Without `reread`, only the grammar reads it."""
        request = self.read(question, corpus) if isinstance(question, str) else question
        if request.shape == "words":
            return self._denial(request, corpus)
        if not (request.subject or request.assessment) or not _can_conclude(request):
            return None
        wants_figure = (
            request.shape == "figure" or bool(request.assessment) or _names_measure(request)
        )
        if refusal := _out_of_scope(request.scope):
            return refusal if wants_figure else None
        try:
            solution, confidence = self._solution(request, corpus, reread=reread)
        except NoFigureError as error:
            may_be_told = request.shape != "figure" and error.reason != "premise_unsupported"
            may_be_told = may_be_told and not _is_calculation(request)
            return (
                _refusal(error.reason, str(error), try_prose=may_be_told) if wants_figure else None
            )
        if request.guidance and not any(
            line.due or line.says("scheduled", "future") for line in _lines(request)
        ):
            message = "The filings give what was reported for that, and no guidance."
            return _refusal("not_disclosed", message, try_prose=True)
        least = _LIKELY if request.is_undated else _LIKELY_IF_DATED
        return solution if request.shape == "figure" or confidence >= least else None

    def figure(
        self,
        phrase: str,
        filings: Sequence[Filing],
        period: Period,
        corpus: CorpusView,
        *,
        clear: bool = True,
    ) -> Figure | None:
        """The figure that a phrase names in these filings of one company; if `clear`, clearly."""
        line = read_phrase(phrase, self.catalogue)
        if not (filings and line.words):
            return None
        ledger = Ledger(filings[0].company or "", tuple(filings), corpus)
        request = Request(phrase, phrase, Scope((), (), ()), "figure", subject=line)
        chooser = LineChooser(self.catalogue, request, RowChooser(self.ranker, ledger))
        try:
            figure = chooser.figure(line, period)
        except NoFigureError:
            return None
        return figure if figure.is_clear or not clear else None

    def lookup(
        self, phrase: str, filings: Sequence[Filing], period: Period, corpus: CorpusView
    ) -> Reading | None:
        """The same, where it is one printed figure."""
        figure = self.figure(phrase, filings, period, corpus)
        return figure.reading if figure else None

    def _solution(
        self, request: Request, corpus: CorpusView, *, reread: bool
    ) -> tuple[Solution, float]:
        assessment, companies = request.assessment, request.scope.companies
        rules = [
            Line.of(self.catalogue.measure(rule.measure))
            for rule in (assessment.rules if assessment else ())
        ]
        if rules and len(companies) > 1:
            request = replace(request, subject=rules[0], shape="pick", assessment=None)
        solver = Solver(request, self.catalogue, self.ranker, corpus)
        if request.assessment:
            lead = assess(
                request.assessment, [solver.solve(line)[-1] for line in rules], request.style
            )
            findings = Findings(
                lead.figures, doubts=tuple(doubts_of(solver, lead.figures, is_partial=False))
            )
        else:
            findings = _findings(solver, reread=reread)
            lead = conclude(findings.figures, request)
        undecided = [NO_CONCLUSION] * (request.shape == "yes_no" and not lead.conclusion)
        solution = report(
            lead,
            corpus,
            request.style,
            conventions=list(_other_conventions(solver, lead.figures[0])),
            notes=[str(gap) for gap in findings.gaps],
            doubts=[*findings.doubts, *undecided],
        )
        return solution, min(part.confidence for figure in lead.figures for part in figure.walk())

    def _denial(self, request: Request, corpus: CorpusView) -> Refusal | None:
        """For "why did it fall", where the figures show that it rose."""
        supposed, subject = request.comparison.supposes, request.subject
        if supposed == "negative" and not _names_measure(request):  # "why did it lose money"
            subject = Line.of(self.catalogue.measure("NetIncomeLoss"))
        is_checked = request.asks_why and supposed in ("up", "down", "negative")
        if not (is_checked and subject and request.scope.periods) or _out_of_scope(request.scope):
            return None
        if any(line.measure is None or line.narrowing for line in subject.lines()):
            return None
        if supposed != "negative" and not isinstance(subject, Across):
            subject = Across(operation="change", parts=(subject,))
        solved = self.solve(replace(request, shape="yes_no", subject=subject), corpus)
        is_sure = isinstance(solved, Solution) and not solved.proposal.doubts
        if not (
            is_sure
            and isinstance(solved, Solution)
            and solved.conclusion
            and solved.conclusion.yes is False
        ):
            return None
        shown = solved.proposal.text.removeprefix("No. ").partition("\n")[0]
        refusal = _refusal("premise_unsupported", f"The filings show otherwise. {shown}").proposal
        return Refusal(refusal.model_copy(update={"citations": solved.proposal.citations}))


def first_reading(solver: Solver) -> Outcome:
    """What the grammar makes of the question."""
    try:
        findings = find_figures(solver)
        told = conclude(findings.figures, solver.request).figures
    except NoFigureError as error:
        return error
    return replace(findings, doubts=tuple(doubts_of(solver, told, is_partial=bool(findings.gaps))))


def _findings(solver: Solver, *, reread: bool) -> Findings:
    outcome = first_reading(solver)
    if reread and is_open(outcome, solver.request):
        outcome = reconsidered(outcome, solver)
    if isinstance(outcome, NoFigureError):
        raise outcome
    return outcome


def _names_measure(request: Request) -> bool:
    return any(line.measure for line in _lines(request))


def _is_calculation(request: Request) -> bool:
    """No quotation answers the asker's own arithmetic."""
    subject = request.subject
    return request.shape == "open" and isinstance(subject, Arithmetic) and not subject.whole


def _lines(request: Request) -> list[Line]:
    return request.subject.lines() if request.subject else []


def _can_conclude(request: Request) -> bool:
    """A yes or a no comes from figures only where the question supposes something of them."""
    comparison = request.comparison
    is_tested = comparison.supposes or comparison.order or comparison.either or request.assessment
    return request.shape != "yes_no" or bool(
        is_tested and (_names_measure(request) or request.assessment or not comparison.either)
    )


def _other_conventions(solver: Solver, figure: Figure) -> Iterator[Figure]:
    """A standard formula's other accepted values, which the judge accepts from other people."""
    request = solver.request
    line, companies = request.subject, request.scope.companies
    if not isinstance(line, Line) or line.narrowing or request.definitions or request.using:
        return
    formula = line.measure if len(companies) == 1 and not request.balances else None
    if isinstance(formula, Formula) and figure.period and (formula.variants or figure.reading):
        for variant in solver.chooser(companies[0]).variants(formula, figure.period):
            yield in_unit(variant, request)


def _out_of_scope(scope: Scope) -> Refusal | None:
    if not scope.companies:
        return _refusal("company_not_named", "The question does not say which company it is about.")
    if absent := [company.name for company in scope.companies if not company.filings]:
        return _refusal("company_missing", f"The corpus has no filing of {' or '.join(absent)}.")
    return None


def _refusal(reason: AbstainReason, text: str, *, try_prose: bool = False) -> Refusal:
    return Refusal(Proposal(text=text, reasoner="builtin", abstention=reason), try_prose)
