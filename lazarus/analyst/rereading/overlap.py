"""How much of a question's wording a fact has, with each word weighed by its rarity."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from lazarus.retrieval.facts.index import NEUTRAL, FactIndex, Stems, stems_in, stems_of
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.retrieval.facts.signals import Features
from lazarus.retrieval.facts.terms import AskedTerm, measure_spellings
from lazarus.text.function_words import FUNCTION_WORDS
from lazarus.text.words import phrase_key

_WORTH = {"name": 1.3, "head": 1.0, "attached": 0.9, "verb": 0.6, "hint": 0.4}
_SMALL = stems_of(FUNCTION_WORDS)
#: How many characters before and after a sentence's figure count as beside it.
_BEFORE, _AFTER = 70, 50


class Overlap:
    def __init__(self, question: str, terms: Sequence[AskedTerm], index: FactIndex) -> None:
        spelt = [(term, _spellings(term)) for term in terms]
        self._weighed = [(s, _weight(t, s, index)) for t, s in spelt if t.standing in _WORTH]
        self._said = stems_in(question).union(*(each for _, some in spelt for each in some))
        self._pairs = _pairs(question)

    def features(self, ranked: RankedFact) -> Features:
        cell, table, in_sentence = ranked.fact.cell, ranked.fact.table, ranked.row.in_sentence
        label = stems_in(cell.label)
        row = label.union(ranked.row.column, *map(stems_in, (cell.subject, *ranked.row.parents)))
        around = row | stems_in(table.lead) | stems_in(table.title)
        beside = label | stems_in(near_figure(ranked, _BEFORE, _AFTER)) if in_sentence else row
        total = sum(weight for _, weight in self._weighed) or 1
        naming = label - NEUTRAL - _SMALL
        asked = len(naming & self._said) / len(naming) if naming else 0.5
        return {
            "shared": self._shared(around),
            "share_around": self._shared(around) / total,
            "share_beside": self._shared(beside) / total,
            "share_in_row": self._shared(row) / total,
            "label_asked": asked,
            "both_ways": asked * self._shared(row) / total,
            "word_pairs": min(len(self._pairs & (_pairs(table.lead) | _pairs(cell.label))), 4) / 2,
        }

    def _shared(self, stems: Stems) -> float:
        """Half of a phrase is worth a quarter of it."""
        return sum(
            weight * max(len(spelling & stems) / len(spelling) for spelling in spellings) ** 2
            for spellings, weight in self._weighed
        )


def near_figure(ranked: RankedFact, before: int, after: int) -> str:
    """That many characters of its sentence on either side of it."""
    sentence, printed = ranked.fact.table.lead, ranked.fact.cell.printed
    at = max(sentence.find(printed), 0)
    return sentence[max(0, at - before) : at + len(printed) + after]


def _spellings(term: AskedTerm) -> set[Stems]:
    named = measure_spellings(term.measure) if term.measure else ()
    return {spelling - NEUTRAL or spelling for spelling in (*term.spellings, *named) if spelling}


def _weight(term: AskedTerm, spellings: set[Stems], index: FactIndex) -> float:
    """A word that the filing has in no spelling is more likely talk."""

    def rows(stem: str) -> int:
        return len(index.labelled.get(stem, ())) + len(index.nearby.get(stem, ()))

    own, size = term.spellings[0] - NEUTRAL, len(index.rows) + 20
    rarity = max((1 - math.log(1 + rows(stem), size) for stem in own), default=0.15)
    is_printed = any(all(map(rows, spelling)) for spelling in spellings)
    return (
        _WORTH[term.standing] * rarity * (1 if is_printed else 0.5) * (1.3 if len(own) > 1 else 1)
    )


@lru_cache(maxsize=1 << 12)
def _pairs(text: str) -> frozenset[tuple[str, str]]:
    stems = (stem for key in phrase_key(text) for stem in stems_of((key,)) - _SMALL)
    return frozenset(pairwise(stems))
