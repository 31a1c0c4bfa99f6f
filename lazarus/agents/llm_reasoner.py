"""The reasoner that asks a capable model, and fetches what more it asks for."""

from dataclasses import dataclass, replace

from lazarus.agents.briefing.brief import Brief
from lazarus.agents.briefing.facts import FactFinder
from lazarus.agents.briefing.layout import Json, Layout, as_json
from lazarus.agents.briefing.passages import completed, for_a_retry, narrowed
from lazarus.agents.briefing.sheet import page_of
from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.prompts import system_prompt
from lazarus.agents.replies.expressions import Worksheet
from lazarus.agents.replies.full import NO_ANSWER, Lookup, ModelAnswer, to_proposal
from lazarus.agents.retrieval import Evidence
from lazarus.agents.roles import role_notes
from lazarus.agents.vision import page_images
from lazarus.errors import ModelError
from lazarus.models.endpoint import RefusedRequestError
from lazarus.models.llm import LanguageModel, Reply
from lazarus.models.tokens import estimate_tokens
from lazarus.question.request import Request
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal
from lazarus.values.facts import Fact
from lazarus.values.search import Hit

#: Held back from the evidence, for the schema and the roles' notes.
_RESERVED_TOKENS = 800
_MOST_FINDINGS, _MOST_FILINGS = 8, 30
_LONGEST_PASSAGE = 8000
#: How many rows or passages a lookup brings, and how long its wording may be.
_LOOKUP_SIZE, _LONGEST_LOOKUP = 5, 300


