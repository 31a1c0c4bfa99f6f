"""Text as the stems that lexical search compares."""

import re
import threading
from functools import lru_cache

import Stemmer

_TOKEN = re.compile(r"[^\W_]+(?:(?:&|(?<=\d)[.,](?=\d))[^\W_]+)*")
_STOP = """a about after all also am an and any are as at be been being both but by can could did do
does doing done each for from had has have having he her here him his how i if in into is it its me
my of on onto or our ours s she should so some such t than that the their them then there these they
this those to up upon very was we were what whats when where which while who whom whose why will with
would you your"""
STOP_WORDS = frozenset(_STOP.split())
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()


def words(text: str) -> list[str]:
    """In lower case. "R&D" and "1,577.3" are one word each."""
    return _TOKEN.findall(text.lower())


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Empty for a word that carries no meaning. "1,577" and "1577" have one stem."""
    if word in STOP_WORDS:
        return ""
    if word[0].isdigit():
        return word.replace(",", "")
    with _STEMMING:
        return str(_STEMMER.stemWord(word))


def stems(text: str) -> list[str]:
    return list(filter(None, map(stem, words(text))))
