"""The words of a question, and which of them are ordinary words rather than names."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from lazarus.finance.catalogue import built_in_catalogue
from lazarus.store.view import CorpusView
from lazarus.text.vocabulary import read_words
from lazarus.text.words import phrase_key

_TOKEN = re.compile(r"(?P<word>[^\W_]+|&)(?P<owns>['’]s\b|(?<=s)['’](?!\w))?", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:^|[.?!:\n])[\s\"“(]*$")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    #: In lower case, without accents.
    key: str
    start: int
    #: Past its possessive ending, if it has one.
    end: int
    possessive: bool
    opens_sentence: bool


def tokens_of(text: str) -> list[Token]:
    return [
        Token(
            text=match["word"],
            key="and" if match["word"] == "&" else _plain(match["word"]),
            start=match.start(),
            end=match.end(),
            possessive=bool(match["owns"]),
            opens_sentence=bool(
                _SENTENCE_START.search(text, max(0, match.start() - 6), match.start())
            ),
        )
        for match in _TOKEN.finditer(text)
    ]


def _plain(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word))).lower()


@cache
def everyday_words() -> frozenset[str]:
    """The words that questions are made of, whatever they ask."""
    return read_words(__package__, "everyday.txt")


@cache
def finance_words() -> frozenset[str]:
    return built_in_catalogue().index.vocabulary()


def is_measure(phrase: str) -> bool:
    return built_in_catalogue().named(phrase) is not None


def is_common(key: str) -> bool:
    return key in everyday_words() or "".join(phrase_key(key)) in finance_words()


def printed_text(corpus: CorpusView, sha256: str) -> str:
    return corpus.derive(sha256, "text", lambda: " ".join(p.text for p in corpus.pages(sha256)))


def times_printed(corpus: CorpusView, sha256: str, phrase: str) -> int:
    """How often a filing prints a phrase in just this case."""
    # The look behind comes second, so that the search can leap from one occurrence to the next.
    literal = re.escape(phrase)
    pattern = rf"{literal}(?<![\w./@]{literal})(?!\w|\.\w)"
    return len(re.findall(pattern, printed_text(corpus, sha256)))


def is_ordinary(key: str, corpus: CorpusView, sha256: str) -> bool:
    """Whether a word has an everyday meaning, going by the filing's own use of it."""
    if is_common(key):
        return True
    # Two letters in lower case are the debris of a PDF's ligatures, not a word.
    return len(key) > 2 and corpus.derive(
        sha256, ("ordinary", key), lambda: times_printed(corpus, sha256, key) >= 3
    )
