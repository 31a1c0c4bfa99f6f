"""The vocabulary of the field: concepts, formulas, conventions and the words of a question."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from lazarus.errors import InputError
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Assessment, Formula, Industry, names_in
from lazarus.text.vocabulary import read_toml
from lazarus.text.words import Key, PhraseIndex, phrase_key, spellings, split_words

Measure = Concept | Formula
_KEYED = ("concepts", "formulas", "assessments")
#: Roles that users' catalogues and stored skills may name, though the built-in ones do not.
_RENAMED_ROLES = {"persona": "filler", "meta": "filler", "caveat": "filler"}
_UNUSED_ROLES = {"neutral", "benign", "not_as_reported", "naming", "capitalized", "measurable"}
#: Words whose order and presence do not change which measure a phrase names.
_GLUE = frozenset({"of", "from", "by", "in", "the", "for", "on", "its", "total", "and"})


class Convention(BaseModel):
    """A choice on which careful people differ."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    description: str
    options: tuple[str, ...]
    choice: str

    @model_validator(mode="after")
    def _is_an_option(self) -> Self:
        if self.choice not in self.options:
            raise ValueError(f"the choice must be one of {', '.join(self.options)}")
        return self


@dataclass(frozen=True, slots=True)
class Mention:
    """A concept or a formula, where a text names it."""

    span: tuple[int, int]
    measure: Measure
    #: The concept itself, or all that the formula is made from.
    concepts: tuple[Concept, ...]


