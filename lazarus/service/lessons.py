"""Learning from those who use the answers: a reviewer's correction, or a chosen alternative."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lazarus.engine import Engine
from lazarus.errors import InputError, NotFoundError
from lazarus.eval.datasets.custom import typed_figure
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import Gold, Item
from lazarus.improve.corrections import Lesson, draft_skills, submit
from lazarus.service.access import require
from lazarus.service.batch.questions import standalone
from lazarus.skills.skill import Skill, words_of
from lazarus.store.schema import audit_events
from lazarus.values.answer import Answer, Value
from lazarus.values.caller import EVALUATOR, OWNER, REPLAYER, Caller

#: How many earlier answers with the same words are looked at, and how many of them asked again.
_MOST_EARLIER, _MOST_PROTECTED = 200, 20


def learn(
    engine: Engine, answer_id: str, alternative: int | None = None, caller: Caller = OWNER
) -> Lesson:
    """Propose a skill from that alternative of the answer, from 0, or else from its correction."""
    question, answer, decided = _recorded(engine, answer_id, caller)
    if alternative is None:
        require(caller, "reviewer")
        if not decided.get("correction"):
            raise InputError(f"Answer {answer_id} has no correction to learn from.")
        gold, labels = read_gold(decided["correction"], question), []
    elif 0 <= alternative < len(answer.alternatives):
        chosen = answer.alternatives[alternative]
        gold, labels = _gold(chosen.value), [chosen.label]
    else:
        raise InputError(f"Answer {answer_id} has {len(answer.alternatives)} alternatives.")
    case, corpus = Item(id=answer_id, question=question, gold=gold), engine.corpus(caller)
    drafts = draft_skills(engine.wiring.analyst().read(question, corpus), case, labels, corpus)
    settled = {tuple(words_of(item.question)): item for item in _settled(engine, drafts)}
    settled.pop(tuple(words_of(question)), None)
    return submit(engine, drafts, case, list(settled.values())[-_MOST_PROTECTED:], caller)


def _recorded(engine: Engine, answer_id: str, caller: Caller) -> tuple[str, Answer, dict[str, str]]:
    """The question standing alone, its answer, and any reviewer's decision."""
    events = {event["event"]: event for event in engine.audit.events(answer_id, caller)}
    if "final" not in events or events["final"]["request_kind"] != "ask":
        raise NotFoundError(f"There is no answer {answer_id}.")
    answer, asked = Answer.model_validate(events["final"]["answer"]), events["question"]
    company = (asked["filters"] or {}).get("company", "")
    return (
        standalone(answer.asked_as or asked["question"], company),
        answer,
        events.get("review", {}),
    )


def _settled(engine: Engine, drafts: Sequence[Skill]) -> Iterator[Item]:
    """Earlier questions that a draft may reach, whose figure was verified or set by a reviewer."""
    columns = audit_events.c
    for word in {max(skill.when[0].split(), key=len) for skill in drafts}:
        rows = engine.audit.rows(
            columns.event == "question",
            columns.caller.not_in((EVALUATOR.name, REPLAYER.name)),
            columns.body.icontains(word, autoescape=True),
        )
        for row in deque(rows, maxlen=_MOST_EARLIER):
            answer_id = json.loads(row.body)["request_id"]
            with suppress(NotFoundError):
                question, answer, decided = _recorded(engine, answer_id, OWNER)
                is_right = answer.status == "verified" or decided.get("decision") == "approve"
                if decided.get("correction"):
                    gold = read_gold(decided["correction"], question)
                    yield Item(id=answer_id, question=question, gold=gold)
                elif is_right and answer.value:
                    yield Item(id=answer_id, question=question, gold=_gold(answer.value))


def _gold(value: Value) -> Gold:
    return Gold(
        text=f"{value.amount} {value.unit}", figures=(typed_figure(value.amount, value.unit),)
    )
