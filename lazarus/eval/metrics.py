"""The figures of a run, each with its denominator and interval."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from lazarus.eval.intervals import Estimate, Rate, RateChange, mean, paired_difference, rate
from lazarus.eval.results import Place, Result
from lazarus.values.base import Frozen

_W_CORR = {"correct": 5, "partial": 3, "incorrect": 1, "failure": 0}
_JUDGE_SCORE = {"correct": 1.0, "partial": 0.5, "incorrect": 0.0, "failure": 0.0}

#: Says yes or no of one result, or None where the question does not arise.
Test = Callable[[Result], bool | None]


def searched_pages(result: Result, attempts: int | None = None) -> set[Place]:
    made = result.answer.attempts[:attempts] if result.answer else ()
    return {page for attempt in made for page in attempt.pages}


def _cited_pages(result: Result) -> set[Place]:
    return {(c.sha256, c.page) for c in result.answer.citations} if result.answer else set()


def _has_gold_page(result: Result, pages: set[Place]) -> bool | None:
    return bool(pages & {*result.gold_pages}) if result.gold_pages and pages else None


def _model_calls(result: Result) -> int:
    return sum(attempt.usage.calls for attempt in result.answer.attempts) if result.answer else 0


def _if(applies: bool, outcome: bool) -> bool | None:
    return outcome if applies else None


#: Every rate, by its name in summary.json. An ungraded answer is never counted in our favour.
RATES: dict[str, Test] = {
    "accuracy": lambda r: r.grade.correct,
    "accuracy_graded": lambda r: _if(r.grade.verdict != "ungraded", r.grade.correct),
    "ungraded": lambda r: r.grade.verdict == "ungraded",
    "first_attempt_accuracy": lambda r: r.first_grade.correct,
    "lazarus_rate": lambda r: _if(r.first_grade.wrong, r.grade.correct),
    "lazarus_rate_retried": lambda r: _if(r.first_grade.wrong and r.retried, r.grade.correct),
    "harm_rate": lambda r: _if(r.first_grade.correct, not r.grade.correct),
    "retried": lambda r: r.retried,
    "answered": lambda r: r.answered,
    "verified": lambda r: r.status == "verified",
    "right_when_verified": lambda r: _if(r.status == "verified", r.grade.correct),
    "verified_when_right": lambda r: _if(r.answered and r.grade.correct, r.status == "verified"),
    "wrong_when_verified": lambda r: _if(r.status == "verified", r.grade.wrong),
    "numeric_match": lambda r: r.numeric_match,
    "execution_accuracy": lambda r: _if(r.program_match is not None, r.grade.correct),
    "program_accuracy": lambda r: r.program_match,
    "page_recall_first": lambda r: _has_gold_page(r, searched_pages(r, 1)),
    "page_recall": lambda r: _has_gold_page(r, searched_pages(r)),
    "cites_gold_page": lambda r: _if(
        r.answered and bool(r.gold_pages), bool(_has_gold_page(r, _cited_pages(r)))
    ),
}

MEANS: dict[str, Callable[[Result], float | None]] = {
    "w_corr": lambda r: _W_CORR.get(r.grade.verdict),
    "semantic_similarity": lambda r: r.similarity,
    "model_calls": lambda r: _model_calls(r) or None,
    "llm_judge_score": lambda r: _JUDGE_SCORE.get(r.model_grade.verdict) if r.model_grade else None,
}


class Path(Frozen):
    """How many questions went one way through the loop. Each end is right, wrong or ungraded."""

    first: str
    retried: bool
    final: str
    count: int


class Point(Frozen):
    """What is left if only answers at least this sure are given."""

    status: str
    score: float
    coverage: Rate
    #: The share of them that is not known to be right.
    risk: Rate


class Latency(Frozen):
    """Seconds for each question, grading apart."""

    median: float
    p95: float
    mean: float


class PromptSize(Frozen):
    """Tokens in a model's first attempt, at the median."""

    #: Beyond the prefix that the server says it had cached.
    read: float
    written: float


def rate_of(test: Test, results: Iterable[Result]) -> Rate:
    cases = [(flag, r.group) for r in results if (flag := test(r)) is not None]
    return rate([flag for flag, _ in cases], [group for _, group in cases])


def rates(results: Sequence[Result]) -> dict[str, Rate]:
    return {name: rate_of(test, results) for name, test in RATES.items()}


def means(results: Sequence[Result]) -> dict[str, Estimate]:
    def mean_of(measure: Callable[[Result], float | None]) -> Estimate:
        cases = [(value, r.group) for r in results if (value := measure(r)) is not None]
        return mean([value for value, _ in cases], [group for _, group in cases])

    return {name: mean_of(measure) for name, measure in MEANS.items()}


def by_kind(results: Iterable[Result]) -> dict[str, list[Result]]:
    kinds = defaultdict(list)
    for result in results:
        kinds[result.kind].append(result)
    return dict(sorted(kinds.items()))


def flow(results: Iterable[Result]) -> list[Path]:
    counts = Counter((r.first_grade.outcome, r.retried, r.grade.outcome) for r in results)
    return [
        Path(first=first, retried=retried, final=final, count=count)
        for (first, retried, final), count in sorted(counts.items())
    ]


def risk_coverage(results: Sequence[Result]) -> list[Point]:
    """From the surest answers to all of them: verified before unverified, then by score."""

    def sureness(result: Result) -> tuple[bool, float]:
        score = round(result.answer.score, 2) if result.answer else 0.0
        return result.status == "verified", score

    def point(level: tuple[bool, float]) -> Point:
        def given(result: Result) -> bool:
            return result.answered and sureness(result) >= level

        return Point(
            status="verified" if level[0] else "unverified",
            score=level[1],
            coverage=rate_of(given, results),
            risk=rate_of(lambda r: _if(given(r), not r.grade.correct), results),
        )

    levels = {sureness(result) for result in results if result.answered}
    return [point(level) for level in sorted(levels, reverse=True)]


def failures(results: Iterable[Result]) -> dict[str, list[str]]:
    """The ids of the answers that are not right, by class, the largest first."""
    classes = defaultdict(list)
    for result in results:
        if fault := result.grade.fault:
            cause = result.answer and result.answer.abstention
            classes[f"{fault}: {cause}" if cause else fault].append(result.id)
    return dict(sorted(classes.items(), key=lambda entry: (-len(entry[1]), entry[0])))


def gain_over_first_attempt(results: Sequence[Result]) -> RateChange:
    """Accuracy less that of one pass with no judge, question by question."""
    first, final = [r.first_grade.correct for r in results], [r.grade.correct for r in results]
    return paired_difference(first, final, [r.group for r in results])


def first_attempt_tokens(results: Iterable[Result]) -> PromptSize | None:
    firsts = (result.answer.attempts[0].usage for result in results if result.answer)
    if not (spent := [usage for usage in firsts if usage.calls]):
        return None
    return PromptSize(
        read=statistics.median(usage.prompt_tokens - usage.cached_tokens for usage in spent),
        written=statistics.median(usage.completion_tokens for usage in spent),
    )


def latency(results: Iterable[Result]) -> Latency | None:
    seconds = sorted(result.seconds for result in results if result.answer)
    if not seconds:
        return None
    p95 = seconds[-(-len(seconds) * 95 // 100) - 1]
    return Latency(median=statistics.median(seconds), p95=p95, mean=statistics.fmean(seconds))
