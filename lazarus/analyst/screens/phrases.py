"""The phrases that a question asks to be looked for, and where a sentence has them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from lazarus.analyst.screens.vocabulary import FRAMING, NAMES
from lazarus.question.tokens import Token
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.stems import stems, terms
from lazarus.text.words import Key

Span = tuple[int, int]
_BETWEEN_PHRASES = (
    "function", "comma", "stop", "colon", "period", "form", "which", "latest", "filler", "and",
    "link",
)  # fmt: skip


@dataclass(frozen=True)
class Phrase:
    #: As it was typed.
    text: str
    #: Those with a capital are names, and are matched as spelt. Others are matched in any form.
    spellings: tuple[str, ...]
    #: The stems of other words for it.
    synonyms: tuple[Key, ...] = ()

    def find(self, sentence: str) -> Span | None:
        spelt = (_find(one, sentence) for one in self.spellings)
        others = (_find_stems(list(keys), sentence) for keys in self.synonyms)
        return next(filter(None, chain(spelt, others)), None)


@dataclass(frozen=True)
class SoughtWords:
    """For each side of an "or", the phrases that one sentence must all have."""

    choices: tuple[tuple[Phrase, ...], ...]

    def __str__(self) -> str:
        return " or ".join(", ".join(one.text for one in phrases) for phrases in self.choices)

    @property
    def search(self) -> tuple[str, ...]:
        """For the full-text index: the longest phrase of each choice is likely the rarest."""
        longest = (
            max(phrases, key=lambda one: (not one.synonyms, len(one.text)))
            for phrases in self.choices
        )
        return tuple(spelling for phrase in longest for spelling in phrase.spellings)

    def find(self, sentence: str) -> Span | None:
        found = ([phrase.find(sentence) for phrase in phrases] for phrases in self.choices)
        return next((spans[0] for spans in found if all(spans)), None)


def known_name(text: str) -> SoughtWords | None:
    """One of the vocabulary's names, in all of its spellings."""
    group = next((group for group in NAMES if stems(text) in map(stems, group)), None)
    return SoughtWords(((Phrase(text, tuple(group)),),)) if group else None


def read_wanted(
    tokens: Sequence[Token], question: str, *, apart: bool = False
) -> SoughtWords | None:
    """None where the tokens name nothing.

    With `apart`, each word that is no name may stand anywhere in a sentence, or a synonym may.
    """
    sides: list[list[Token]] = [[]]
    is_list = any(token.key == "or" for token in tokens)
    for token in tokens:
        if token.key == "or" or (is_list and token.role == "comma"):
            sides.append([])
        else:
            sides[-1].append(token)
    phrases = ([_phrase(run, question) for run in _runs(side)] for side in sides)
    choices = (
        tuple(p for one in some for p in (_words(one) if apart else [one])) for some in phrases
    )
    found = tuple(filter(None, choices))
    return SoughtWords(found) if found else None


def _runs(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in tokens:
        is_framing = set(stems(token.text)) <= FRAMING and not (run and token.is_name)
        if run and token.text == "&":
            continue
        if token.role not in _BETWEEN_PHRASES and not is_framing:
            run.append(token)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _phrase(run: Sequence[Token], question: str) -> Phrase:
    text = re.sub(r"['’]s$", "", question[run[0].start : run[-1].end])
    is_name = text.isupper() or (len(run) == 1 and run[0].role == "company")
    known = known_name(text)
    own = (text if is_name else text.lower(), *_hyphenated(text))
    return known.choices[0][0] if known else Phrase(text, own)


def _hyphenated(name: str) -> list[str]:
    """A filing may hyphenate a name that the asker runs together: "Big-Mart" for "Bigmart"."""
    cuts = range(3, len(name) - 2) if name.isalpha() and name.istitle() and len(name) < 13 else ()
    return [f"{name[:at]}-{name[at:].title()}" for at in cuts]


def _words(phrase: Phrase) -> list[Phrase]:
    words = [word for word in phrase.text.split() if stems(word)]
    if len(words) < 2 or phrase.spellings[1:] or all(word[0].isupper() for word in words):
        return [phrase]
    return [Phrase(word, (word,), _synonyms(word)) for word in words]


def _synonyms(word: str) -> tuple[Key, ...]:
    return vocabulary().synonyms.get(tuple(stems(word))) or ()


def _find(spelling: str, sentence: str) -> Span | None:
    if not spelling.islower():
        spelt = r"\W+".join(map(re.escape, re.findall(r"\w+", spelling)))
        # "AI" and "Target" are other words in lower case. "Silicon Valley Bank" never is.
        flags = re.IGNORECASE if len(spelling) > len("Nordstrom") else re.NOFLAG
        found = re.search(
            rf"\b(?:{spelt}|{re.escape(spelling.upper())})(?![a-z]{{2}})s?\b", sentence, flags
        )
        return found.span() if found else None
    return _find_stems(stems(spelling), sentence)


def _find_stems(keys: list[str], sentence: str) -> Span | None:
    if not keys or keys[0][:-1] not in sentence.lower():
        return None
    said = list(terms(sentence))
    for at in range(len(said) - len(keys) + 1):
        if [term.stem for term in said[at : at + len(keys)]] == keys:
            return said[at].start, said[at + len(keys) - 1].end
    return None
