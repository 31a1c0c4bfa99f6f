"""A text's words, each with the other ways in which it may be printed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from lazarus.analyst.analyst import Analyst
from lazarus.finance.catalogue import Catalogue
from lazarus.retrieval.facts.index import NEUTRAL, Stems, stems_in

_LONGEST_TEXT = 700


@dataclass(frozen=True, slots=True)
class Words:
    #: For each stem that narrows a line: itself, its groups of synonyms, and its measure's key.
    senses: Mapping[str, Stems]
    #: Every sense of every stem.
    whole: Stems
    #: The keys of the catalogue's measures that it names.
    measures: Stems

    def outside(self, senses: Stems) -> list[str]:
        """Its stems that have none of these senses."""
        return [stem for stem, own in self.senses.items() if own.isdisjoint(senses)]


class Lexicon:
    """Reads texts with one catalogue's measures and synonyms."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        #: By one of its stems, each phrase that has synonyms, and a name for their group.
        self._synonyms: dict[str, list[tuple[Stems, str]]] = defaultdict(list)
        for group in catalogue.synonyms:
            for phrase in filter(None, map(stems_in, group)):
                self._synonyms[min(phrase)].append((phrase, f"={group[0]}"))
        self.words = lru_cache(maxsize=1 << 15)(self._read)

    def _read(self, text: str) -> Words:
        text = text[:_LONGEST_TEXT]
        stems, mentions = stems_in(text), self._catalogue.mentioned(text)
        senses = {stem: {stem} for stem in stems - NEUTRAL if not stem[0].isdigit()}
        groups = (group for stem in stems for group in self._synonyms.get(stem, ()))
        named = [(stems_in(text[slice(*one.span)]), one.measure.key) for one in mentions]
        for phrase, sense in (*(group for group in groups if group[0] <= stems), *named):
            for stem in phrase & senses.keys():
                senses[stem].add(sense)
        return Words(
            {stem: frozenset(own) for stem, own in senses.items()},
            frozenset().union(*senses.values()),
            frozenset(key for _, key in named),
        )


@lru_cache(maxsize=2)
def lexicon_of(analyst: Analyst) -> Lexicon:
    return Lexicon(analyst.catalogue)
