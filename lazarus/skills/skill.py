"""A skill: a lesson from past mistakes, kept as data."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from lazarus.values.base import Frozen

Stage = Literal["decomposition", "synthesis"]


class Exemplar(Frozen):
    """A mistake and its correction, shown as a method and never as figures."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    situation: str
    wrong: str
    right: str


class Skill(Frozen):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_.-]{0,79}$")
    version: int = 1
    #: The class of mistake that it answers.
    failure: str
    summary: str
    #: Reading the question into steps, or putting the answer together.
    stage: Stage
    #: It applies to a question that has any of these phrases...
    when: tuple[str, ...] = ()
    #: ...and none of these.
    excluded: tuple[str, ...] = ()
    #: If there are any, it must also have one of these, which name a company.
    about: tuple[str, ...] = ()
    #: Questions that it must leave alone: the gate's negative controls.
    guards: tuple[str, ...] = ()
    #: For `builtin`: entries to lay over the catalogue.
    catalogue: dict[str, Any] = Field(default_factory=dict)
    #: For a model: an instruction, with an exemplar.
    rule: str = ""
    exemplar: Exemplar | None = None
    #: For a small model: the arithmetic, over a to d, that one kind of question takes.
    forms: tuple[Annotated[str, Field(pattern=r"^(?:[a-d]\b|avg|365|[-+*/(),]){1,40}$")], ...] = ()
    kind: str = ""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        lessons = sum(map(bool, (self.catalogue, self.rule, self.forms)))
        if lessons != 1 or bool(self.rule) != bool(self.exemplar):
            raise ValueError(
                "a skill has either catalogue entries, a rule and its exemplar, or forms"
            )
        if bool(self.forms) != bool(self.kind) or not (self.when or self.kind):
            raise ValueError("forms need a kind of question, and any other skill needs `when`")
        return self

    def applies_to(self, question: str) -> bool:
        is_about = not self.about or has_any(question, self.about)
        is_due = not self.when or has_any(question, self.when)
        return is_about and is_due and not has_any(question, self.excluded)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|%", text.lower())


def has_any(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has one of the phrases, as whole words in any case."""
    spaced = f" {' '.join(words_of(text))} "
    return any(f" {' '.join(words_of(phrase))} " in spaced for phrase in phrases)
