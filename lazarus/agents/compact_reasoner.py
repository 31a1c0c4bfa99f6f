"""The reasoner for a small model: a few hundred tokens in, and an id or an expression out."""

import re
from dataclasses import dataclass

from lazarus.agents.briefing.facts import FactFinder
from lazarus.agents.briefing.layout import Json, Layout, as_json, fitted
from lazarus.agents.briefing.passages import completed, narrowed
from lazarus.agents.briefing.sheet import SheetEntry
from lazarus.agents.consult import consult
from lazarus.agents.forms import kind_of_question, letters_of, untried
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.prompts import COMPACT_FIGURE, COMPACT_WORDS, compact_prompt
from lazarus.agents.replies.compact import (
    NONE,
    ShortAnswer,
    choice_shape,
    expression_shape,
    figure_proposal,
)
from lazarus.agents.replies.expressions import Worksheet
from lazarus.agents.replies.full import NO_ANSWER
from lazarus.agents.retrieval import Evidence
from lazarus.errors import ModelError
from lazarus.models.completion import plain_schema
from lazarus.models.llm import LanguageModel
from lazarus.models.tokens import estimate_tokens
from lazarus.question.request import Request
from lazarus.values.answer import Proposal
from lazarus.values.search import Hit

#: An attempt's k of 10, 20 or 30 gives 8, 12 or 16 facts, or 700, 1,400 or 2,100 tokens of prose.
_FEWEST_FACTS, _FACTS_PER_K, _TOKENS_PER_K = 4, 0.4, 70
_LONGEST_PASSAGE, _LONGEST_FINDING = 900, 170


@dataclass(frozen=True)
class CompactReasoner:
    model: LanguageModel
    #: None where tables are not used as facts.
    finder: FactFinder | None

    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        """Raises `ModelError` when the model gives nothing to judge."""
        request, sheet = inquiry.request, inquiry.sheet
        if self.finder and request.subject and request.shape in ("figure", "open"):
            count = _FEWEST_FACTS + round(_FACTS_PER_K * rung.k)
            found = self.finder.find(request, inquiry.corpus, count)[:count]
            for entry in _dated(found, request):
                sheet.fact_id(entry.fact, entry.amount)
        # A question that may want words gets passages once the facts have not answered it.
        was_refused = any(failure.proposal.abstention for failure in inquiry.failures)
        if sheet.entries and not (was_refused and request.shape == "open"):
            return self._from_facts(inquiry, rung)
        return self._from_passages(inquiry, rung, evidence)

    def _from_facts(self, inquiry: Inquiry, rung: Rung) -> Proposal:
        sheet, layout = inquiry.sheet, Layout(inquiry.sheet, inquiry.corpus)
        failed = _failures(inquiry, layout)
        whose = len(inquiry.request.scope.companies) > 1
        # Earlier facts come first and unchanged, so on a retry the server reads only what is new.
        facts = layout.fact_lines(whose=whose)
        # Where the judge has named the facts, only the arithmetic is left to the model.
        named = next((one["see"] for one in reversed(failed) if "see" in one), "").split()
        # A small model repeats itself. So it loses an id that failed alone.
        ruled_out = {one["answer"] for one in failed}
        allowed = named or [name for name in facts if name not in ruled_out] or [*facts]
        shape = expression_shape(allowed, must_combine=len(named) > 1)
        if learned := _learned_expressions(inquiry, named):
            shape = choice_shape(learned)
        said = self._ask(inquiry, rung, COMPACT_FIGURE, {"facts": facts}, failed, shape)
        worksheet = Worksheet(sheet, inquiry.corpus, inquiry.question)
        exact = re.sub(r"f\d+", lambda name: sheet.unrounded(name[0]), said)
        proposal = figure_proposal(exact, worksheet, inquiry.request)
        sheet.expressions[proposal.text] = said
        return proposal

    def _from_passages(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        asked = inquiry.request.focus

        def brief(hit: Hit) -> Json:
            text = narrowed(completed(hit, inquiry.corpus), asked, _LONGEST_PASSAGE).text
            return {"from": hit.document, "text": " ".join(text.split())}

        failed = _failures(inquiry, Layout(inquiry.sheet, inquiry.corpus))
        fixed = estimate_tokens(COMPACT_WORDS + inquiry.question + as_json(failed))
        room = min(_TOKENS_PER_K * rung.k, self.model.room(inquiry.budget) - fixed)
        if not (passages := fitted(evidence.hits(), room, brief)):
            return NO_ANSWER
        shape = plain_schema(ShortAnswer)
        said = self._ask(inquiry, rung, COMPACT_WORDS, {"passages": passages}, failed, shape)
        is_refused = said.strip(" .").lower() in (NONE, "")
        return NO_ANSWER if is_refused else Proposal(text=said, reasoner="llm")

    def _ask(
        self, inquiry: Inquiry, rung: Rung, task: str, given: Json, failed: list[Json], shape: Json
    ) -> str:
        # The asker's reasons and remarks would only cost tokens.
        question = " ".join(inquiry.request.focus.split())
        retry = {"failed": failed, "mode": rung.prompt != "standard" and rung.prompt}
        user = as_json(given | {"question": question} | {k: v for k, v in retry.items() if v})
        system = compact_prompt(task, inquiry.guidance)
        context = {"attempt": rung.number, "prompt": rung.prompt}
        reply = consult(self.model, inquiry, system, user, ShortAnswer, (), shape, **context)
        if reply.parsed is None:
            raise ModelError("The language model's reply does not fit the schema.")
        return reply.parsed.answer


def _learned_expressions(inquiry: Inquiry, named: list[str]) -> list[str]:
    """The named facts, in the forms that this kind of question has been found to take."""
    kind, sheet = kind_of_question(inquiry.request), inquiry.sheet
    forms = (f for skill in inquiry.guidance.skills if skill.kind == kind for f in skill.forms)
    # A period that no fact was found for is made up of others, and those are ranked first.
    is_derived = not named and any(f.type == "period" for f in inquiry.findings)
    offered = []
    for form in forms:
        ids = [*sheet.entries][: len(letters_of(form))] if is_derived else named
        amounts = {name: sheet.entries[name].amount for name in ids}
        offered += untried(form, amounts, sheet.expressions.values())
    return offered


def _dated(found: list[SheetEntry], request: Request) -> list[SheetEntry]:
    """A figure with no period distracts a small model, so it is shown only if it leads."""
    if request.is_undated or request.guidance:
        return found
    return found[:1] + [one for one in found[1:] if one.fact.cell.period or one.fact.cell.due]


def _failures(inquiry: Inquiry, layout: Layout) -> list[Json]:
    """Each distinct failed answer as the model wrote it, with its most useful finding."""
    failed = {}
    for proposal, findings in inquiry.failures:
        found = layout.failure(proposal.text, findings)["findings"]
        found = found or [{"finding": doubt} for doubt in proposal.doubts]
        if best := next((one for one in found if "see" in one), next(iter(found), None)):
            said = inquiry.sheet.expressions.get(proposal.text, proposal.text)
            see = {"see": " ".join(best["see"])} if "see" in best else {}
            failed[said] = {"answer": said, "finding": best["finding"][:_LONGEST_FINDING], **see}
    return list(failed.values())
