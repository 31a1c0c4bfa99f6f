"""Asking questions and grading what comes back.

The engine is given an item's question, its scope and its draft. It is given nothing made from the
gold answer unless `oracle` is set.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from typing import Any

from lazarus.engine import Engine
from lazarus.errors import LazarusError, ModelError
from lazarus.eval.grader import grade
from lazarus.eval.grader.model import grade_by_model
from lazarus.eval.grader.programs import same_program
from lazarus.eval.grader.verdicts import Grade, failure, ungraded
from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.models.llm import LanguageModel
from lazarus.values.answer import Answer, Attempt, Usage
from lazarus.values.caller import EVALUATOR
from lazarus.values.search import Filters

#: Such an answer is the builtin reasoner's, and would be taken for the model's.
_OUTAGE = "The language model endpoint was down."
#: A worker keeps its own endpoint, so that no job can send its key or its filings elsewhere.
_WORKERS_OWN = ("llm_base_url", "llm_api_version", "llm_proxy")


def evaluate(engine: Engine, item: Item, *, oracle: bool = False) -> Result:
    """Ask one question and grade it. An error that Lazarus reports counts as a wrong answer."""
    result = Result(
        id=item.id,
        kind=item.kind,
        question=item.question,
        gold=item.gold.text,
        oracle=oracle,
        draft=item.draft is not None,
        missing=item.missing,
        grade=ungraded("Its filing is missing, so it was not asked."),
        gold_pages=tuple({(e.sha256, e.page): None for e in item.evidence if e.sha256 and e.page}),
    )
    if item.missing:
        return result
    examiner = _Examiner(item, grading_model(engine), engine.settings.llm_grader)
    started = time.perf_counter()
    try:
        answer = engine.ask(
            item.question,
            Filters(sha256=item.sha256) if item.sha256 else None,
            item.draft,
            EVALUATOR,
            oracle=(lambda attempt: examiner.grade(attempt).correct) if oracle else None,
            follows=item.history,
        )
    except LazarusError as error:
        marks: dict[str, object] = {
            "grade": failure("error", str(error)),
            "error": str(error),
            "numeric_match": False if item.gold.figures else None,
            "program_match": False if item.gold.program else None,
        }
        return result.model_copy(update=marks)
    seconds = time.perf_counter() - started
    return result.model_copy(update={"seconds": seconds} | examiner.marks(answer))


def grading_model(engine: Engine) -> LanguageModel | None:
    """None with the `builtin` reasoner, which is a promise that no text leaves the machine."""
    return None if engine.settings.reasoner == "builtin" else engine.wiring.llm


def evaluate_all(
    items: Sequence[Item], work: Callable[[Item], Result], workers: int = 1
) -> Iterator[Result]:
    """The result of `work` on each item, as each ends. Stopping early starts no more."""
    pool = ThreadPoolExecutor(workers)
    try:
        for future in as_completed([pool.submit(work, item) for item in items]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def shard(engine: Engine, item: Item, *, oracle: bool) -> dict[str, Any]:
    """One question as a job for `run_shard`, on a worker that shares this engine's store."""
    settings = engine.settings.answering()
    return {"settings": settings, "item": item.model_dump(mode="json"), "oracle": oracle}


def run_shard(engine: Engine, spec: dict[str, Any]) -> dict[str, Any]:
    """`evaluate`, from JSON to JSON. Doing it twice does no harm."""
    settings = {name: value for name, value in spec["settings"].items() if name not in _WORKERS_OWN}
    with closing(engine.variant(**settings)) as variant:
        result = evaluate(variant, Item.model_validate(spec["item"]), oracle=spec["oracle"])
    return result.model_dump(mode="json")


class _Examiner:
    """Grades the answers to one item by rule, and by model where the rules cannot tell."""

    def __init__(self, item: Item, llm: LanguageModel | None, graded: str) -> None:
        self._item, self._llm = item, None if graded == "none" else llm
        self._grades_all = graded == "all"
        self._rulings: dict[str, Grade | None] = {}
        self._usage = Usage()
        self._error: str | None = None

    def grade(self, answer: Answer | Attempt) -> Grade:
        by_rule = grade(self._item, answer)
        return (by_rule.verdict == "ungraded" and self._by_model(answer)) or by_rule

    def marks(self, answer: Answer) -> dict[str, object]:
        gold, program = self._item.gold, self._item.gold.program
        # An attempt does not carry its table, so the one that was chosen is graded as the answer.
        made = (answer if one.answer == answer.answer else one for one in answer.attempts)
        return {
            "answer": answer,
            "grade": self.grade(answer),
            "attempt_grades": tuple(map(self.grade, made)),
            "numeric_match": grade(self._item, answer).correct if gold.figures else None,
            "program_match": same_program(program, answer.calculation) if program else None,
            "model_grade": self._by_model(answer) if self._grades_all else None,
            "grading_usage": self._usage,
            "error": _OUTAGE if answer.endpoint_down else self._error,
        }

    def _by_model(self, answer: Answer | Attempt) -> Grade | None:
        if self._llm is None:
            return None
        if answer.status == "abstained" or self._item.gold.unanswerable:
            return grade(self._item, answer)
        if answer.answer not in self._rulings:
            self._rulings[answer.answer] = self._ruling(self._llm, answer.answer)
        return self._rulings[answer.answer]

    def _ruling(self, llm: LanguageModel, text: str) -> Grade | None:
        try:
            ruling, usage = grade_by_model(llm, self._item, text)
        except ModelError as error:
            self._error = f"The model did not grade it. {error}"
            return None
        self._usage += usage
        return ruling
