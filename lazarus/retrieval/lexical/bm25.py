"""BM25 over the passages of a few filings, for topics that have several wordings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi
from rapidfuzz import process
from rapidfuzz.distance import OSA

from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.text.words import Key
from lazarus.values.filing import Passage

Scores = NDArray[np.float64]


class _Counts(BM25Okapi):  # type: ignore[misc]
    """BM25's term frequencies alone. Rarity is measured over the whole scope, not one filing."""

    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = dict.fromkeys(nd, 1.0)


class FilingIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        # rank-bm25 divides by the mean length, so no document may be empty.
        documents = [stems(f"{p.heading}\n{p.text}") or ["-"] for p in passages]
        self._counts = _Counts(documents or [["-"]], k1=1.2, b=0.6)
        self._texts = [f" {' '.join(document)} " for document in documents]
        self._whole = "|".join(self._texts)
        self.vocabulary: dict[str, float] = self._counts.idf

    def matches(self, phrases: Iterable[tuple[Key, float]]) -> Scores:
        """For each passage, the saturated frequency of the best of these phrases."""
        best = np.zeros(len(self._texts))
        for phrase, worth in phrases:
            if self.has(phrase):
                best = np.maximum(best, worth * self._frequencies(phrase))
        return best

    def has(self, phrase: Key) -> bool:
        if not all(word in self.vocabulary for word in phrase):
            return False
        return len(phrase) == 1 or f" {' '.join(phrase)} " in self._whole

    def _frequencies(self, phrase: Key) -> Scores:
        if len(phrase) == 1:
            single: Scores = self._counts.get_scores(phrase)
            return single
        wording, bm25 = f" {' '.join(phrase)} ", self._counts
        counts = np.array([text.count(wording) for text in self._texts])
        damping = bm25.k1 * (1 - bm25.b + bm25.b * np.array(bm25.doc_len) / bm25.avgdl)
        several: Scores = counts * (bm25.k1 + 1) / (counts + damping)
        return several


class Lexicon:
    """The passages of some filings, end to end."""

    def __init__(self, corpus: CorpusView, sha256s: Sequence[str]) -> None:
        self._indexes = [index_of(corpus, sha256) for sha256 in sha256s]
        self._matches: dict[Topic, Scores] = {}

    def matches(self, topic: Topic) -> Scores:
        if topic not in self._matches:
            parts = [index.matches(topic.phrases) for index in self._indexes]
            self._matches[topic] = np.concatenate(parts)
        return self._matches[topic]

    def rarity(self, topic: Topic) -> float:
        """Unlike rank-bm25's own measure, it is never negative."""
        matches = self.matches(topic)
        # A passage that has only a loose wording of the topic counts for less.
        holding = np.minimum(matches, 1).sum()
        return math.log(1 + (len(matches) - holding + 0.5) / (holding + 0.5))

    def scores(self, topics: Sequence[Topic]) -> Scores:
        """A row for each topic, and a column for each passage."""
        return np.array([t.weight * self.rarity(t) * self.matches(t) for t in topics])

    def has(self, topic: Topic) -> bool:
        return any(index.has(phrase) for phrase, _ in topic.phrases for index in self._indexes)

    def respelt(self, topic: Topic) -> Topic:
        """A long word that the filings lack, read as theirs if one slip away. Never a name."""
        word = topic.key[0]
        plain = topic.role == "subject" and topic.wording.isalpha() and topic.wording.islower()
        if not plain or len(topic.wording) < 6 or self.has(topic):
            return topic
        near = (other for other in self._vocabulary if other[0] == word[0])
        found = process.extractOne(word, near, scorer=OSA.distance, score_cutoff=1)
        return replace(topic, phrases=(((found[0],), 1.0),)) if found else topic

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted({word for index in self._indexes for word in index.vocabulary})


def index_of(corpus: CorpusView, sha256: str) -> FilingIndex:
    return corpus.derive(sha256, "bm25", lambda: FilingIndex(corpus.passages(sha256)))
