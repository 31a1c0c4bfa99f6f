"""summary.json: the figures of a run, and all that a reader needs to judge them."""

from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from lazarus.eval import metrics
from lazarus.eval.experiment import Bench
from lazarus.eval.intervals import Estimate, Rate, RateChange
from lazarus.eval.results import Result
from lazarus.values.answer import Usage
from lazarus.values.base import Frozen

ORACLE = (
    "ORACLE RUN: the gold answer decided when to retry. No deployed system can do that, so these "
    "figures overstate what a user would get."
)
DRAFT_REPAIR = (
    "DRAFT REPAIR: the first attempts are recorded answers from elsewhere. The share repaired is "
    "not comparable with the published Lazarus rate of 36.4%."
)
_TITLES = {"financebench": "FinanceBench", "finqa": "FinQA", "tatqa": "TAT-QA"}
_BY_TYPE = ("accuracy", "ungraded", "lazarus_rate", "harm_rate", "wrong_when_verified")


class Setup(Frozen):
    """How a run was made."""

    dataset: str
    data: str
    #: The language model in use, if any.
    model: str | None
    oracle: bool
    drafts: str | None
    #: What must be said wherever a figure of the run is shown.
    stamps: tuple[str, ...]
    notes: tuple[str, ...]
    limit: int | None
    stratify: bool
    seed: int
    #: How many were searchable, and how many of those had vectors.
    filings: int
    filings_with_vectors: int
    #: Questions that were not asked, each with the filings that it lacks.
    missing_questions: int
    missing: dict[str, tuple[str, ...]]
    version: str
    snapshot: str
    settings_hash: str
    settings: dict[str, Any]

    @property
    def title(self) -> str:
        return _TITLES.get(self.dataset, self.data)


class Headline(Frozen):
    #: Those that were asked.
    questions: int
    accuracy: float | None
    lazarus_rate: float | None
    #: "Lazarus rate", or "Draft repair".
    lazarus_rate_label: str
    harm_rate: float | None


class Summary(Setup, Headline):
    rates: dict[str, Rate]
    means: dict[str, Estimate]
    gain_over_first_attempt: RateChange
    first_attempt_tokens: metrics.PromptSize | None
    by_type: dict[str, dict[str, Rate]]
    verdicts: dict[str, int]
    flow: list[metrics.Path]
    risk_coverage: list[metrics.Point]
    failures: dict[str, list[str]]
    #: Questions that met an error, which running again retries.
    errors: dict[str, str]
    #: Attempts by who made them, and what the answers said of themselves, such as a fallback.
    reasoners: dict[str, int]
    answer_notes: dict[str, int]
    seconds: metrics.Latency | None
    usage: Usage
    grading_usage: Usage


def describe(bench: Bench, notes: Sequence[str] = ()) -> Setup:
    plan, settings, corpus = bench.plan, bench.engine.settings, bench.engine.corpus()
    missing = {item.id: item.missing for item in bench.items if item.missing}
    stamps = {ORACLE: plan.oracle, DRAFT_REPAIR: plan.drafts}
    return Setup(
        dataset=plan.dataset,
        data=plan.data.resolve().name,
        model=None if settings.reasoner == "builtin" else settings.llm_model,
        oracle=plan.oracle,
        drafts=plan.drafts.name if plan.drafts else None,
        stamps=tuple(stamp for stamp, applies in stamps.items() if applies),
        notes=(*bench.notes, *notes),
        limit=plan.limit,
        stratify=plan.stratify,
        seed=plan.seed,
        filings=len(corpus.indexed()),
        filings_with_vectors=len(corpus.embedded()),
        missing_questions=len(missing),
        missing=missing,
        version=version("lazarus-rag"),
        snapshot=bench.engine.snapshot.id,
        settings_hash=settings.hash,
        settings=settings.answering(),
    )


def summarise(results: Sequence[Result], setup: Setup) -> Summary:
    asked = [result for result in results if not result.missing]
    answers = [result.answer for result in asked if result.answer]
    rates = metrics.rates(asked)
    return Summary(
        **dict(setup),
        questions=len(asked),
        accuracy=rates["accuracy"].value,
        lazarus_rate=rates["lazarus_rate"].value,
        lazarus_rate_label="Draft repair" if setup.drafts else "Lazarus rate",
        harm_rate=rates["harm_rate"].value,
        rates=rates,
        means=metrics.means(asked),
        gain_over_first_attempt=metrics.gain_over_first_attempt(asked),
        first_attempt_tokens=metrics.first_attempt_tokens(asked),
        by_type={
            kind: {name: metrics.rate_of(metrics.RATES[name], part) for name in _BY_TYPE}
            for kind, part in metrics.by_kind(asked).items()
        },
        verdicts=Counter(result.grade.verdict for result in asked),
        flow=metrics.flow(asked),
        risk_coverage=metrics.risk_coverage(asked),
        failures=metrics.failures(asked),
        errors={result.id: result.error for result in asked if result.error},
        reasoners=Counter(attempt.reasoner for answer in answers for attempt in answer.attempts),
        answer_notes=Counter(note for answer in answers for note in answer.notes),
        seconds=metrics.latency(asked),
        usage=sum((answer.usage for answer in answers), Usage()),
        grading_usage=sum((result.grading_usage for result in asked), Usage()),
    )
