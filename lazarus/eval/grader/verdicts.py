"""What the grader says of an answer."""

from typing import Literal

from lazarus.values.base import Frozen

#: "failure" is no answer at all: an abstention, a refusal or an error.
Verdict = Literal["correct", "partial", "incorrect", "failure", "ungraded"]
Fault = Literal[
    "scale",
    "sign",
    "wrong_figure",
    "no_figure",
    "wrong_conclusion",
    "missing_content",
    "should_abstain",
    "abstained",
    "error",
    "ungraded",
]


class Grade(Frozen):
    verdict: Verdict
    #: The class of failure; None for a correct answer.
    fault: Fault | None = None
    reason: str = ""
    by: Literal["rules", "model"] = "rules"

    @property
    def correct(self) -> bool:
        return self.verdict == "correct"

    @property
    def wrong(self) -> bool:
        """Known not to be right, which an ungraded answer is not."""
        return self.verdict not in ("correct", "ungraded")

    @property
    def outcome(self) -> str:
        return "right" if self.correct else "wrong" if self.wrong else "ungraded"


def correct(reason: str) -> Grade:
    return Grade(verdict="correct", reason=reason)


def partial(fault: Fault, reason: str) -> Grade:
    return Grade(verdict="partial", fault=fault, reason=reason)


def incorrect(fault: Fault, reason: str) -> Grade:
    return Grade(verdict="incorrect", fault=fault, reason=reason)


def failure(fault: Fault, reason: str) -> Grade:
    return Grade(verdict="failure", fault=fault, reason=reason)


def ungraded(reason: str) -> Grade:
    return Grade(verdict="ungraded", fault="ungraded", reason=reason)
