"""One question's state. The agents keep none of their own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lazarus.agents.briefing.sheet import EvidenceSheet
from lazarus.analyst.solution import Refusal, Solution
from lazarus.logs.trail import Recorder
from lazarus.models.llm import Budget
from lazarus.question.request import Request, read_request
from lazarus.settings import Settings
from lazarus.skills.memory import Experience
from lazarus.skills.skill import Skill
from lazarus.store.view import CorpusView
from lazarus.values.answer import Finding, PromptName, Proposal

#: Some pages, as (sha256, page); None for all of them.
Pages = frozenset[tuple[str, int]] | None


@dataclass(frozen=True)
class Rung:
    """How hard one attempt tries."""

    number: int
    k: int
    prompt: PromptName
    threshold: float
    segments: bool = False


def ladder(settings: Settings) -> list[Rung]:
    """A rung for each attempt. Where a setting's list runs out, its last value repeats."""
    return [
        Rung(
            number=index + 1,
            k=settings.ks[: index + 1][-1],
            prompt=settings.prompts[: index + 1][-1],
            threshold=settings.thresholds[: index + 1][-1],
            segments=settings.segments and 0 < index == settings.retries,
        )
        for index in range(settings.retries + 1)
    ]


@dataclass(frozen=True)
class Guidance:
    """What has been learned that bears on a question. It shapes prompts, and is never evidence."""

    skills: tuple[Skill, ...] = ()
    experience: tuple[Experience, ...] = ()
    effort: str | None = None


class FailedAttempt(NamedTuple):
    proposal: Proposal
    findings: tuple[Finding, ...]


@dataclass
class Inquiry:
    #: Empty where a text is checked only for its truth.
    question: str
    corpus: CorpusView
    recorder: Recorder
    budget: Budget
    read: Callable[[str, CorpusView], Request] = read_request
    guidance: Guidance = field(default_factory=Guidance)
    #: The attempts so far, which steer the next.
    failures: list[FailedAttempt] = field(default_factory=list)
    sheet: EvidenceSheet = field(default_factory=EvidenceSheet)
    #: What the analyst made of the question, by the pages that it was held to; None for all.
    solved: dict[Pages, Solution | Refusal | None] = field(default_factory=dict)
    #: Whether a model's review found that the analyst's figure is not the one asked for.
    is_misread: bool = False
    notes: list[str] = field(default_factory=list)
    #: Told how many parts of a text are judged, and of how many.
    progress: Callable[[int, int], None] | None = None

    @cached_property
    def request(self) -> Request:
        """The question, read once for all the agents."""
        return self.read(self.question, self.corpus)

    @property
    def findings(self) -> list[Finding]:
        return [finding for failure in self.failures for finding in failure.findings]

    def note(self, text: str) -> None:
        """Tell the reader something about how the answer was made, once."""
        if text not in self.notes:
            self.notes.append(text)
