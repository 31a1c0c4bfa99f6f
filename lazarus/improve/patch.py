"""A proposed change, and the bounds that it must keep to."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, ValidationError

from lazarus.errors import InputError
from lazarus.eval.items import Item
from lazarus.finance.catalogue import load_catalogue
from lazarus.skills.skill import Skill, has_any
from lazarus.skills.snapshot import Snapshot
from lazarus.values.base import Frozen

Effort = Literal["low", "medium", "high"]
EFFORT_BY_ROUND: tuple[Effort, ...] = ("low", "medium", "high")

_SECTIONS = {"aliases", "concepts", "formulas", "conventions", "phrases"}
#: Numbers that belong to a method, as days in a year do. Any other may be an answer.
_CONSTANTS = {"0", "1", "2", "3", "4", "12", "100", "360", "365"}


class Patch(Frozen):
    """The only two levers."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    skills: tuple[Skill, ...] = ()
    effort: Effort | None = None

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        return snapshot.with_skills(self.skills).changed(effort=self.effort or snapshot.effort)


def read_patch(
    draft: Mapping[str, Any], effort: Effort | None = None, cases: Iterable[Item] = ()
) -> Patch:
    """The draft as a patch, or `InputError` saying how it is out of bounds.

    `effort` is the one that this round may set, and `cases` those whose answers it must not hold.
    """
    try:
        patch = Patch.model_validate(draft)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    if patch.effort not in (None, effort):
        raise InputError(f"effort: this round may set {effort or 'none'}, not {patch.effort}")
    answers = [phrase for item in cases for phrase in item.gold.phrases]
    for skill in patch.skills:
        for breach in _breaches(skill, answers):
            raise InputError(f"{skill.name}: {breach}")
    load_catalogue(skill.catalogue for skill in patch.skills)
    return patch


def misfires(skills: Iterable[Skill]) -> Iterator[str]:
    for skill in skills:
        for control in filter(skill.applies_to, skill.guards):
            yield f"{skill.name} fires on a negative control: {control!r}"


def read_skill(path: Path) -> Skill:
    """A skill that a person wrote, if it is in bounds and leaves its own controls alone."""
    try:
        draft = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path} as JSON: {error}") from error
    skills = read_patch({"skills": [draft]}).skills
    for misfire in misfires(skills):
        raise InputError(misfire)
    return skills[0]


def _breaches(skill: Skill, answers: list[str]) -> Iterator[str]:
    for section in sorted(skill.catalogue.keys() - _SECTIONS):
        yield f"{section} is not an alias, a formula or a convention"
    phrases = skill.catalogue.get("phrases", {})
    if not isinstance(phrases, Mapping) or "filler" in phrases:
        yield "it would have words of a question ignored"
    says = json.dumps(
        skill.model_dump(include={"catalogue", "rule", "exemplar"}), ensure_ascii=False
    )
    for number in sorted(set(re.findall(r"\d+(?:[.,]\d+)*", says)) - _CONSTANTS):
        yield f"it holds the figure {number}"
    if skill.rule and has_any(says, (form for answer in answers for form in answer.split("|"))):
        yield "it holds the answer to one of its cases"