class Catalogue(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    concepts: dict[str, Concept]
    formulas: dict[str, Formula]
    assessments: dict[str, Assessment] = {}
    conventions: dict[str, Convention] = {}
    industries: dict[str, Industry] = {}
    #: The words of a question's arithmetic, timing and form, by their role.
    phrases: dict[str, tuple[str, ...]] = {}
    #: An asker's phrase, and the words to read in its place.
    aliases: dict[str, str] = {}
    #: Groups of words that filers use for one thing.
    synonyms: tuple[tuple[str, ...], ...] = ()

    def measure(self, key: str) -> Measure:
        return self.concepts.get(key) or self.formulas[key]

    def named(self, phrase: str) -> Measure | None:
        """The concept or formula that the whole of a phrase names."""
        return self.index.get(phrase_key(phrase))

    def mentioned(self, text: str) -> tuple[Mention, ...]:
        """The concepts and formulas that a text names, in order, by the longest phrase."""
        words = split_words(text)
        keys = [word.key for word in words]
        found, at = [], 0
        while at < len(keys):
            end, measure = self.index.longest(keys, at) or (at + 1, None)
            if measure:
                span = words[at].start, words[end - 1].end
                found.append(Mention(span, measure, self.expand(measure)))
            at = end
        return tuple(found)

    def expand(self, measure: Measure) -> tuple[Concept, ...]:
        """The concepts that a formula is made from; for a concept, itself."""
        if isinstance(measure, Concept):
            return (measure,)
        parts = (self.measure(name) for name in names_in(measure.expression))
        return tuple({c.key: c for part in parts for c in self.expand(part)}.values())

    def choice(self, convention: str) -> str:
        return self.conventions[convention].choice

    @cached_property
    def index(self) -> PhraseIndex[Measure]:
        index: PhraseIndex[Measure] = PhraseIndex()
        measures: list[Measure] = [*self.concepts.values(), *self.formulas.values()]
        for measure in measures:
            for phrase in measure.phrases():
                index.add(phrase_key(phrase), measure)
        for phrase, meaning in self.aliases.items():
            if target := index.get(phrase_key(meaning)):
                index.add(phrase_key(phrase), target)
        return index

    @cached_property
    def role_index(self) -> PhraseIndex[tuple[str, Assessment | None]]:
        """Each phrase that has a role in a question, with the assessment if it names one."""
        index: PhraseIndex[tuple[str, Assessment | None]] = PhraseIndex()
        for phrase in (phrase for group in self.synonyms for phrase in group if " " in phrase):
            index.add(phrase_key(phrase), ("term", None))
        for role, templates in self.phrases.items():
            for phrase in (phrase for template in templates for phrase in spellings(template)):
                if role not in _UNUSED_ROLES:
                    index.add(phrase_key(phrase), (_RENAMED_ROLES.get(role, role), None))
        for assessment in self.assessments.values():
            for phrase in assessment.phrases():
                index.add(phrase_key(phrase), ("assessment", assessment))
        return index

    @cached_property
    def alias_index(self) -> PhraseIndex[Key]:
        index: PhraseIndex[Key] = PhraseIndex()
        for template, meaning in self.aliases.items():
            for phrase in spellings(template):
                index.add(phrase_key(phrase), phrase_key(meaning))
        return index

    @cached_property
    def vocabulary(self) -> dict[str, None]:
        """Every word that it knows, those of lines and formulas first."""
        synonyms = {key for group in self.synonyms for word in group for key in phrase_key(word)}
        others = self.role_index.vocabulary() | synonyms
        return dict.fromkeys((*sorted(self.index.vocabulary()), *sorted(others)))

    def in_any_order(self, keys: Iterable[str]) -> Measure | None:
        """The one measure that these words name in some order, as "EPS, diluted" does."""
        return self._bags.get(frozenset(keys) - _GLUE)

    @cached_property
    def _bags(self) -> dict[frozenset[str], Measure | None]:
        bags: dict[frozenset[str], Measure | None] = {}
        for key, measure in self.index.items():
            bag = frozenset(key) - _GLUE
            if any(key.count(word) > 1 for word in bag):
                continue  # "cash and restricted cash" is not "cash, restricted"
            # "Debt to equity" is not "equity to debt", and a bag that names two things names none.
            clear = bags.get(bag, measure) is measure and "to" not in bag
            bags[bag] = measure if clear else None
        return bags


@cache
def built_in_catalogue() -> Catalogue:
    return load_catalogue()


def load_catalogue(extra: Iterable[Mapping[str, Any]] = ()) -> Catalogue:
    """The built-in catalogue with each extra laid over it, or `InputError` naming the fault.

    An extra has the shape of the built-in files. Its lists add to those already there, and its
    other values replace.
    """
    merged: dict[str, Any] = {}
    for table in _built_in():
        merged = _merge(merged, table)
    roles = {*merged["phrases"], *_RENAMED_ROLES, *_UNUSED_ROLES}
    for added in extra:
        merged = _merge(merged, added)
    try:
        catalogue = Catalogue(**{name: _keyed(name, table) for name, table in merged.items()})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise InputError(f"Bad catalogue entry. {'; '.join(faults)}") from None
    if unknown := set(catalogue.phrases) - roles:
        raise InputError(f"Bad catalogue entry. phrases.{min(unknown)}: there is no such role")
    _check_references(catalogue)
    return catalogue


def catalogue_at(path: Path | None, extra: Iterable[Mapping[str, Any]] = ()) -> Catalogue:
    """With a user's file, if there is one, laid over it ahead of each extra."""
    return load_catalogue([*([read_extension(path)] if path else []), *extra])


def read_extension(path: Path) -> dict[str, Any]:
    """A user's catalogue file, ready for `load_catalogue`."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the catalogue {path} as UTF-8 TOML: {error}") from error


def _built_in() -> Iterator[dict[str, Any]]:
    for file in sorted((files(__package__) / "data").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield read_toml(__package__, f"data/{file.name}")


def _merge(base: Any, added: Any) -> Any:
    if isinstance(base, Mapping) and isinstance(added, Mapping):
        return {**base, **{key: _merge(base.get(key), value) for key, value in added.items()}}
    if isinstance(base, list | tuple) and isinstance(added, list | tuple):
        return [*base, *added]
    return added


def _keyed(section: str, table: Any) -> Any:
    """Give each entry its key, and a name made from the key if it has none."""
    if section not in _KEYED or not isinstance(table, Mapping):
        return table
    return {
        key: {"name": key.replace("_", " "), **entry, "key": key}
        if isinstance(entry, Mapping)
        else entry
        for key, entry in table.items()
    }


def _check_references(catalogue: Catalogue) -> None:
    uses = {
        key: [name for text in (f.expression, *f.variants.values()) for name in names_in(text)]
        for key, f in catalogue.formulas.items()
    }
    others = {
        key: [name for text in (*concept.identities, *concept.fallbacks) for name in names_in(text)]
        for key, concept in catalogue.concepts.items()
    } | {key: [rule.measure for rule in a.rules] for key, a in catalogue.assessments.items()}
    others |= {key: [*kind.prints, *kind.lacks] for key, kind in catalogue.industries.items()}
    for key, names in (uses | others).items():
        for name in names:
            if name not in catalogue.concepts and name not in catalogue.formulas:
                raise InputError(f"Bad catalogue entry. {key}: {name} is no concept or formula")
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        raise InputError(f"Bad catalogue entry. {error.args[1][0]} is defined by itself") from None
