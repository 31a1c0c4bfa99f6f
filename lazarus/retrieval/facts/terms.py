"""The words of a line, each with the other ways in which a filing may print it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA, Prefix

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.label_words import LABEL_WORDS
from lazarus.question.subject import Line, Standing, Wording
from lazarus.retrieval.facts.index import NEUTRAL, FactIndex, Stems, stems_in, stems_of
from lazarus.values.aspects import Basis

_BASES: Mapping[str, Basis] = {
    "adjust": "adjusted", "nongaap": "adjusted", "adj": "adjusted", "core": "adjusted",
    "under": "adjusted", "organ": "adjusted", "manag": "adjusted", "exclud": "adjusted",
    "constant": "constant_currency", "neutral": "constant_currency", "forma": "pro_forma",
    "proforma": "pro_forma", "pretax": "pre_tax", "averag": "average", "restat": "restated",
    "undiscount": "undiscounted",
}  # fmt: skip
#: A fact's basis stands in for these words, and not for "organic" or "core", which say more.
_PLAIN_BASES = frozenset({"adjust", "nongaap", "adj", "constant", "forma", "proforma"})
_SHORTEST_CORRECTED, _LONG_WORD = 5, 9


@dataclass(frozen=True)
class AskedTerm:
    text: str
    standing: Standing
    #: A text has the term if it has all the stems of one of these. The first is the asker's own.
    spellings: tuple[Stems, ...]
    measure: Measure | None = None
    #: A fact on this basis has the term too.
    basis: Basis | None = None
    #: Whether it is the measure that the line is, and not one that narrows it.
    is_main: bool = False
    #: Whether it says on what basis a figure is given, as "adjusted" does.
    is_basis: bool = False

    def found_in(self, stems: Stems) -> Stems:
        """The stems that spell it there; empty if none do."""
        return next((spelling for spelling in self.spellings if spelling <= stems), frozenset())


class TermReader:
    def __init__(self, catalogue: Catalogue) -> None:
        self._synonyms: dict[Stems, tuple[Stems, ...]] = {}
        for group in catalogue.synonyms:
            spellings = tuple(filter(None, map(stems_in, group)))
            for spelling in spellings:
                self._synonyms[spelling] = (*self._synonyms.get(spelling, ()), *spellings)

    def read(
        self, line: Line, indexes: Sequence[FactIndex], glossary: Mapping[str, Stems]
    ) -> list[AskedTerm]:
        words = [word for word in line.words if stems_of(word.keys)]
        own = [stems_of(word.keys) for word in words]
        said = frozenset().union(*own)
        return [
            AskedTerm(
                word.text,
                "hint" if stems <= NEUTRAL and not word.measure else word.standing,
                tuple(
                    dict.fromkeys(
                        (
                            *self._spellings(stems, said, word.measure, glossary),
                            *(
                                ()
                                if _is_head(word, line) or stems in self._synonyms
                                else _near_spellings(stems, word, indexes)
                            ),
                        )
                    )
                ),
                word.measure,
                next((_BASES[stem] for stem in stems & _PLAIN_BASES), None),
                _is_head(word, line) and not _is_object(word, line),
                word.is_basis and bool(stems & _BASES.keys()),
            )
            for word, stems in zip(words, own, strict=True)
        ]

    def _spellings(
        self, stems: Stems, said: Stems, measure: Measure | None, glossary: Mapping[str, Stems]
    ) -> Iterator[Stems]:
        yield stems
        if measure is None:
            yield stems - NEUTRAL or stems
        yield from self._synonyms.get(stems, ())
        for word in stems if len(stems) > 1 else ():
            yield from (
                stems - {word} | other for other in self._synonyms.get(frozenset({word}), ())
            )
        yield from (glossary[word] | stems - {word} for word in stems if word in glossary)
        # An asker may drop one word of a long name, as "Group" from "Home Products Group".
        # A measure with one word more, such as "tangible", is another measure.
        akin = ((short, full) for short, full in glossary.items() if stems <= full)
        yield from (
            frozenset({short})
            for short, full in akin
            if len(full - said) <= (len(full) > 2 and measure is None)
        )


def asked_bases(terms: Sequence[AskedTerm]) -> frozenset[Basis]:
    return frozenset(_BASES[s] for term in terms for s in term.spellings[0] if s in _BASES)


@lru_cache(maxsize=512)
def measure_spellings(measure: Measure) -> frozenset[Stems]:
    """The stems of each phrase that names a measure."""
    return frozenset(filter(None, (stems_in(phrase) - NEUTRAL for phrase in measure.phrases())))


@lru_cache(maxsize=512)
def naming_stems(measure: Measure) -> Stems:
    """Every stem that helps to name a measure."""
    return frozenset().union(*measure_spellings(measure))


def _is_head(word: Wording, line: Line) -> bool:
    return word.measure is not None and word.measure is line.measure


def _is_object(measure: Wording, line: Line) -> bool:
    """The debt of "the interest rate on its debt" is no head noun, and the row may leave it out."""
    before = [w for w in line.words if w.standing == "attached" and w.span < measure.span]
    return len(before) > 1


def _near_spellings(stems: Stems, word: Wording, indexes: Sequence[FactIndex]) -> Iterator[Stems]:
    """The labels' words for an abbreviation, a clipped word such as "muni", or a typo."""
    letters = re.sub(r"[\W_]|s$", "", word.text)
    if word.standing in ("hint", "aside") or (word.measure and not letters.isupper()):
        return
    is_known = all(any(stem in index.labelled for index in indexes) for stem in stems)
    is_short = 1 < len(letters) < 6 and letters.isalpha()
    is_printed = is_known or all(any(stem in index.nearby for index in indexes) for stem in stems)
    is_acronym = len(letters) > 3 and not letters[1:].islower()
    if is_short and (is_acronym or not is_printed):
        yield from (found for index in indexes for found in index.with_initials(letters.lower()))
    if len(stems) != 1 or word.measure:
        return
    (typed,) = stems
    for at in range(3, len(typed) - 2) if not is_known else ():  # "multifamily", "multi-family"
        halves = stems_of((word.keys[0][:at], word.keys[0][at:]))
        yield from (
            [halves]
            if len(halves) == 2 and any(halves <= i.labelled.keys() for i in indexes)
            else ()
        )
    if not is_known and len(word.keys[0]) >= _LONG_WORD:  # a slip may keep it from its stem
        labels = (other for index in indexes for other in index.label_words)
        yield from {stems_in(w) for w in labels if OSA.distance(word.keys[0], w) == 1}
    known = {other for index in indexes for other in index.labelled if other[0] == typed[0]}
    for other in sorted(known - stems - NEUTRAL):
        shared = Prefix.similarity(typed, other)
        is_kin = shared >= max(_SHORTEST_CORRECTED, min(len(typed), len(other)) - 2)
        is_clipped = not is_known and shared == len(typed) > 2 and typed not in LABEL_WORDS
        is_typo = not is_known and OSA.distance(typed, other) <= min(
            len(typed) // _SHORTEST_CORRECTED, 2
        )
        if (is_kin and abs(len(typed) - len(other)) < 3) or is_clipped or is_typo:
            yield frozenset({other})
