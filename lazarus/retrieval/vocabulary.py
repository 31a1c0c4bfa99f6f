"""The words of search, read from vocabulary.toml."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from lazarus.finance.words import Key, PhraseIndex, spellings
from lazarus.retrieval.terms import stem, stems
from lazarus.values.facts import Statement


@dataclass(frozen=True)
class Place:
    """A part of a filing that takes a subject up."""

    asked: re.Pattern[str]
    heading: re.Pattern[str]
    words: tuple[tuple[Key, ...], ...]
    #: Whether the subject comes first in that part.
    opening: bool


@dataclass(frozen=True)
class Vocabulary:
    filler: frozenset[str]
    arithmetic: frozenset[str]
    #: For "up" and for "down", the stems that say so.
    movement: dict[str, frozenset[str]]
    statements: PhraseIndex[Statement]
    synonyms: PhraseIndex[tuple[Key, ...]]
    places: tuple[Place, ...]
    cover: re.Pattern[str]


@cache
def vocabulary() -> Vocabulary:
    table = tomllib.loads((files(__package__) / "vocabulary.toml").read_text(encoding="utf-8"))
    statements: PhraseIndex[Statement] = PhraseIndex()
    for statement, templates in table["statements"].items():
        for key in _keys(templates):
            statements.add(key, statement)
    return Vocabulary(
        filler=_with_inflections(table["filler"]),
        arithmetic=frozenset(stems(table["arithmetic"])),
        movement={way: frozenset(stems(words)) for way, words in table["movement"].items()},
        statements=statements,
        synonyms=_synonyms(table["synonyms"]["groups"]),
        places=tuple(
            Place(
                re.compile(place["asked"], re.IGNORECASE),
                re.compile(place["heading"], re.IGNORECASE),
                tuple(_keys([template]) for template in place.get("words", ())),
                place.get("opening", False),
            )
            for place in table["places"]
        ),
        cover=re.compile(table["cover"]["asked"], re.IGNORECASE),
    )


def _with_inflections(listed: str) -> frozenset[str]:
    """Whole words, as stems would take too much: "account" is filler, "accounting" is not."""
    endings = ("", "s", "d", "ed")
    return frozenset(word + ending for word in listed.split() if stem(word) for ending in endings)


def _keys(templates: list[str]) -> tuple[Key, ...]:
    phrases = (phrase for template in templates for phrase in spellings(template))
    return tuple(dict.fromkeys(tuple(stems(phrase)) for phrase in phrases))


def _synonyms(groups: list[list[str]]) -> PhraseIndex[tuple[Key, ...]]:
    meanings: dict[Key, list[Key]] = defaultdict(list)
    for group in map(_keys, groups):
        for key in group:
            meanings[key] += group
    index: PhraseIndex[tuple[Key, ...]] = PhraseIndex()
    for key, others in meanings.items():
        index.add(key, tuple(dict.fromkeys(others)))
    return index