@dataclass(frozen=True)
class LlmReasoner:
    settings: Settings
    model: LanguageModel
    #: None where tables are not used as facts.
    finder: FactFinder | None

    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        """Raises `ModelError` when the model gives nothing to judge."""
        brief = self._brief(inquiry, rung, evidence)
        # With nothing to read, the model can still say what to search for.
        if brief.is_empty and not self.settings.llm_lookups:
            return NO_ANSWER
        images = page_images(self.model, inquiry, brief.hits) if self.settings.vision else {}
        brief.pictures = list(images)
        made: list[Lookup] = []
        while True:
            left = self.settings.llm_lookups - len(made)
            reply = self._ask(inquiry, rung, brief, list(images.values()), made, left)
            wanted = reply.parsed.lookups if reply.parsed else []
            if not (wanted := [lookup for lookup in wanted if lookup not in made][:left]):
                return self._proposal(inquiry, reply)
            for lookup in wanted:
                self._look_up(inquiry, evidence, brief, lookup)
            made += wanted

    def _brief(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Brief:
        """On a retry, what was used and what the judge pointed to come before anything new."""
        sheet, corpus, request = inquiry.sheet, inquiry.corpus, inquiry.request
        hits = [_readable(hit, request.focus, corpus) for hit in evidence.hits()]
        if sheet.passages:
            used = {(c.sha256, c.page) for f in inquiry.failures for c in f.proposal.citations}
            asked = " ".join((request.focus, *(f.search_for for f in inquiry.findings)))
            hits = for_a_retry(list(sheet.passages.values()), hits, used, asked)
        facts = [sheet.entries[name].fact for name in sheet.used]
        layout = Layout(sheet, corpus)
        for finding in inquiry.findings if self.finder else ():
            facts += layout.pointed_to(finding)
        if request.shape != "words" or request.asks_why:
            facts += self._facts(inquiry, request, rung.k)
        return Brief(layout, facts, hits, has_ids=bool(self.finder))

    def _facts(self, inquiry: Inquiry, request: Request, rows: int) -> list[Fact]:
        found = self.finder.find(request, inquiry.corpus, rows) if self.finder else []
        return [entry.fact for entry in found]

    def _look_up(self, inquiry: Inquiry, evidence: Evidence, brief: Brief, lookup: Lookup) -> None:
        """A lookup is read like a question, with the question's company and period by default."""
        inquiry.recorder.event("lookup", kind=lookup.kind, text=lookup.text)
        evidence.was_extended, inquiry.sheet.lookups[lookup.text] = True, None
        asked, request = (
            inquiry.request.scope,
            inquiry.read(lookup.text[:_LONGEST_LOOKUP], inquiry.corpus),
        )
        named = tuple(c for c in request.scope.companies if c.spans and c.filings)
        scope = replace(
            request.scope,
            companies=named or tuple(replace(c, spans=()) for c in asked.companies),
            periods=request.scope.periods or tuple(replace(p, span=(0, 0)) for p in asked.periods),
        )
        request = replace(request, scope=scope)
        facts = self._facts(inquiry, request, _LOOKUP_SIZE) if lookup.kind == "facts" else []
        hits = () if facts else evidence.further(request, _LOOKUP_SIZE)
        pages = set(map(page_of, hits))
        others = (hit for hit in brief.hits if page_of(hit) not in pages)
        found = (_readable(hit, lookup.text, inquiry.corpus) for hit in hits)
        joined = (_with_earlier(hit, brief.hits) for hit in found)
        brief.facts, brief.hits = [*facts, *brief.facts], [*joined, *others]

    def _ask(
        self,
        inquiry: Inquiry,
        rung: Rung,
        brief: Brief,
        images: list[bytes],
        made: list[Lookup],
        left: int,
    ) -> Reply[ModelAnswer]:
        """Where the server's context is smaller than the settings say, the evidence is halved."""
        system = system_prompt(rung.prompt, inquiry.findings, inquiry.guidance)
        failures = [f for f in inquiry.failures if f.findings][-1:]
        rest: Json = {
            "failed": [brief.layout.failure(p.text, f[:_MOST_FINDINGS]) for p, f in failures],
            "lookups_made": list(inquiry.sheet.lookups),
            "filings_held": _filings_held(inquiry.request),
        }
        room = self.model.room(inquiry.budget, images) - _RESERVED_TOKENS
        room -= estimate_tokens(system + inquiry.question + as_json(rest))
        # A lookup is offered only where the budget could pay for the call after it.
        can_pay = inquiry.budget.tokens >= 2 * self.settings.llm_context_tokens
        last = {"lookups_left": left if can_pay else 0, "question": inquiry.question}
        context = {"attempt": rung.number, "prompt": rung.prompt}
        while (given := brief.within(room))["facts"] or given["passages"] or brief.is_empty:
            try:
                if self.settings.roles and not made:
                    rest["analysts_notes"] = role_notes(self.model, inquiry, rung, given)
                user = as_json({name: v for name, v in (given | rest).items() if v} | last)
                return consult(
                    self.model, inquiry, system, user, ModelAnswer, images, None, **context
                )
            except RefusedRequestError as error:
                if brief.is_empty or not error.is_overflow:
                    raise
                room = estimate_tokens(as_json(given)) // 2
        raise ModelError("No passage fits in the language model's context and token budget.")

    def _proposal(self, inquiry: Inquiry, reply: Reply[ModelAnswer]) -> Proposal:
        if reply.parsed:
            worksheet = Worksheet(inquiry.sheet, inquiry.corpus, inquiry.question)
            return to_proposal(reply.parsed, worksheet, inquiry.request.style)
        if reply.text.startswith(("{", "[", "```")):
            raise ModelError("The language model's reply does not fit the schema.")
        # A server that ignores the schema may still have answered; the judge will say.
        return Proposal(text=reply.text[: self.settings.max_answer_chars], reasoner="llm")


def _filings_held(request: Request) -> list[str]:
    """So that the model need not search to learn that a period is absent."""
    titles = [filing.title for company in request.scope.companies for filing in company.filings]
    return sorted(set(titles)) if len(titles) <= _MOST_FILINGS else []


def _readable(hit: Hit, asked: str, corpus: CorpusView) -> Hit:
    """A page of a filing with no page breaks would otherwise be too long to be shown at all."""
    return narrowed(completed(hit, corpus), asked, _LONGEST_PASSAGE)


def _with_earlier(hit: Hit, earlier: list[Hit]) -> Hit:
    """With the lines of its page that the model has been shown already."""
    texts = (other.text for other in (*earlier, hit) if page_of(other) == page_of(hit))
    lines = dict.fromkeys(line for text in texts for line in text.splitlines())
    return hit.model_copy(update={"text": "\n".join(lines)})
