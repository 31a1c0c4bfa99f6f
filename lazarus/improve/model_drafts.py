"""Having the model draft a rule for a class of its own mistakes."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from lazarus.agents.prompts import DATA_ONLY
from lazarus.improve.diagnosis import Diagnosis
from lazarus.improve.patch import Effort
from lazarus.improve.scorer import Journal
from lazarus.models.llm import LanguageModel
from lazarus.skills.skill import Exemplar, Stage

_MOST_CASES = 8
_BRIEF = f"""\
You write one rule that would keep an analyst of SEC filings from a class of mistake. You are \
given cases, each with the operation and the cells that give the right figure. {DATA_ONLY}
- when: a few words or short phrases; the rule applies to a question that has any of them.
- excluded: phrases that mark questions where it would do harm.
- guards: similar questions to which it must not apply.
- stage: "decomposition" for reading the question, "synthesis" for writing the answer.
- rule, and exemplar (a situation, the wrong move, the right move): general method only, with no \
figure, year, company or answer in them."""


class _Rule(BaseModel):
    when: list[str]
    excluded: list[str] = []
    guards: list[str] = []
    stage: Stage
    rule: str
    exemplar: Exemplar


class _Drafted(BaseModel):
    rule: _Rule | None


def draft_rule(
    model: LanguageModel, journal: Journal, cases: Sequence[Diagnosis], effort: Effort
) -> dict[str, Any]:
    """A patch with the model's rule and the round's effort; the effort alone if it wrote none."""
    failure = cases[0].failure
    shown = [c.model_dump(include={"question", "operation", "snippets"}) for c in cases]
    user = json.dumps({"mistake": failure, "cases": shown[:_MOST_CASES]}, ensure_ascii=False)

    def ask() -> _Drafted:
        return _Drafted(
            rule=model.complete(_BRIEF, user, _Rule, model.budget(), effort=effort).parsed
        )

    rule = journal.once(["draft", user, effort], _Drafted, ask).rule
    if rule is None:
        return {"effort": effort}
    skill = {"name": f"rule.{failure}", "failure": failure, "summary": rule.rule[:120]}
    return {"skills": [skill | rule.model_dump()], "effort": effort}
