"""A prose question, with the tests of whether an excerpt is about its subject and its period."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from lazarus.analyst.quoting.causes import effect_of, moves, qualifiers
from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.wants import Want, gives, wants_of
from lazarus.corpus.sentences.times import find_times
from lazarus.corpus.sentences.vocabulary import any_of
from lazarus.finance.dates import MONTH
from lazarus.finance.periods import Period, PeriodMention, says_fiscal
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period
from lazarus.retrieval.facts.glossary import abbreviations
from lazarus.retrieval.facts.index import Stems, stems_in
from lazarus.retrieval.lexical.bm25 import Lexicon
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.targets import find_targets, merge_weights
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.function_words import is_function_word
from lazarus.text.spelt_numbers import ANY_SPELT
from lazarus.text.stems import stemmed, stems
from lazarus.values.search import Hit

#: What a topic counts for when only a heading or the sentence before has it, and when a
#: sentence has it in the wrong role.
_IN_CONTEXT, _IN_PASSING = 0.7, 0.3
_HOW_MUCH_OR_WHEN = re.compile(f"{ANY_SPELT}|{any_of('hedge')}|{MONTH}", re.IGNORECASE)
#: From here up a topic is covered.
COVERED = 0.55


class ProseQuestion:
    def __init__(
        self, request: Request, query: Query, hits: Sequence[Hit], corpus: CorpusView
    ) -> None:
        self.request, self.query, self.hits, self.corpus = request, query, hits, corpus
        self.wants: frozenset[Want] = wants_of(request, query)
        self.lexicon = Lexicon(corpus, list(dict.fromkeys(hit.sha256 for hit in hits)))
        defined = abbreviations(hits[0].sha256, corpus) if hits else {}
        topics = (self.lexicon.respelt(_abbreviated(t, query.asked, defined)) for t in query.topics)
        self.topics = [*map(self._weighed, topics)]
        self.essential = [topic for topic in self.topics if topic.essential]
        #: Which way it supposes that something moved.
        self.ways = moves(query.text) or {request.comparison.supposes} & {"up", "down"}
        self._known = " ".join([query.asked, *(c.name for c in query.scope.companies)])

    @property
    def wants_only_a_figure(self) -> bool:
        return self.wants == {"figure"} and not self.query.stock_answers

    @cached_property
    def worth(self) -> dict[Topic, float]:
        """Each topic's share of the question. One that the filings lack counts as a common one."""

        raw = {
            t: t.weight * (1 if t.essential else 0.6) * (1 + self.lexicon.rarity(t) if found else 3)
            for t in self.topics
            if (found := self.lexicon.has(t)) or t.essential
        }
        return {topic: value / sum(raw.values()) for topic, value in raw.items()}

    @property
    def likeliest(self) -> str:
        """The hash of the filing that is most likely meant."""
        return max(self.timeliness, key=self.timeliness.__getitem__, default=self.hits[0].sha256)

    @cached_property
    def timeliness(self) -> dict[str, float]:
        """For each filing, how likely it is to be about the period asked."""
        groups = [company.filings for company in self.query.scope.companies]
        merged = (merge_weights(find_targets(self.query, filings)) for filings in groups)
        return {sha256: weight for weights in merged for sha256, weight in weights.items()}

    def covers(self, excerpt: Excerpt, topic: Topic) -> float:
        own = topic.match(excerpt.stems)
        if "cause" not in self.wants or not (topic.essential or topic.role == "movement"):
            return max(own, _IN_CONTEXT * topic.match(excerpt.context))
        # "The increase was due to ..." explains whatever the sentence before spoke of.
        effect = effect_of(excerpt.text)
        earlier = "" if qualifiers(effect, self._words) else stemmed(effect_of(excerpt.before))
        around = topic.match(earlier + (excerpt.above if topic.essential else ""))
        return max(topic.match(stemmed(effect)), _IN_CONTEXT * around, _IN_PASSING * own)

    def lacking(self, excerpt: Excerpt) -> list[Topic]:
        return [topic for topic in self.essential if self.covers(excerpt, topic) < COVERED]

    def gives(self, want: Want, text: str, besides: str = "") -> bool:
        """A name or a date that `besides` has already does not count."""
        return gives(want, text, f"{self._known} {besides}")

    def is_usual_answer(self, text: str) -> bool:
        return any(place.is_answered_by(text) for place in self.query.stock_answers)

    def narrows(self, excerpt: Excerpt) -> int:
        """How many words an explanation's subject and segment have beyond those asked about."""
        if "cause" not in self.wants:
            return 0
        words = self._words | set(stems(" ".join(excerpt.place.members or ())))
        return len(qualifiers(effect_of(excerpt.text), words)) + 4 * self.is_of_another_part(
            excerpt
        )

    def is_of_another_part(self, excerpt: Excerpt) -> bool:
        """Whether it explains a segment that was not asked about."""
        segment = set(stems(" ".join(excerpt.place.members or ())))
        return "cause" in self.wants and bool(segment) and segment.isdisjoint(self._words)

    def moves_the_other_way(self, excerpt: Excerpt) -> bool:
        told = moves(effect_of(excerpt.text)) or moves(effect_of(excerpt.before))
        return bool(self.ways and told and self.ways.isdisjoint(told))

    def is_of_the_period(self, excerpt: Excerpt) -> bool | None:
        """By its own words, the sentence before or its heading. None where either names none."""
        if not self.query.scope.periods or "date" in self.wants:
            return None
        filings = [self.corpus.filing(excerpt.sha256)]
        named = next(filter(None, map(_dated, (excerpt.text, excerpt.head, excerpt.before))), [])
        told = [resolve_period(mention, filings) for mention in named]
        if not says_fiscal(self.query.asked):  # an event is also dated by the calendar's year
            told += (Period(m.year) for m in named if m.month and not m.months)
        if not (told := told or list(filter(None, [excerpt.place.period]))):
            return None
        asked = [(m, resolve_period(m, filings)) for m in self.query.scope.periods]
        return any(_is_within(one, *pair) for one in told for pair in asked)

    def _weighed(self, topic: Topic) -> Topic:
        """The asker's verb only helps to rank where the filings lack it, as "segment" does."""
        lines = self.request.subject.lines() if self.request.subject else []
        verbs = {word.text for line in lines for word in line.words if word.standing == "verb"}
        is_named = topic.key == ("segment",) and any(t.role == "name" for t in self.query.topics)
        is_verb = topic.wording in verbs or (
            topic.role == "subject" and topic.wording.endswith("ed")
        )
        asides = {word.text for line in lines for word in line.words if word.standing == "aside"}
        is_aside = topic.role == "subject" and topic.wording in asides
        is_measuring = _HOW_MUCH_OR_WHEN.fullmatch(topic.wording)
        is_loose = (
            is_named or is_measuring or ((is_verb or is_aside) and not self.lexicon.has(topic))
        )
        return (
            replace(topic, role="extra") if is_loose or is_function_word(topic.wording) else topic
        )

    @cached_property
    def _words(self) -> frozenset[str]:
        phrases = (p for topic in self.topics for p, worth in topic.phrases if worth > COVERED)
        return frozenset(stems(self._known)).union(*phrases)


def _abbreviated(topic: Topic, asked: str, defined: Mapping[str, Stems]) -> Topic:
    """A filing that defines "CRL" need not say "complete response letter" again."""
    said = stems_in(asked)
    own = (short for short, full in defined.items() if stems_in(topic.wording) <= full <= said)
    others = (((short,), 1.0) for short in own if topic.essential and stems_in(topic.wording))
    return replace(topic, phrases=(*topic.phrases, *others))


def _dated(text: str) -> list[PeriodMention]:
    """The periods that a text is about, without those that it compares them with."""
    own = (time for phrase in find_times(text) if phrase.role != "base" for time in phrase.times)
    return [time for time in own if isinstance(time, PeriodMention)]


def _is_within(told: Period, mention: PeriodMention, asked: Period) -> bool:
    """A quarter's explanation is not that of the nine months that end with it."""
    last = mention.through or asked.fiscal_year
    is_same_year = asked.fiscal_year <= told.fiscal_year <= last
    if not (is_same_year and asked.months and told.months):
        return is_same_year
    return asked.months == 12 or (told.quarter, told.months) == (asked.quarter, asked.months)
