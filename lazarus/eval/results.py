"""What is kept of one question."""

from lazarus.eval.grader.verdicts import Grade
from lazarus.values.answer import Answer, Usage
from lazarus.values.base import Frozen

Place = tuple[str, int]


class Result(Frozen):
    id: str
    kind: str
    question: str
    gold: str
    #: Whether the gold answer decided on retries.
    oracle: bool = False
    #: Whether the first attempt is a recorded answer. The id is then the question's, "#", a number.
    draft: bool = False
    #: The filings that it needs and the store lacks. If there are any, it was not asked.
    missing: tuple[str, ...] = ()
    grade: Grade
    #: None if it was not asked, or if asking raised an error.
    answer: Answer | None = None
    #: One for each of the answer's attempts.
    attempt_grades: tuple[Grade, ...] = ()
    #: The labelled evidence, as (sha256, page).
    gold_pages: tuple[Place, ...] = ()
    seconds: float = 0.0
    #: The rest are None where they do not apply, or were not measured.
    numeric_match: bool | None = None
    program_match: bool | None = None
    similarity: float | None = None
    model_grade: Grade | None = None
    grading_usage: Usage = Usage()
    #: Why the question must be tried again when the run is resumed.
    error: str | None = None

    @property
    def group(self) -> str:
        """Shared by all the drafts of one question, which stand or fall together."""
        return self.id.rpartition("#")[0] if self.draft else self.id

    @property
    def first_grade(self) -> Grade:
        return self.attempt_grades[0] if self.attempt_grades else self.grade

    @property
    def retried(self) -> bool:
        return len(self.attempt_grades) > 1

    @property
    def status(self) -> str:
        return self.answer.status if self.answer else "error"

    @property
    def answered(self) -> bool:
        return self.status in ("verified", "unverified")
