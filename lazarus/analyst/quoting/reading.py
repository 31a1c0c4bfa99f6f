"""One question, held against the pages that search found."""

from collections.abc import Sequence
from functools import cached_property

from lazarus.analyst.quoting.causes import effect_of, qualifiers
from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.wants import Want, gives, wants_of
from lazarus.finance.periods import find_periods, says_fiscal
from lazarus.question.scope import resolve_period
from lazarus.retrieval.lexical.bm25 import Lexicon
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.targets import LOOKS_AHEAD, find_targets, merge_weights
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.search import Hit

#: What a topic counts for when only a heading or the sentence before has it, and when a
#: sentence has it in the wrong role.
_IN_CONTEXT, _IN_PASSING = 0.7, 0.3
#: From here up a topic is covered.
COVERED = 0.55


class Reading:
    def __init__(self, query: Query, hits: Sequence[Hit], corpus: CorpusView) -> None:
        self.query, self.hits, self.corpus = query, hits, corpus
        self.wants: frozenset[Want] = wants_of(query)
        self.lexicon = Lexicon(corpus, list(dict.fromkeys(hit.sha256 for hit in hits)))
        self.topics = [self.lexicon.respelt(topic) for topic in query.topics]
        self.essential = [topic for topic in self.topics if topic.essential]
        periods = query.scope.periods
        self.years = {y for p in periods for y in range(p.year, (p.through or p.year) + 1)}
        self._known = " ".join([query.question, *(c.name for c in query.scope.companies)])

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
        effect = effect_of(excerpt.whole)
        earlier = "" if qualifiers(effect, self._words) else effect_of(excerpt.before)
        around = topic.match(earlier + (excerpt.above if topic.essential else ""))
        return max(topic.match(effect), _IN_CONTEXT * around, _IN_PASSING * own)

    def gives(self, want: Want, text: str) -> bool:
        return gives(want, text, self._known)

    def narrows(self, excerpt: Excerpt) -> int:
        """How many words an explanation's subject has beyond those asked about."""
        return (
            len(qualifiers(effect_of(excerpt.whole), self._words)) if "cause" in self.wants else 0
        )

    def is_of_the_period(self, excerpt: Excerpt) -> bool | None:
        """Going by the first period that it names, as later ones are compared with that.

        None where the question or the excerpt names none.
        """
        texts = (excerpt.whole, excerpt.before, excerpt.subheading)
        if excerpt.kind == "row":
            texts = (excerpt.head, excerpt.text, "")
        named = next(filter(None, map(find_periods, texts)), ())
        if not (self.years and named) or "date" in self.wants:
            return None
        if excerpt.kind != "row" and not LOOKS_AHEAD.search(self.query.asked):
            named = named[:1]
        filing = self.corpus.filing(excerpt.sha256)
        years = {resolve_period(mention, [filing]).fiscal_year for mention in named}
        if not says_fiscal(self.query.asked):
            years |= {mention.year for mention in named}
        return not years.isdisjoint(self.years)

    @cached_property
    def _words(self) -> frozenset[str]:
        phrases = (p for topic in self.topics for p, worth in topic.phrases if worth > COVERED)
        return frozenset(stems(self._known)).union(*phrases)
