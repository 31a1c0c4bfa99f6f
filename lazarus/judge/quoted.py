"""Whether sentences that are quoted from a filing answer the question."""

from collections.abc import Iterator

from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.passages import weigh, weighted_share


def quotes_answer(exam: Exam) -> Iterator[Fault]:
    weights = weigh(exam.case.question.needs, exam.case)
    if weighted_share(weights, exam.written.terms) < 0.8:
        yield Fault("incomplete", "The quoted sentences are not about all that was asked.")
