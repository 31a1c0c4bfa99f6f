"""Labels and questions as comparable terms, and the patterns of vocabulary.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import Stemmer

from lazarus.text.words import split_words

Span = tuple[int, int]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! (?:yet|be|not)\b)|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
QUARTER = (
    r"\b(?:(?:first|second|third|fourth|1st|2nd|3rd|4th)[- ](?:fiscal )?(?:quarter|qtr)|q[1-4])"
)
YEAR = r"(?<![\d$.])(?:19[5-9]|20[0-7])\d(?![\d%]|[.,]\d{3}\b)"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?(?![\d.%])"
_DATES = re.compile(
    rf"(?:\b{_DAY} )?{MONTH}\.?(?: ?{_DAY}(?: ?[-–] ?{_DAY})?)?|\b\d\d?/\d\d?/\d+|{QUARTER}"
    r"|\b(?:three|six|nine|twelve)[- ]months?(?= end| period)|\bquarter(?:s|ly)?\b|\bfy? ?\d\d\b"
    r"|\b(?:financial|calendar) years?\b|\b(?:years?|periods?) ending\b|\bfy(?=\d)"
    r"|\b(?:first|second|third|fourth)(?= (?:and|to) (?:the )?\w+ quarter)",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 13)
def terms_of(text: str) -> tuple[str, ...]:
    """The stems of a text's telling words, in order. Of a date, only the year is one."""
    return tuple(term for term, _ in placed_terms(text))


def placed_terms(text: str) -> list[tuple[str, Span]]:
    """Each term with its place in the text."""
    undated = _DATES.sub(lambda date: " " * len(date[0]), text)
    return [
        (_stem(piece), (word.start, word.end))
        for word in split_words(undated)
        if (word.key[0].isalnum() or word.key == "%") and word.key not in _filler()
        # "IFRS9" is "IFRS 9", and a footnote's number may be stuck to a word.
        for piece in re.split(r"(?<=[a-z])(?=\d)", word.key)
    ]


def is_year(term: str) -> bool:
    return re.fullmatch(YEAR, term) is not None


def weight(term: str) -> float:
    return _weights().get(term, 1.0)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A pattern for whole words, in which "{more}" and the like stand for the fragments."""
    fragments = _vocabulary()["fragments"]
    filled = re.sub(r"\{([a-z]+)\}", lambda name: fragments[name[1]], source)
    return re.compile(rf"(?<!\w)(?:{filled})(?!\w)", re.IGNORECASE)


@cache
def cues() -> dict[str, re.Pattern[str]]:
    return {name: pattern("|".join(forms)) for name, forms in _vocabulary()["cues"].items()}


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    return str(Stemmer.Stemmer("english").stemWord(_synonyms().get(word, word)))


@cache
def _synonyms() -> dict[str, str]:
    return {word: main for main, words in _vocabulary()["synonyms"].items() for word in words}


@cache
def _weights() -> dict[str, float]:
    return {_stem(word): value for word, value in _vocabulary()["weights"].items()}


@cache
def _filler() -> frozenset[str]:
    return frozenset(word.key for word in split_words(_vocabulary()["filler"]))


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "vocabulary.toml").read_text(encoding="utf-8"))
