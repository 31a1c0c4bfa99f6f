"""The words by which a clause and a passage are compared."""

import re
from functools import lru_cache

from lazarus.judge.claims.grammar import ABBREVIATIONS, PREPOSITIONS, SYNONYMS, any_of, listed
from lazarus.text.stems import stem, stems

UP, DOWN = stem("increase"), stem("decrease")

_ABBREVIATION = re.compile(rf"\b{any_of(ABBREVIATIONS)}(?![\w&])")
_LINKING = frozenset(stems(" ".join((*PREPOSITIONS - {"without"}, "because", "due"))))
_SAME = {stem(word): stem(usual) for usual, words in SYNONYMS.items() for word in words.split()}


def spelt_out(text: str, passage: str = "") -> str:
    """With the field's abbreviations in full, but for those that the passage uses."""
    return _ABBREVIATION.sub(lambda m: m[0] if m[0] in passage else ABBREVIATIONS[m[0]], text)


@lru_cache(maxsize=1 << 14)
def terms_of(text: str) -> frozenset[str]:
    """Stems, with abbreviations spelt out and one stem for all synonyms."""
    return frozenset(_SAME.get(word, word) for word in stems(spelt_out(text))) - _LINKING


#: Words that tell of a figure, its period or its change, and name nothing.
REPORTING = terms_of(" ".join(listed("verbs", "reporting") | listed("words", "around_figures")))
