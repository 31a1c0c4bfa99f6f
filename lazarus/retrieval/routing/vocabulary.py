"""The words of search, read from vocabulary.toml."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from lazarus.text.stems import stem, stems
from lazarus.text.vocabulary import read_toml
from lazarus.text.words import Key, PhraseIndex, spellings
from lazarus.values.facts import Statement


@dataclass(frozen=True)
class Vocabulary:
    filler: frozenset[str]
    arithmetic: frozenset[str]
    light: frozenset[str]
    #: For "up" and for "down", the stems that say so.
    movement: dict[str, frozenset[str]]
    statements: PhraseIndex[Statement]
    synonyms: PhraseIndex[tuple[Key, ...]]


@cache
def vocabulary() -> Vocabulary:
    table = read_toml(__package__, "vocabulary.toml")
    statements: PhraseIndex[Statement] = PhraseIndex()
    for statement, templates in table["statements"].items():
        for key in phrase_keys(templates):
            statements.add(key, statement)
    return Vocabulary(
        filler=_with_inflections(table["filler"]),
        arithmetic=frozenset(stems(table["arithmetic"])),
        light=frozenset(stems(table["light"])),
        movement={way: frozenset(stems(words)) for way, words in table["movement"].items()},
        statements=statements,
        synonyms=_synonyms(table["synonyms"]["groups"]),
    )


def _with_inflections(listed: str) -> frozenset[str]:
    """Whole words, as stems would take too much: "account" is filler, "accounting" is not."""
    endings = ("", "s", "d", "ed")
    return frozenset(word + ending for word in listed.split() if stem(word) for ending in endings)


def phrase_keys(templates: list[str]) -> tuple[Key, ...]:
    phrases = (phrase for template in templates for phrase in spellings(template))
    return tuple(dict.fromkeys(tuple(stems(phrase)) for phrase in phrases))


def _synonyms(groups: list[list[str]]) -> PhraseIndex[tuple[Key, ...]]:
    meanings: dict[Key, list[Key]] = defaultdict(list)
    for group in map(phrase_keys, groups):
        for key in group:
            meanings[key] += group
    index: PhraseIndex[tuple[Key, ...]] = PhraseIndex()
    for key, others in meanings.items():
        index.add(key, tuple(dict.fromkeys(others)))
    return index
