"""All that has been learned, frozen under an id."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import ConfigDict

from lazarus.errors import NotFoundError
from lazarus.skills.memory import Memory
from lazarus.skills.skill import Skill
from lazarus.values.base import Frozen


class Snapshot(Frozen):
    model_config = ConfigDict(frozen=True, extra="forbid")

    skills: tuple[Skill, ...] = ()
    memory: Memory = Memory()
    effort: Literal["low", "medium", "high"] | None = None

    @cached_property
    def id(self) -> str:
        """A hash of the content. Defaults are left out, so a field added later changes no id."""
        content = self.model_dump_json(exclude_defaults=True)
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    def applying_to(self, question: str) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.applies_to(question))

    def skill(self, name: str) -> Skill:
        for skill in self.skills:
            if skill.name == name:
                return skill
        raise NotFoundError(f"Snapshot {self.id} has no skill named {name!r}.")

    def changed(self, **changes: object) -> "Snapshot":
        return Snapshot(**{name: getattr(self, name) for name in Snapshot.model_fields} | changes)

    def with_skills(self, skills: Iterable[Skill]) -> "Snapshot":
        """Add skills. One with a name already here supersedes it, as its next version."""
        held = {skill.name: skill for skill in self.skills}
        for skill in skills:
            version = held[skill.name].version + 1 if skill.name in held else skill.version
            held[skill.name] = skill.model_copy(update={"version": version})
        return self.changed(skills=tuple(held.values()))

    def without(self, name: str) -> "Snapshot":
        retired = self.skill(name)
        return self.changed(skills=tuple(skill for skill in self.skills if skill is not retired))
