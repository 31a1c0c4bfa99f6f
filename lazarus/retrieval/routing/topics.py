"""What a question is about, each topic with the ways in which a filing may word it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import CatalogueEntry
from lazarus.finance.dates import MONTHS
from lazarus.finance.formulas import names_in
from lazarus.finance.periods import ORDINALS, PeriodMention
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.stems import stems, terms
from lazarus.text.words import Key

Span = tuple[int, int]
#: A "measure" is in the catalogue, and a "subject" is any other thing asked about but a "name".
#: The rest only help to rank: no answer need cover them.
Role = Literal["measure", "name", "subject", "movement", "period", "extra"]

_CAPITALISED = re.compile(
    r"(?<=[^.?!:\s] )[A-Z][a-z]\w*(?: [A-Z][a-z]\w*|\.(?:com|org|net|ai|io)\b)*"
)
#: What a match counts for when it is not in the asker's own words.
_SYNONYM, _RELATED = 0.85, 0.5


@dataclass(frozen=True)
class Topic:
    wording: str
    role: Role
    #: Runs of stems, each with what a match counts for. The asker's own comes first.
    phrases: tuple[tuple[Key, float], ...]
    weight: float = 1.0

    @classmethod
    def of(cls, wording: str, role: Role, keys: Iterable[Key], weight: float = 1.0) -> "Topic":
        return cls(wording, role, tuple((key, 1.0) for key in keys), weight)

    @property
    def essential(self) -> bool:
        return self.role in ("measure", "name", "subject")

    @property
    def key(self) -> Key:
        return self.phrases[0][0]

    def match(self, stemmed: str) -> float:
        """What it counts for in a text given as its stems, each between spaces."""
        return max((worth for phrase, worth in self._spelt if phrase in stemmed), default=0.0)

    @cached_property
    def _spelt(self) -> tuple[tuple[str, float], ...]:
        return tuple((f" {' '.join(phrase)} ", worth) for phrase, worth in self.phrases)


def measure_topic(wording: str, measure: Measure, catalogue: Catalogue) -> Topic:
    parts = catalogue.expand(measure)
    sources = (name for part in parts for text in part.fallbacks for name in names_in(text))
    related = [*parts, *map(catalogue.measure, sources)]
    # Revenue is under so many ratios that it is a sign of none.
    related = [other for other in related if other.key != "Revenues"] or related
    phrases = {phrase: _RELATED for other in related for phrase in phrases_of(other)}
    phrases |= dict.fromkeys(phrases_of(measure), _SYNONYM)
    return _topic(wording, "measure", tuple(stems(wording)), phrases)


def phrases_of(entry: CatalogueEntry) -> tuple[Key, ...]:
    return _stemmed(tuple(entry.phrases()))


@lru_cache(maxsize=1024)
def _stemmed(phrases: tuple[str, ...]) -> tuple[Key, ...]:
    return tuple(filter(None, dict.fromkeys(tuple(stems(phrase)) for phrase in phrases)))


def find_names(text: str, measures: Sequence[Span]) -> Iterator[Span]:
    """Runs of capitalised words, unless the asker capitalises ordinary words too."""
    runs, known = list(_CAPITALISED.finditer(text)), vocabulary()
    if any(not stems(word) for run in runs for word in run[0].split()[:1] if word != "The"):
        return
    for run in runs:
        key = tuple(stems(run[0]))
        ordinary = known.synonyms.get(key) or run[0].lower() in known.filler
        ends_measure = any(start < run.end() <= end for start, end in measures)
        if not (ordinary or ends_measure or known.arithmetic.issuperset(key)):
            yield run.span()


def word_topics(text: str, taken: Sequence[Span]) -> Iterator[Topic]:
    """A word within a name or a measure counts for a little by itself too."""
    found = list(terms(text))
    keys = [term.stem for term in found]
    at = 0
    while at < len(found):
        end, synonyms = vocabulary().synonyms.longest(keys, at) or (at + 1, ())
        run = found[at:end]
        if all(within((term.start, term.end), taken) for term in run):
            yield from (Topic.of("", "extra", [(term.stem,)], 0.3) for term in run)
        elif topic := _word_topic(text[run[0].start : run[-1].end], tuple(keys[at:end]), synonyms):
            yield topic
        at = end


def within(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def _word_topic(wording: str, key: Key, synonyms: Sequence[Key]) -> Topic | None:
    known, others = vocabulary(), dict.fromkeys(synonyms, _SYNONYM)
    word = key[0] if len(key) == 1 else ""
    for way, moves in known.movement.items():
        if word == way or word in moves:
            others = {(move,): _SYNONYM for move in sorted(moves)}
            return _topic(wording, "movement", key, others, 0.6)
    if wording.lower() in known.filler:
        return None
    if word in known.arithmetic or (len(word) < 4 and word[:1].isdigit()) or len(word) == 1:
        return _topic(wording, "extra", key, others, 0.35)
    if word in known.light or wording.lower() == "paid":
        return _topic(wording, "extra", key, others, 0.7)
    return _topic(wording, "subject", key, others)


def _topic(
    wording: str, role: Role, own: Key, others: dict[Key, float], weight: float = 1.0
) -> Topic:
    rest = ((key, worth) for key, worth in others.items() if key != own)
    return Topic(wording, role, ((own, 1.0), *rest), weight)


def pair_topics(text: str) -> Iterator[Topic]:
    """Neighbouring words count for more where the filing has them side by side too."""
    for first, second in pairwise(terms(text)):
        words = {text[term.start : term.end].lower() for term in (first, second)}
        adjacent = text[first.end : second.start].strip() in ("", "-", "of")
        if adjacent and not words <= vocabulary().filler:
            yield Topic.of("", "extra", [(first.stem, second.stem)], 0.35)


def period_topics(period: PeriodMention) -> Iterator[Topic]:
    year = period.through or period.year
    yield _period([str(year)], 0.5)
    if period.month:
        month = MONTHS[period.month - 1]
        days = [period.day] if period.day else range(1, 32)
        yield _period([f"{month} {year}", *(f"{month} {day} {year}" for day in days)], 0.7)
    elif period.quarter:
        ordinal = ORDINALS[period.quarter - 1]
        yield _period([f"{ordinal} quarter", f"q{period.quarter}", "three months"], 0.3)


def _period(wordings: list[str], weight: float) -> Topic:
    return Topic.of(wordings[0], "period", (tuple(stems(text)) for text in wordings), weight)
