"""Text as a run of comparable words, and phrases found in such a run."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
Key = tuple[str, ...]

_WORD = re.compile(
    r"(?:\b(?:non|pre)[- ](?=[^\W\d]))?"  # "non-current" and "noncurrent" are one word
    r"(?:\b(?:[^\W\d_]\.){2,}|\b[^\W\d_]\.[^\W\d_]\b"  # U.S.
    r"|\d+(?:,\d{3})*(?:\.\d+)?(?![^\W_])|[^\W_]+(?:['’][^\W_]+)?)"
    r"|(?<![^\W_])-|-(?![^\W_])|(?<=\d)-(?=\d)|[^\w\s'’\"“”‘`-]",
    re.IGNORECASE,
)
_SYMBOLS = {"&": "and", "–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "[": "(", "]": ")"}
_NOT_PLURAL = frozenset(
    [
        "does",
        "has",
        "was",
        "its",
        "this",
        "less",
        "plus",
        "minus",
        "versus",
        "basis",
        "times",
        "news",
        "series",
        "means",
        "whereas",
        "always",
        "perhaps",
        "besides",
        "cogs",
        "comps",
        "eps",
        "bps",
        "pls",
        "thus",
        "yes",
        "gas",
        "ads",
    ]
)
_CHOICE = re.compile(r"\{([^{}]*)\}")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class Word(NamedTuple):
    #: In lower case and the singular, with no possessive.
    key: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """Words, numbers and punctuation. A hyphen inside a word only separates."""
    return [Word(_fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


def phrase_key(text: str) -> Key:
    """What is left to compare once case, number and commas are set aside."""
    return tuple(key for found in _WORD.findall(text) if (key := _fold(found)) != ",")


def is_possessive(text: str) -> bool:
    return text.endswith(("'s", "’s", "'", "’"))


def label_key(label: str) -> str:
    """A printed row label without its asides, such as "(loss)" and "(Note 4)", or punctuation."""
    return " ".join(key for key in phrase_key(_ASIDE.sub(" ", label)) if key[0].isalnum())


def spellings(template: str) -> Iterator[str]:
    """Each phrase that "{net|} {sales|revenue}" stands for."""
    pieces = _CHOICE.split(template)
    choices = [piece.split("|") if i % 2 else [piece] for i, piece in enumerate(pieces)]
    return (" ".join("".join(chosen).split()) for chosen in product(*choices))


@lru_cache(maxsize=1 << 16)
def _fold(word: str) -> str:
    if len(word) > 2 and word[-1] == "s" and word[:-1].isalpha() and word[:-1].isupper():
        return word[:-1].lower()  # "RSUs"
    word = word.lower()
    if not (word.isascii() and word.isalpha()):
        if not word[0].isalnum():
            return _SYMBOLS.get(word, word)
        if word[0].isdigit():
            return re.sub(r",|['’]s$", "", word)
        word = re.sub(r"['’]s$|\W", "", unicodedata.normalize("NFKD", word)) or word
    return _singular(word)


def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word in _NOT_PLURAL or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


class PhraseIndex(Generic[T]):
    """Phrases and their meanings. Of two meanings for one phrase, the later wins."""

    def __init__(self) -> None:
        self._meanings: dict[Key, T] = {}
        self._prefixes: set[Key] = set()

    def add(self, key: Key, meaning: T) -> None:
        self._meanings[key] = meaning
        self._prefixes.update(key[:n] for n in range(1, len(key) + 1))

    def get(self, key: Key) -> T | None:
        return self._meanings.get(key)

    def items(self) -> Iterator[tuple[Key, T]]:
        return iter(self._meanings.items())

    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for key in self._meanings for word in key)

    def longest(self, keys: Sequence[str], start: int) -> tuple[int, T] | None:
        """Where the longest phrase that begins at `start` ends, and its meaning."""
        found, seen = None, Key()
        for at in range(start, len(keys)):
            if keys[at] == "," and seen:
                continue
            seen += (keys[at],)
            if seen not in self._prefixes:
                break
            if seen in self._meanings:
                found = at + 1, self._meanings[seen]
        return found
