"""Catalogue entries that might mend a class of the built-in analyst's mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lazarus.finance.catalogue import Catalogue
from lazarus.improve.diagnosis import Diagnosis
from lazarus.skills.skill import Stage, words_of
from lazarus.text.function_words import FUNCTION_WORDS
from lazarus.text.words import spellings

#: One case can be fitted by anything, so a lesson needs at least this many.
LEAST_SUPPORT = 2
_LONGEST_PHRASE = 4
_MOST_PHRASINGS = 80


@dataclass(frozen=True)
class Candidate:
    name: str
    summary: str
    stage: Stage
    catalogue: dict[str, Any]
    #: The phrase that it gives a meaning to; "" for a convention, whose trigger is yet to find.
    phrase: str = ""


def candidates(cases: Sequence[Diagnosis], catalogue: Catalogue) -> Iterator[Candidate]:
    yield from _conventions(catalogue)
    # A phrase that keeps company with one derivation may be a name for it.
    meanings = Counter(
        (phrase, kind, meaning)
        for case in cases
        for phrase in phrases_of(case.question, catalogue)
        for kind, meaning in (("role", case.operation), *(("alias", w) for w in case.wordings))
        if meaning and meaning != phrase and (kind == "alias" or meaning in catalogue.phrases)
    )
    frequent = [key for key, count in meanings.items() if count >= LEAST_SUPPORT]
    frequent.sort(key=lambda key: (-meanings[key], -len(key[0].split()), key))
    for phrase, kind, meaning in frequent[:_MOST_PHRASINGS]:
        entry = (
            {"phrases": {meaning: [phrase]}} if kind == "role" else {"aliases": {phrase: meaning}}
        )
        name = "read." + "-".join(phrase.replace("%", "percent").split())[:70]
        yield Candidate(name, f'Read "{phrase}" as "{meaning}".', "decomposition", entry, phrase)


def phrases_of(question: str, catalogue: Catalogue) -> set[str]:
    """Its runs of words that hold no number, and neither start nor end with a filler."""
    words, fillers = words_of(question), _fillers(tuple(catalogue.phrases["filler"]))
    runs = (
        words[start : start + length]
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(words) - length + 1)
    )
    return {
        " ".join(run)
        for run in runs
        if not {run[0], run[-1]} & fillers
        and all(word == "%" or (word.isascii() and word.isalpha()) for word in run)
    }


@cache
def _fillers(templates: tuple[str, ...]) -> frozenset[str]:
    spelt = (phrase for template in templates for phrase in spellings(template))
    return frozenset({*spelt, *FUNCTION_WORDS, "and", "or"})


def _conventions(catalogue: Catalogue) -> Iterator[Candidate]:
    for name, convention in catalogue.conventions.items():
        for option in convention.options:
            if option != convention.choice:
                yield Candidate(
                    f"convention.{name}.{option}",
                    f"{convention.description} Take it as: {option.replace('_', ' ')}.",
                    "synthesis",
                    {"conventions": {name: {"choice": option}}},
                )
