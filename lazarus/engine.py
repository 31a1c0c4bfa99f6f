"""Every request that Lazarus serves, made for a caller and recorded before it is answered."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from lazarus import deadline
from lazarus.agents.conversation import Conversation
from lazarus.agents.inquiry import Guidance, Inquiry
from lazarus.agents.retrieval import record_search
from lazarus.analyst.changes import diff_filings
from lazarus.errors import InputError, LazarusError, LimitError, ModelError
from lazarus.judge.proofs.calculations import prove_table
from lazarus.library import Library
from lazarus.logs.trail import Recorder
from lazarus.models.llm import Budget
from lazarus.settings import Settings
from lazarus.skills.memory import Experience
from lazarus.skills.registry import Registry
from lazarus.skills.snapshot import Snapshot
from lazarus.values.answer import Answer, Attempt, Verification
from lazarus.values.caller import OWNER, Caller
from lazarus.values.changes import FilingDiff
from lazarus.values.search import Filters, SearchResult
from lazarus.wiring import Wiring

if TYPE_CHECKING:
    from lazarus.analyst.tables.statements.book import Book

MAX_RESULTS = 200
#: A text to check earns the request one more deadline for each so many characters.
_CHARS_PER_DEADLINE = 2000


class Engine(Library):
    """A library that answers."""

    def __init__(self, settings: Settings) -> None:
        self.wiring = Wiring(
            settings
        )  # at once, so that a bad setting is refused before the store opens
        super().__init__(settings)
        self.registry = Registry(self.store.database)
        self._trial_snapshot: Snapshot | None = None

    @property
    def snapshot(self) -> Snapshot:
        """The skills in force. Answering reads them, and never writes."""
        if self._trial_snapshot:
            return self._trial_snapshot
        pinned = self.settings.snapshot
        return self.registry.get(pinned) if pinned else self.registry.current()

    def variant(self, **changes: Any) -> "Engine":
        """The same with other settings, sharing the skills and, if it can, store and models."""
        old, new = self.settings, self.settings.changed(**changes)
        variant = copy.copy(self)
        variant.settings, variant.wiring, variant._owns_store = new, Wiring(new, self.wiring), False
        placing = ("home", "database_url", "files_dir", "index_profile")
        if any(getattr(old, name) != getattr(new, name) for name in placing):
            variant._open(new)
        return variant

    def trying(self, snapshot: Snapshot) -> "Engine":
        """The same with skills that are not in the registry, to see what they would do."""
        trial = copy.copy(self)
        trial._trial_snapshot, trial._owns_store = snapshot, False
        return trial

    def check(self, question: str | None, answer: str | None = None) -> None:
        """Raise `InputError` for a question or an answer that is empty or past its limit."""
        if question is not None:
            _check_text("question", question, self.settings.max_question_chars)
        if answer is not None:
            _check_text("answer", answer, self.settings.max_answer_chars)

    def search(
        self, question: str, k: int = 10, filters: Filters | None = None, caller: Caller = OWNER
    ) -> SearchResult:
        self.check(question)
        if not 1 <= k <= MAX_RESULTS:
            raise InputError(f"k must be from 1 to {MAX_RESULTS}.")
        with self._request("search", question, filters, caller, self.snapshot, k=k) as inquiry:
            result = self.wiring.retriever.search(inquiry.request, inquiry.corpus, k)
            record_search(inquiry.recorder, result, k=k)
            filings = sorted({hit.sha256 for hit in result.results})
            inquiry.recorder.event("final", status="searched", filings=filings)
        return result

    def ask(
        self,
        question: str,
        filters: Filters | None = None,
        draft: str | None = None,
        caller: Caller = OWNER,
        on_attempt: Callable[[Attempt], None] | None = None,
        oracle: Callable[[Attempt], bool] | None = None,
        follows: str | Sequence[str] | None = None,
    ) -> Answer:
        """`oracle` is for evaluation alone: it decides on retries in the judge's place.

        `follows` is the id of an earlier answer, or the earlier questions of a chat.
        """
        self.check(question, draft)
        given: dict[str, object] = {"draft": draft, "oracle": oracle is not None}
        snapshot = self.snapshot
        if follows:
            is_id = isinstance(follows, str)
            talk = (
                Conversation.after(str(follows), self.audit, caller)
                if is_id
                else Conversation(tuple(follows))
            )
            given |= {"typed": question, "follows": talk.follows}
            filters = talk.filters if filters is None else filters
            read, longest = self.wiring.analyst().read, self.settings.max_question_chars
            question = talk.understood(question, self.corpus(caller, filters), read, longest)
        with self._request("ask", question, filters, caller, snapshot, **given) as inquiry:
            route = self.wiring.retriever.route(inquiry.request)
            inquiry.recorder.event("route", route=route)
            inquiry.guidance = self.trying(snapshot).guidance(question, caller)
            _record_guidance(inquiry.recorder, inquiry.guidance)
            orchestrator = self.wiring.orchestrator(inquiry.guidance.skills, oracle)
            answer = orchestrator.answer(inquiry, draft, on_attempt)
            stamp = {"settings_hash": self.settings.hash, "snapshot": snapshot.id}
            answer = answer.model_copy(update=stamp)
            _record_final(inquiry.recorder, answer.status, answer)
        return answer

    def verify(
        self,
        question: str | None,
        answer: str,
        filters: Filters | None = None,
        caller: Caller = OWNER,
        progress: Callable[[int, int], None] | None = None,
    ) -> Verification:
        """With no question, the text is checked only for its truth."""
        self.check(question, answer)
        snapshot, question = self.snapshot, question or ""
        with self._request("verify", question, filters, caller, snapshot, answer=answer) as inquiry:
            orchestrator = self.wiring.orchestrator(snapshot.applying_to(question))
            inquiry.progress = progress
            judgement = orchestrator.verify(inquiry, answer)
            notes = tuple(dict.fromkeys((*inquiry.notes, *judgement.notes)))
            verification = Verification(
                id=inquiry.recorder.id, **dict(judgement.model_copy(update={"notes": notes}))
            )
            _record_final(inquiry.recorder, verification.verdict, verification)
        return verification

    def statements(
        self,
        company: str,
        first: int | None = None,
        last: int | None = None,
        *,
        quarterly: bool = False,
        caller: Caller = OWNER,
    ) -> "Book":
        """A company's statements from one fiscal year to another, each cell judged."""
        from lazarus.analyst.tables.statements.book import compile_book

        _check_text("company", company, self.settings.max_question_chars)
        asked = {"first": first, "last": last, "quarterly": quarterly}
        with self._request("statements", company, None, caller, self.snapshot, **asked) as inquiry:
            corpus, catalogue = inquiry.corpus, self.wiring.analyst().catalogue
            book = compile_book(company, (first, last), corpus, catalogue, quarterly=quarterly)
            book = book.judged(inquiry.recorder.id, lambda table: prove_table(table, corpus))
            inquiry.recorder.event("final", status="joined", filings=book.filings)
        return book

    def diff(
        self,
        before: str,
        after: str,
        section: str | None = None,
        limit: int | None = None,
        *,
        caller: Caller = OWNER,
    ) -> FilingDiff:
        """What changed from one filing to another."""
        for text in (before, after, *([section] if section else ())):
            _check_text("name", text, self.settings.max_question_chars)
        named = f"{before} -> {after}"
        with self._request("diff", named, None, caller, self.snapshot, section=section) as inquiry:
            diff = diff_filings(before, after, section, limit, inquiry.corpus)
            compared = [diff.before.sha256, diff.after.sha256]
            inquiry.recorder.event("final", status="compared", filings=compared)
        return diff.model_copy(update={"id": inquiry.recorder.id})

    def guidance(self, question: str, caller: Caller) -> Guidance:
        """What the snapshot in force has to say on a question, to this caller."""
        snapshot, recalls = self.snapshot, self.wiring.llm and self.settings.memory
        recalled: tuple[Experience, ...] = ()
        # Memory is only advice, so a question is still answered when the embedder is missing.
        with suppress(ModelError):
            if recalls:
                recalled = snapshot.memory.recall(question, caller, self.wiring.likeness)
        return Guidance(snapshot.applying_to(question), recalled, snapshot.effort)

    @contextmanager
    def _request(
        self,
        kind: str,
        question: str,
        filters: Filters | None,
        caller: Caller,
        snapshot: Snapshot,
        **given: object,
    ) -> Iterator[Inquiry]:
        """Record a request, failed ones too. If the record cannot be stored, this raises."""
        settings = self.settings
        corpus, recorder = self.corpus(caller, filters), self.audit.begin(kind, caller)
        models = ("embedder", "reranker", "entailment_model", "llm_model", "llm_judge_model")
        recorder.event(
            "question",
            question=question,
            filters=filters and filters.model_dump(exclude_none=True),
            settings=settings.answering(),
            settings_hash=settings.hash,
            models={name: getattr(settings, name) for name in models},
            snapshot=snapshot.id,
            corpus_version=corpus.version,
            **given,
        )
        read = self.wiring.analyst_for(snapshot.applying_to(question)).read
        budget = Budget(settings.llm_token_budget, settings.llm_deadline)
        checked = sum(len(text) for text in given.values() if isinstance(text, str))
        try:
            with deadline.within(settings.request_deadline * (1 + checked // _CHARS_PER_DEADLINE)):
                yield Inquiry(question, corpus, recorder, budget, read)
        except Exception as error:
            reason = str(error) if isinstance(error, LazarusError) else type(error).__name__
            recorder.event("error", reason=reason)
            raise
        finally:
            recorder.commit()


def _check_text(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise LimitError(f"The {name} has {len(text):,} characters; the limit is {limit:,}.")
    if not text.strip():
        raise InputError(f"The {name} is empty.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"The {name} is not valid Unicode text.") from None


def _record_guidance(recorder: Recorder, guidance: Guidance) -> None:
    if guidance.skills or guidance.experience:
        skills = [f"{skill.name} v{skill.version}" for skill in guidance.skills]
        lessons = [entry.lesson for entry in guidance.experience]
        recorder.event("guidance", skills=skills, experience=lessons)


def _record_final(recorder: Recorder, status: str, result: Answer | Verification) -> None:
    citations = (*result.citations, *(c for claim in result.claims for c in claim.citations))
    filings = sorted({citation.sha256 for citation in citations})
    recorder.event("final", status=status, confidence=result.score, answer=result, filings=filings)
