"""The blind judge. An answer is supported only when a proof is found for each of its claims."""

from collections.abc import Callable, Iterator, Sequence

from lazarus.analyst.analyst import Analyst
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.judge.builtin import prove_builtin
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.proofs.entailment import Entailer
from lazarus.judge.proofs.pages import is_on_page
from lazarus.judge.proofs.references import reference_for
from lazarus.judge.relevance.answers import faults_as_an_answer, find_final, value_of
from lazarus.judge.relevance.expected import with_expected
from lazarus.judge.texts import Progress, TextExam
from lazarus.judge.verdict import Outcome, conclude
from lazarus.judge.workings import prove_workings
from lazarus.question.request import Request
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.answer import Check, Judgement, Proposal
from lazarus.values.search import Hit

_MOST_DOUBTS = 8


class Judge:
    def __init__(
        self, settings: Settings, analyst: Analyst, gazetteer: Gazetteer | None, entailer: Entailer
    ) -> None:
        self._settings = settings
        self._analyst = analyst
        self._gazetteer = gazetteer
        self.entailer = entailer

    def assess(
        self,
        question: str | None,
        proposal: Proposal,
        corpus: CorpusView,
        evidence: Callable[[], Sequence[Hit]],
        *,
        entailer: Entailer | None = None,
        progress: Progress | None = None,
        request: Request | None = None,
        trusts_analyst: bool = True,
    ) -> Judgement:
        """Judge a text with no gold answer to go by. With no question, only its truth is checked.

        `evidence` runs the search. It is called only for excerpts that name no company, or where
        tables are not used as facts. `progress` is told the steps done, and the steps in all.
        `request` is the question as it has been read already, if it has. Without `trusts_analyst`,
        the analyst's own answer to the question is no evidence.
        """
        if proposal.abstention:
            refused = Check(name="answered", passed=False, reason=proposal.text)
            return Judgement(verdict="unverifiable", score=0, checks=(refused,))
        cited = [citation.sha256 for citation in proposal.citations]
        tools = self._settings, self._analyst, self._gazetteer, entailer or self.entailer
        case = Case(question or "", corpus, *tools, evidence, cited)
        if request:
            case.request = request
        workings = prove_workings(proposal, case)
        outcomes = [*workings.outcomes, Outcome("no_doubts", "completeness", _doubts(proposal))]
        if proposal.reasoner == "builtin":
            rulings, aptness = prove_builtin(proposal, workings, case)
            judgement = conclude(rulings, [*outcomes, *aptness], case, proposal.value)
        else:
            wants_figures = trusts_analyst and case.text and case.request.shape != "words"
            exam = TextExam(
                proposal, case, workings, reference_for(case) if wants_figures else None
            )
            exam.run(progress)
            judgement = _of_text(exam, outcomes)
        return judgement.model_copy(update={"table": workings.table})


def _of_text(exam: TextExam, outcomes: list[Outcome]) -> Judgement:
    case, final = exam.case, find_final(exam)
    outcomes.append(Outcome("citations", "grounding", tuple(_misquotations(exam.proposal, case))))
    outcomes.append(Outcome("has_claims", "completeness", tuple(_emptiness(exam))))
    if case.text:
        faults = tuple(faults_as_an_answer(exam, final))
        outcomes.append(Outcome("answers_the_question", "completeness", faults))
    if final:
        exam.figures[final] = with_expected(final, exam)
    judgement = conclude(exam.rulings, outcomes, case, value_of(final, exam) if final else None)
    return judgement.model_copy(update={"notes": tuple(dict.fromkeys(exam.notes))})


def _doubts(proposal: Proposal) -> tuple[Fault, ...]:
    if not proposal.doubts:
        return ()
    words = " ".join(doubt for doubt in proposal.doubts if len(doubt.split()) <= 3)
    listed = "; ".join(doubt.rstrip(".") for doubt in proposal.doubts[:_MOST_DOUBTS])
    return (Fault("incomplete", f"Its reasoner left this open: {listed}.", search_for=words),)


def _misquotations(proposal: Proposal, case: Case) -> Iterator[Fault]:
    for citation in proposal.citations:
        if not is_on_page(citation, case.corpus):
            place = f"page {citation.page} of {citation.document}"
            yield Fault("bad_citation", f"{excerpt(citation.quote)} is not on {place}.")


def _emptiness(exam: TextExam) -> Iterator[Fault]:
    """Remarks are no fault, but a text of nothing else has not been shown to be true."""
    is_concluded = exam.reference and exam.reference.conclusion and not exam.rulings
    if not (is_concluded or any(r.proof or r.passages or r.fault for r in exam.rulings)):
        yield Fault("unsupported", "It makes no claim that a filing could bear out.")
