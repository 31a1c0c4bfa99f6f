"""A line that filings report, whatever each filer calls it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from lazarus.text.words import label_key, spellings


class CatalogueEntry(BaseModel):
    """What concepts and formulas share. Phrases may hold choices: "{net|} {sales|revenue}"."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    #: As an answer calls it.
    name: str
    #: What people call it.
    aliases: tuple[str, ...] = ()
    unit: str = "usd"
    #: Which way is an improvement.
    better: Literal["higher", "lower"] = "higher"

    def __hash__(self) -> int:
        return hash((self.key, self.name))

    def phrases(self) -> Iterator[str]:
        """Every phrase that names it in a question."""
        for template in (self.name, *self.aliases):
            yield from spellings(template)


class Concept(CatalogueEntry):
    #: Where it is printed; None for a figure from the notes or the narrative.
    statement: (
        Literal["income", "balance", "cash_flow", "comprehensive_income", "equity"] | None
    ) = None
    #: Row labels, best first. They name it in a question too.
    labels: tuple[str, ...] = ()
    #: Regular expressions for further rows, over "heading > label" in lower case and singular.
    rows: tuple[str, ...] = ()
    #: Rows that match this are never the concept.
    unless: str = ""
    #: Rows that add up to it, where a filer prints no one line.
    parts: tuple[str, ...] = ()
    #: Expressions over concepts that equal it by definition.
    identities: tuple[str, ...] = ()
    #: Other ways to work it out, best first. A figure from one of these is never verified.
    fallbacks: tuple[str, ...] = ()
    #: "spending" is positive however it is printed. "expense" is positive unless it is a credit.
    sign: Literal["printed", "spending", "expense"] = "printed"
    #: Further XBRL names for it, besides its key.
    tags: tuple[str, ...] = ()
    #: The concept that it may replace in a formula, when the asker says to use it.
    instead_of: str = ""
    #: Whether it has a current and a long-term part, of which a statement may show only one.
    both_terms: bool = False
    #: Whether it is a rate of growth itself, as comparable sales are.
    growth: bool = False
    #: Whether another statement may print it too, and be the one that the asker names.
    either_statement: bool = False

    @field_validator("rows", "parts", "unless")
    @classmethod
    def _compiles(cls, value: str | tuple[str, ...]) -> str | tuple[str, ...]:
        try:
            for pattern in [value] if isinstance(value, str) else value:
                if "(" in pattern or "[" in pattern:
                    re.compile(pattern)
        except re.error as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return value

    def phrases(self) -> Iterator[str]:
        yield from super().phrases()
        yield from self.printed_labels

    @cached_property
    def printed_labels(self) -> tuple[str, ...]:
        """`labels` with their choices spelt out."""
        return tuple(label for template in self.labels for label in spellings(template))

    def rank(self, label: str, parents: Sequence[str] = ()) -> int | None:
        """How well a row fits, 0 being best, or None. Both come from `label_key`."""
        path = " > ".join([*parents, label])
        found = self._ranks.get(label)
        if found is None:
            fitting = (i for i, row in enumerate(self.rows) if _ends(row, path))
            found = next((len(self.labels) + i for i in fitting), None)
        return None if found is None or self.rules_out(label, parents) else found

    def has_label(self, label: str) -> bool:
        """Whether it is one of `labels` itself, and does not merely fit a pattern."""
        return label in self._ranks

    def has_part(self, label: str, parents: Sequence[str] = ()) -> bool:
        path = " > ".join([*parents, label])
        return any(_ends(part, path) for part in self.parts) and not self.rules_out(label, parents)

    def rules_out(self, label: str, parents: Sequence[str] = ()) -> bool:
        return bool(self.unless and re.search(self.unless, " > ".join([*parents, label])))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        ranked = reversed(list(enumerate(self.labels)))
        return {label_key(label): i for i, template in ranked for label in spellings(template)}


def _ends(pattern: str, path: str) -> bool:
    """Whether the pattern matches the whole label, with as many headings as it cares to name."""
    return re.search(f"(?:^|> )(?:{pattern})$", path) is not None
