"""A question as search sees it: its topics, each with the ways in which a filing may word it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept, Entry
from lazarus.finance.formulas import names_in
from lazarus.finance.words import Key, phrase_key
from lazarus.retrieval.instructions import without_instructions
from lazarus.retrieval.terms import Term, stems, terms
from lazarus.retrieval.vocabulary import Place, vocabulary
from lazarus.values.facts import Statement
from lazarus.values.search import Scope

Span = tuple[int, int]
#: A "measure" is in the catalogue, and a "subject" is any other thing asked about but a "name".
#: The rest only help to rank: no answer need cover them.
Role = Literal["measure", "name", "subject", "movement", "period", "extra"]

_FORM = re.compile(r"\b(?:form )?(?:10|8)[\s-]?[kq]\b|\b(?:annual|quarterly) report\b", re.I)
_CAPITALISED = re.compile(r"(?<=[^.?!:\s] )[A-Z][a-z]\w*(?: [A-Z][a-z]\w*)*")
_MONTHS = "january february march april may june july august september october november december"
_ORDINALS = ("first", "second", "third", "fourth")
#: What a match counts for when it is not in the asker's own words.
_SYNONYM, _RELATED = 0.85, 0.5


@dataclass(frozen=True)
class Topic:
    wording: str
    role: Role
    #: Runs of stems, each with what a match counts for.
    phrases: tuple[tuple[Key, float], ...]
    weight: float = 1.0

    @property
    def essential(self) -> bool:
        return self.role in ("measure", "name", "subject")

    @property
    def is_name(self) -> bool:
        return self.role == "name"

    def match(self, stemmed: str) -> float:
        """What it counts for in a text given as its stems, each between spaces."""
        return max((worth for phrase, worth in self._spelt if phrase in stemmed), default=0.0)

    @cached_property
    def _spelt(self) -> tuple[tuple[str, float], ...]:
        return tuple((f" {' '.join(phrase)} ", worth) for phrase, worth in self.phrases)


@dataclass(frozen=True)
class Query:
    question: str
    scope: Scope
    #: The question without its instructions.
    asked: str
    #: That, as the neural models should read it: no company's name, and no shorthand.
    text: str
    topics: tuple[Topic, ...]
    #: The lines that its measures are made from.
    operands: tuple[Concept, ...]
    #: The statements that it names.
    statements: tuple[Statement, ...]
    places: tuple[Place, ...]

    def with_hints(self, hints: Iterable[str]) -> "Query":
        added = (_topic(word, "extra", 0.4) for hint in hints for word in stems(hint))
        return replace(self, topics=(*self.topics, *added))


def read_query(question: str, scope: Scope, catalogue: Catalogue) -> Query:
    companies = [span for company in scope.companies for span in company.spans]
    forms = [match.span() for match in _FORM.finditer(question)]
    statements = list(_named_statements(question))
    placed = [*companies, *forms, *(p.span for p in scope.periods), *(s for s, _ in statements)]
    asked = without_instructions(question)
    subject = _blanked(asked, placed)
    judged = list(_assessments(subject, catalogue))
    subject = _blanked(subject, [span for span, _ in judged])
    measures = [(mention.span, mention.measure) for mention in catalogue.mentioned(subject)]
    names = list(_names(subject, [span for span, _ in measures]))
    measures = [pair for pair in measures if not _within(pair[0], names)]
    places = tuple(place for place in vocabulary().places if place.asked.search(asked))
    implied = [measure for _, found in judged for measure in found]
    defined = [mention.measure for mention in catalogue.mentioned(_blanked(question, placed))]
    operands = {c.key: c for measure in (*defined, *implied) for c in catalogue.expand(measure)}
    topics = (
        *(_measure_topic(subject[slice(*span)], measure, catalogue) for span, measure in measures),
        *(_measure_topic(measure.name, measure, catalogue) for measure in implied),
        *(_name_topic(subject[slice(*span)]) for span in names),
        *_word_topics(subject, [*names, *(span for span, _ in measures)]),
        *_pairs(subject),
        *_period_topics(scope),
        *(Topic("", "extra", _evenly(keys), 0.6) for place in places for keys in place.words),
    )
    return Query(
        question=question,
        scope=scope,
        asked=" ".join(asked.split()),
        text=_for_models(asked, companies, measures),
        topics=_distinct(topics),
        operands=tuple(operands.values()),
        statements=tuple(dict.fromkeys(statement for _, statement in statements)),
        places=places,
    )


def operand_topic(concept: Concept) -> Topic:
    return Topic(concept.name, "measure", _evenly(_phrases_of(concept)))


def _distinct(topics: Iterable[Topic]) -> tuple[Topic, ...]:
    first: dict[object, Topic] = {}
    for topic in topics:
        first.setdefault(topic.phrases, topic)
    return tuple(first.values())


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """A mark stays in each gap, so that the words on either side do not read as one phrase."""
    for start, end in spans:
        text = text[:start] + "|".ljust(end - start) + text[end:]
    return text


def _named_statements(text: str) -> Iterator[tuple[Span, Statement]]:
    found = list(terms(text))
    keys = [term.stem for term in found]
    at = 0
    while at < len(found):
        end, statement = vocabulary().statements.longest(keys, at) or (at + 1, None)
        if statement:
            yield (found[at].start, found[end - 1].end), statement
        at = end


def _assessments(text: str, catalogue: Catalogue) -> Iterator[tuple[Span, list[Measure]]]:
    """Judgements such as "capital-intensive", with the measures that they rest on."""
    found = list(terms(text))
    keys = [term.stem for term in found]
    for assessment in catalogue.assessments.values():
        for phrase in _phrases_of(assessment):
            for at in range(len(keys)):
                # One stem is too loose: "profit" is not "profitable".
                matches = tuple(keys[at : at + len(phrase)]) == phrase
                span = found[at].start, found[min(at + len(phrase), len(found)) - 1].end
                if matches and (len(phrase) > 1 or text[slice(*span)].lower() == assessment.name):
                    yield span, [catalogue.measure(rule.measure) for rule in assessment.rules]


def _measure_topic(wording: str, measure: Measure, catalogue: Catalogue) -> Topic:
    parts = catalogue.expand(measure)
    sources = (name for part in parts for text in part.fallbacks for name in names_in(text))
    related = [*parts, *map(catalogue.measure, sources)]
    # Revenue is under so many ratios that it is a sign of none.
    phrases = {p: _RELATED for m in related if m.key != "Revenues" for p in _phrases_of(m)}
    phrases |= dict.fromkeys(_phrases_of(measure), _SYNONYM)
    return Topic(wording, "measure", tuple((phrases | {tuple(stems(wording)): 1.0}).items()))


def _phrases_of(entry: Entry) -> tuple[Key, ...]:
    return _stemmed(tuple(entry.phrases()))


@lru_cache(maxsize=1024)
def _stemmed(phrases: tuple[str, ...]) -> tuple[Key, ...]:
    return tuple(filter(None, dict.fromkeys(tuple(stems(phrase)) for phrase in phrases)))


def _names(text: str, measures: Sequence[Span]) -> Iterator[Span]:
    """Runs of capitalised words, unless the asker capitalises ordinary words too."""
    words = re.findall(r"(?<=\s)[^\W\d]\w*", text)
    if any(word.istitle() and not stems(word) for word in words if not f". {word}" in text and not f"? {word}" in text and len(word) > 1):
        return
    for run in _CAPITALISED.finditer(text):
        key, known = tuple(stems(run[0])), vocabulary()
        ordinary = known.synonyms.get(key) or run[0].lower() in known.filler or set(key) <= known.arithmetic
        ends_measure = any(start < run.end() <= end for start, end in measures)
        if key and not (ordinary or ends_measure):
            yield run.span()


def _name_topic(wording: str) -> Topic:
    return Topic(wording, "name", _evenly([tuple(stems(wording))]))


def _within(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def _word_topics(text: str, taken: Sequence[Span]) -> Iterator[Topic]:
    found = list(terms(text))
    keys = [term.stem for term in found]
    at = 0
    while at < len(found):
        end, synonyms = vocabulary().synonyms.longest(keys, at) or (at + 1, ())
        run = found[at:end]
        inside = all(_within((term.start, term.end), taken) for term in run)
        wording = text[run[0].start : run[-1].end]
        if inside:
            yield from (_topic(term.stem, "extra", 0.3) for term in run)
        elif topic := _word_topic(wording, tuple(keys[at:end]), synonyms):
            yield topic
        at = end


def _word_topic(wording: str, key: Key, synonyms: Sequence[Key]) -> Topic | None:
    words = vocabulary()
    if len(key) == 1:
        for way, moves in words.movement.items():
            if key[0] in moves | {way} and key[0] not in ("gain", "contract"):
                others = dict.fromkeys(((move,) for move in sorted(moves)), _SYNONYM)
                return Topic(wording, "movement", tuple((others | {key: 1.0}).items()), 0.6)
        if wording.lower() in words.filler:
            return None
    phrases = tuple((dict.fromkeys(synonyms, _SYNONYM) | {key: 1.0}).items())
    if len(key) == 1 and (key[0] in words.arithmetic or (key[0][0].isdigit() and len(key[0]) < 4)):
        return Topic(wording, "extra", phrases, 0.35)
    return Topic(wording, "subject", phrases)


def _pairs(text: str) -> Iterator[Topic]:
    """Neighbouring words count for more where the filing has them side by side too."""
    for first, second in pairwise(terms(text)):
        if _are_neighbours(text, first, second):
            yield Topic("", "extra", (((first.stem, second.stem), 1.0),), 0.35)


def _are_neighbours(text: str, first: Term, second: Term) -> bool:
    words = (text[term.start : term.end].lower() for term in (first, second))
    gap = text[first.end : second.start]
    return gap.strip() in ("", "-", "of") and not all(w in vocabulary().filler for w in words)


def _period_topics(scope: Scope) -> Iterator[Topic]:
    for period in scope.periods:
        year = str(period.through or period.year)
        yield _topic(year, "period", 0.5)
        if period.month:
            month = _MONTHS.split()[period.month - 1]
            days = [period.day] if period.day else range(1, 32)
            dates = [f"{month} {year}", *(f"{month} {day} {year}" for day in days)]
            yield Topic(dates[0], "period", _evenly(tuple(stems(date)) for date in dates), 0.7)
        elif period.quarter:
            names = (
                f"{_ORDINALS[period.quarter - 1]} quarter",
                f"q{period.quarter}",
                "three months",
            )
            yield Topic(names[0], "period", _evenly(tuple(stems(name)) for name in names), 0.3)


def _topic(word: str, role: Role, weight: float) -> Topic:
    return Topic(word, role, (((word,), 1.0),), weight)


def _evenly(phrases: Iterable[Key]) -> tuple[tuple[Key, float], ...]:
    return tuple((phrase, 1.0) for phrase in phrases)


def _for_models(asked: str, companies: list[Span], measures: list[tuple[Span, Measure]]) -> str:
    """Every passage in a scope is about the company, so its name would only favour the cover."""
    changes = {span: "the company" for span in companies if asked[slice(*span)].strip()}
    for span, measure in measures:
        wording = asked[slice(*span)]
        if min(map(len, phrase_key(wording))) < 4 and len(wording) < len(measure.name):
            changes[span] = measure.name
    for (start, end), words in sorted(changes.items(), reverse=True):
        asked = asked[:start] + words + asked[end:]
    return " ".join(asked.split())
