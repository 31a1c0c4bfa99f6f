"""Text as the stems that lexical search compares."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import Stemmer

_WORD = re.compile(r"u\.s\.(?:a\.)?|[^\W_]+(?:(?:&|(?<=\d)[.,](?=\d))[^\W_]+)*", re.IGNORECASE)
_STOP = """a about after all also am an and any are as at be been being both but by can could d did
do does doing done for from had has have having he her here him his how i if in into is it its ll me
my of on onto or our ours re s she should so t that the their them then there these they this those
to upon ve very was we were what whats when where which while who whom whose why will with would you
your"""
_STOP_WORDS = frozenset(_STOP.split())
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()


class Term(NamedTuple):
    stem: str
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Empty for a word that carries no meaning. "1,577" and "1577" have one stem."""
    word = word.lower()
    if word in _STOP_WORDS:
        return ""
    if word[0].isdigit():
        return word.replace(",", "")
    with _STEMMING:
        return str(_STEMMER.stemWord(word.replace(".", "")))


def stems(text: str) -> list[str]:
    """ "R&D", "U.S." and "1,577.3" are one word each."""
    return list(filter(None, map(stem, _WORD.findall(text))))


def stemmed(text: str) -> str:
    """The stems with a space on either side of each, so that `in` finds whole phrases."""
    return f" {' '.join(stems(text))} "


def terms(text: str) -> Iterator[Term]:
    """The stems, with their places."""
    found = (Term(stem(match[0]), *match.span()) for match in _WORD.finditer(text))
    return (term for term in found if term.stem)
