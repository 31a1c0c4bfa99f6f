"""Drafting skills for the built-in analyst, from the tuning cases alone."""

from collections.abc import Sequence
from typing import Any

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.eval.grader import grade_text
from lazarus.eval.items import Item
from lazarus.improve.candidates import LEAST_SUPPORT, Candidate, candidates, phrases_of
from lazarus.improve.diagnosis import Diagnosis
from lazarus.improve.splits import subject
from lazarus.skills.skill import Skill, has_any
from lazarus.skills.snapshot import Snapshot
from lazarus.values.search import Filters

_MOST_SKILLS = 8
_MOST_PHRASES = 4
_MOST_GUARDS = 3


class BuiltinDrafter:
    """Tries each candidate on the analyst alone, which is quick. The gate runs the whole loop."""

    def __init__(self, engine: Engine, tune: Sequence[Item]) -> None:
        self._engine = engine
        self._tune = [item for item in tune if item.gold.figures and not item.missing]
        self._catalogue = engine.wiring.analyst().catalogue
        self._known: dict[str, bool] = {}

    def drafts(self, cases: Sequence[Diagnosis], base: Snapshot) -> list[dict[str, Any]]:
        """A patch for each skill, so that one which the gate refuses takes no other with it."""
        ids = {case.id for case in cases}
        targeted = [item for item in self._tune if item.id in ids]
        skills: list[Skill] = []
        for candidate in candidates(cases, self._catalogue):
            if len(skills) == _MOST_SKILLS or any(s.name == candidate.name for s in skills):
                continue
            if skill := self._fit(candidate, cases[0].failure, targeted, base.with_skills(skills)):
                skills.append(skill)
        return [{"skills": [skill.model_dump(exclude_defaults=True)]} for skill in skills]

    def _fit(
        self, candidate: Candidate, failure: str, targeted: Sequence[Item], base: Snapshot
    ) -> Skill | None:
        """The candidate as a skill that reaches what it mends, and not what it breaks."""
        if not self._changed(candidate, targeted, base, to=True):
            return None
        mended = self._changed(candidate, self._tune, base, to=True)
        broken = self._changed(candidate, self._tune, base, to=False)
        # If it breaks as many as it mends, a trigger that parts them was only found by luck.
        if len(broken) >= len(mended):
            return None
        when = (candidate.phrase,) if candidate.phrase else self._triggers(mended, broken)
        mended = [question for question in mended if has_any(question, when)]
        excluded = self._exclusions([q for q in broken if has_any(q, when)], mended)
        # Questions on one excerpt share its wording, so they count as one.
        support = {subject(item) for item in self._tune if item.question in mended}
        if len(support) < LEAST_SUPPORT or excluded is None:
            return None
        return Skill(
            name=candidate.name,
            failure=failure,
            summary=candidate.summary,
            stage=candidate.stage,
            when=when,
            excluded=excluded,
            guards=tuple(broken[:_MOST_GUARDS]),
            catalogue=candidate.catalogue,
        )

    def _changed(
        self, candidate: Candidate, items: Sequence[Item], base: Snapshot, *, to: bool
    ) -> list[str]:
        """The questions that the candidate turns right, or turns wrong."""
        changed = []
        for item in items:
            if not candidate.phrase or has_any(item.question, [candidate.phrase]):
                held = [s.catalogue for s in base.applying_to(item.question) if s.catalogue]
                if (
                    self._is_right(item, held)
                    != to
                    == self._is_right(item, [*held, candidate.catalogue])
                ):
                    changed.append(item.question)
        return changed

    def _is_right(self, item: Item, entries: list[dict[str, Any]]) -> bool:
        key = repr((item.id, entries))
        if key not in self._known:
            corpus = self._engine.corpus(filters=Filters(sha256=item.sha256))
            try:
                outcome = self._engine.wiring.analyst(entries).solve(item.question, corpus)
            except InputError:  # the entry does not fit the catalogue
                outcome = None
            said = outcome and outcome.proposal
            self._known[key] = bool(
                said and said.value and grade_text(item, said.text, said.value).correct
            )
        return self._known[key]

    def _triggers(self, mended: Sequence[str], broken: Sequence[str]) -> tuple[str, ...]:
        """A few phrases that each mark several mended questions, and few broken ones."""
        chosen: list[str] = []
        while len(chosen) < _MOST_PHRASES:
            left = [question for question in mended if not has_any(question, chosen)]
            phrases = sorted(
                {p for question in left for p in phrases_of(question, self._catalogue)}
            )
            worth = {p: _count(left, p) - 2 * _count(broken, p) for p in phrases}
            best = max(worth, key=lambda p: (worth[p], -len(p.split())), default=None)
            if best is None or worth[best] < (1 if chosen else LEAST_SUPPORT):
                break
            chosen.append(best)
        return tuple(chosen)

    def _exclusions(self, broken: Sequence[str], mended: Sequence[str]) -> tuple[str, ...] | None:
        """Phrases that keep it off the broken questions; None if it would take a list of cases."""
        chosen: list[str] = []
        while left := [question for question in broken if not has_any(question, chosen)]:
            phrases = sorted(
                p for p in phrases_of(left[0], self._catalogue) if not _count(mended, p)
            )
            if not phrases or len(chosen) == len(mended) // LEAST_SUPPORT:
                return None
            chosen.append(max(phrases, key=lambda p: (_count(left, p), -len(p.split()))))
        return tuple(chosen)


def _count(questions: Sequence[str], phrase: str) -> int:
    return sum(has_any(question, [phrase]) for question in questions)
