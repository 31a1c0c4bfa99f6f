"""The built-in reasoner: question, plan, facts, calculation, answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.analyst.answering import answer
from lazarus.analyst.choosing.cells import CellFinder
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.lookup import Lookup
from lazarus.analyst.choosing.measures import Measures
from lazarus.analyst.choosing.wording import Wording
from lazarus.analyst.figures import NoFigureError
from lazarus.analyst.plan import COMPARING, Plan
from lazarus.analyst.question.clauses import has, split_clauses
from lazarus.analyst.question.lines import read_line
from lazarus.analyst.question.planner import make_plan
from lazarus.analyst.question.terms import Terms
from lazarus.analyst.question.tokens import Lexicon, Token
from lazarus.analyst.solution import Reading, Refusal, Solution
from lazarus.analyst.solver import Solver
from lazarus.analyst.worksheet import solve_in_excerpts
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.question.request import Request, read_request
from lazarus.question.scope import filings_for, resolve_period, resolve_scope
from lazarus.retrieval.facts.ranker import FactRanker, Relevance
from lazarus.retrieval.routing.router import ASKS_IN_WORDS
from lazarus.store.view import CorpusView
from lazarus.values.answer import AbstainReason, Proposal
from lazarus.values.filing import Filing
from lazarus.values.search import Scope

#: Roles that show that a figure is wanted.
_NUMERIC = (
    "measure", "measurable", "assessment", "figure", "count", "percent", "currency", "millions",
    "billions", "thousands", "growth", "cagr", "share", "margin", "ratio",
)  # fmt: skip
_MOST_TOKENS = 400
#: "What was its ROA, and how is it calculated?" is answered by the working.
_ASKS_AMOUNT_TOO = re.compile(r"\band how (?:is|was) (?:it|that)\b|\?.+\?", re.IGNORECASE)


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
        self._lexicon = Lexicon(catalogue)
        self._finder = CellFinder(catalogue)

    def read(self, question: str, corpus: CorpusView) -> Request:
        return read_request(question, corpus, self._gazetteer, self.catalogue)

    def solve(self, question: str, corpus: CorpusView) -> Solution | Refusal | None:
        """None for a question that asks for prose, and not for a figure."""
        if ASKS_IN_WORDS.search(question) and not _ASKS_AMOUNT_TOO.search(question):
            return None
        scope = resolve_scope(question, corpus, self._gazetteer)
        worked = solve_in_excerpts(question, corpus, self.catalogue)
        if worked and not worked.unexplained:
            return worked
        planned = self._solve(question, scope, corpus)
        is_sure = isinstance(planned, Solution) and not planned.proposal.doubts
        return planned if is_sure else worked or planned

    def _solve(self, question: str, scope: Scope, corpus: CorpusView) -> Solution | Refusal | None:
        wording = Wording(_likeliest(scope), corpus)
        tokens = self._lexicon.read(question, scope, is_printed=wording.is_printed)
        said = [token for clause in split_clauses(tokens, question) for token in clause]
        if _wants_prose(said):
            return self._denial(question, tokens, scope, corpus)
        numeric = has(said, *_NUMERIC)
        if refusal := _out_of_scope(scope):
            return refusal if numeric else None
        if len(tokens) > _MOST_TOKENS:
            return _refusal("not_understood", "The question is too long to plan.", try_prose=True)
        doubtful, failures = None, []
        for plan in self._plans(question, tokens, scope, wording):
            try:
                solution = answer(Solver(plan, self.catalogue, self._finder, corpus))
            except NoFigureError as error:
                failures.append((plan, error))
                continue
            if "which" in plan.roles and not (solution.conclusion and solution.conclusion.winner):
                numeric = False  # "who was the largest customer" is no figure's to answer
            elif not solution.proposal.doubts:
                return solution
            doubtful = doubtful or solution
        if not numeric:
            return None
        return doubtful or _failed(failures, wording)

    def _denial(
        self, question: str, tokens: list[Token], scope: Scope, corpus: CorpusView
    ) -> Refusal | None:
        """For "why did it fall", where the figures show that it rose."""
        supposed = _supposition(tokens, self.catalogue)
        if not (supposed and scope.periods) or _out_of_scope(scope):
            return None
        plan = make_plan(split_clauses(supposed, question), scope, Terms(question, self._lexicon))
        try:
            solution = plan and answer(Solver(plan, self.catalogue, self._finder, corpus))
        except NoFigureError:
            return None
        conclusion = solution and not solution.proposal.doubts and solution.conclusion
        if not (solution and conclusion and conclusion.yes is False):
            return None
        shown = solution.proposal.text.removeprefix("No. ").partition("\n")[0]
        refusal = _refusal("premise_unsupported", f"The filings show otherwise. {shown}")
        return Refusal(
            refusal.proposal.model_copy(update={"citations": solution.proposal.citations})
        )

    def lookup(
        self, phrase: str, filings: Sequence[Filing], period: Period, corpus: CorpusView
    ) -> Reading | None:
        """The one printed figure that a phrase clearly names in these filings of one company."""
        tokens = self._lexicon.read(phrase, Scope((), (), ()), is_printed=lambda _: True)
        line = read_line(tokens, phrase, self._lexicon)
        if not filings or not line.text:
            return None
        ledger = Ledger(filings[0].company or "", tuple(filings), corpus, self._finder)
        plan = Plan(line, (), (), frozenset(token.role for token in tokens))
        try:
            figure = Lookup(Measures(self.catalogue, ledger), plan).figure(line, period)
        except NoFigureError:
            return None
        return None if figure.doubts or figure.unexplained else figure.reading

    def _plans(
        self, question: str, tokens: list[Token], scope: Scope, wording: Wording
    ) -> Iterator[Plan]:
        """The ways to read the question, likeliest first."""
        readings = [(tokens, False)]
        if unknown := frozenset(key for token in tokens if token.is_word for key in token.keys):
            labels = wording.labels(unknown)
            whole = self._lexicon.read(
                question, scope, is_printed=wording.is_printed, labels=labels
            )
            readings = [(whole, False), (whole, True), (tokens, False), (tokens, True)]
        seen = []
        for read, glued in readings:
            terms = Terms(question, self._lexicon, glued)
            plan = make_plan(split_clauses(read, question), scope, terms)
            if plan and plan not in seen:
                seen.append(plan)
                yield plan


def _likeliest(scope: Scope) -> list[Filing]:
    """The filings whose words the question is likeliest to use."""
    found: list[Filing] = []
    for company in scope.companies[:1]:
        for mention in sorted(
            scope.periods, key=lambda mention: -(mention.through or mention.year)
        ):
            found += filings_for(resolve_period(mention, company.filings), company.filings)[:2]
        found = found or sorted(
            company.filings, key=lambda f: (f.form != "10-K", -(f.fiscal_year or 0))
        )
    return found


def _wants_prose(tokens: Sequence[Token]) -> bool:
    comparing = has(tokens, *COMPARING, "versus")
    return has(tokens, "prose") or (
        has(tokens, "which") and not comparing and not has(tokens, "define")
    )


def _supposition(tokens: Sequence[Token], catalogue: Catalogue) -> list[Token]:
    """What a "why" takes for granted, as a question that expects a yes."""
    if not (tokens[0].keys == ("why",) and has(tokens, "up", "down", "growth", "negative")):
        return []
    asked = [replace(tokens[0], role="filler", keys=("whether",)), *tokens[1:]]
    if has(tokens, "negative") and not has(tokens, "measure"):  # "why did it lose money"
        income = catalogue.measure("NetIncomeLoss")
        asked.insert(1, replace(tokens[0], role="measure", keys=("net", "income"), value=income))
    return asked


def _out_of_scope(scope: Scope) -> Refusal | None:
    if not scope.companies:
        return _refusal("company_not_named", "The question does not say which company it is about.")
    if absent := [company.name for company in scope.companies if not company.filings]:
        return _refusal("company_missing", f"The corpus has no filing of {' or '.join(absent)}.")
    return None


def _failed(failures: Sequence[tuple[Plan, NoFigureError]], wording: Wording) -> Refusal:
    if not failures:
        return _refusal(
            "not_understood", "The question could not be read as a calculation.", try_prose=True
        )
    plan, error = failures[0]
    return _refusal(error.reason, str(error), try_prose=_prose_may_say(plan, error.reason, wording))


def _prose_may_say(plan: Plan, reason: AbstainReason, wording: Wording) -> bool:
    """Whether a sentence could give what the tables do not."""
    lines = plan.subject.lines() if plan.subject else []
    if reason == "period_missing":  # an 8-K may tell of a deal on a date that no statement covers
        is_dated = any(period.month for period in plan.periods)
        return is_dated and any(len(line.words) > 1 for line in lines)
    if reason == "not_disclosed":
        return not any(line.measure for line in lines) or all(
            wording.tells_of(
                (*line.words, *line.named), money=bool(line.measure and line.measure.unit == "usd")
            )
            for line in lines
        )
    return reason == "not_understood"


def _refusal(reason: AbstainReason, text: str, *, try_prose: bool = False) -> Refusal:
    return Refusal(Proposal(text=text, reasoner="builtin", abstention=reason), try_prose)
