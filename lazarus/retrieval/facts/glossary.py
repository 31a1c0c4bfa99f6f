"""The abbreviations that a filing defines, as in 'funds from operations ("FFO")'."""

import re

from lazarus.question.companies.everyday import printed_text
from lazarus.retrieval.facts.index import Stems, stems_in
from lazarus.store.view import CorpusView
from lazarus.text.function_words import FUNCTION_WORDS

_DEFINED = re.compile(r"\((?:or |the )?[“\"']?([A-Z][A-Za-z&]{1,7}\d?)[”\"']?\)")
_WORD = re.compile(r"[A-Za-z]+|\d")
_REACH = 110


def abbreviations(sha256: str, corpus: CorpusView) -> dict[str, Stems]:
    """From the stem of each abbreviation to the stems of what it stands for."""
    return corpus.derive(sha256, "abbreviations", lambda: _defined(printed_text(corpus, sha256)))


def _defined(text: str) -> dict[str, Stems]:
    found: dict[str, Stems] = {}
    for match in _DEFINED.finditer(text):
        letters = [letter.lower() for letter in match[1] if letter.isupper() or letter.isdigit()]
        short = stems_in(match[1])
        before = _WORD.findall(text[max(0, match.start() - _REACH) : match.start()].lower())
        if len(short) == 1 and len(letters) > 1 and (words := _spelt_out(letters, before)):
            found.setdefault(next(iter(short)), stems_in(" ".join(words)))
    return found


def _spelt_out(letters: list[str], before: list[str]) -> list[str]:
    """The last words, if these are their initials. Small words may have none."""
    left = list(letters)
    words: list[str] = []
    for word in reversed(before):
        if not left:
            break
        if len(word) > 1 and word not in FUNCTION_WORDS and "".join(left).endswith(word):
            del left[-len(word) :]  # an abbreviation within the name: "Cloud and AI (CAI)"
        elif word[0] == left[-1]:
            left.pop()
        elif not words or not (word in FUNCTION_WORDS or word == "and"):
            return []
        words.append(word)
    return [] if left else words
