"""The changed sentences that bear on a question, best first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.changes.aligning import Pair, tells_results
from lazarus.analyst.changes.paragraphs import (
    FilingText,
    Paragraph,
    lasting_words,
    shingles_of,
    squashed,
)
from lazarus.analyst.changes.subjects import PRESENT, coverage
from lazarus.corpus.sentences import FilingSentence
from lazarus.finance.quantities import find_quantities
from lazarus.retrieval.routing.topics import Topic

#: A sentence with less new wording than this is no news.
_NEW = 0.3
_IN_CONTEXT = 0.6


@dataclass(frozen=True, eq=False)
class Edit:
    """A sentence that was added, removed or changed."""

    before: FilingSentence | None
    after: FilingSentence | None
    pair: Pair
    #: The share of its wording that the other filing has nowhere.
    novelty: float
    score: float = 0
    #: The topics that neither it nor its paragraph has.
    lacks: tuple[Topic, ...] = ()

    @property
    def shown(self) -> FilingSentence:
        sentence = self.after or self.before
        assert sentence is not None
        return sentence

    @property
    def moves_a_figure(self) -> bool:
        return bool(self.before and self.after and _amounts(self.before) != _amounts(self.after))

    @property
    def drops_words(self) -> bool:
        before, after = (
            {*lasting_words(s.text)} if s else set() for s in (self.before, self.after)
        )
        return bool(before - after) and not after - before

    @property
    def is_news(self) -> bool:
        return self.novelty >= _NEW


def edits_in(pair: Pair, old: FilingText, new: FilingText) -> Iterator[Edit]:
    before, after = _unshared(pair.before, pair.after), _unshared(pair.after, pair.before)
    for sentence in after:
        was = max(before, key=lambda other: _likeness(other, sentence), default=None)
        novelty = old.novelty(lasting_words(sentence.text))
        if was and _likeness(was, sentence) >= 0.3:
            before.remove(was)
            if novelty or _amounts(was) != _amounts(sentence):
                yield Edit(was, sentence, pair, novelty)
        elif novelty >= _NEW:
            yield Edit(None, sentence, pair, novelty)
    for sentence in before:
        if (novelty := new.novelty(lasting_words(sentence.text))) >= _NEW:
            yield Edit(sentence, None, pair, novelty)


def by_topic(edits: Sequence[Edit], topics: Sequence[Topic], *, of_figures: bool) -> list[Edit]:
    """Rare topics count most, and a topic that only the paragraph has counts less."""
    found = [_covered(edit, topics) for edit in edits]
    counts = [sum(worths[at] >= PRESENT for worths in found) for at in range(len(topics))]
    weights = [
        math.log(2 + len(edits) / (1 + count)) * (2 if topic.role == "name" else 1) if count else 0
        for topic, count in zip(topics, counts, strict=True)
    ]
    scored = [
        replace(
            edit,
            score=sum(a * b for a, b in zip(weights, worths, strict=True)) / (sum(weights) or 1)
            + 0.1 * edit.novelty
            + of_figures * 0.25 * edit.moves_a_figure
            - 0.2 * tells_results(edit.shown.text),
            lacks=tuple(t for t, worth in zip(topics, worths, strict=True) if worth < 0.5),
        )
        for edit, worths in zip(edits, found, strict=True)
        if max(worths) >= 0.5
    ]
    return sorted(scored, key=lambda edit: -edit.score)


def rolled_elsewhere(found: Sequence[Edit], old: FilingText, new: FilingText) -> Iterator[Edit]:
    """The sentences with new figures whose paragraphs were not paired, being cut or merged."""
    told = {
        id(sentence)
        for edit in found
        for sentence in (edit.before, edit.after)
        if edit.before and edit.after
    }
    before = {lasting_words(s.text): (p, s) for p in old.paragraphs for s in p.sentences}
    for paragraph in new.paragraphs:
        for sentence in paragraph.sentences:
            earlier, was = before.get(lasting_words(sentence.text), (None, None))
            if was and told.isdisjoint((id(sentence), id(was))):
                edit = Edit(was, sentence, Pair("rolled", earlier, paragraph, 0), 0)
                yield from [edit] * edit.moves_a_figure


def _covered(edit: Edit, topics: Sequence[Topic]) -> list[float]:
    paragraph = edit.pair.shown
    own = coverage(topics, " ".join(s.text for s in (edit.before, edit.after) if s))
    around = coverage(topics, f"{paragraph.heading} {paragraph.text}")
    return [max(a, _IN_CONTEXT * b) for a, b in zip(own, around, strict=True)]


def _unshared(paragraph: Paragraph | None, other: Paragraph | None) -> list[FilingSentence]:
    kept = {squashed(sentence.text) for sentence in (other.sentences if other else ())}
    return [s for s in (paragraph.sentences if paragraph else ()) if squashed(s.text) not in kept]


def _likeness(one: FilingSentence, other: FilingSentence) -> float:
    first, second = (shingles_of(lasting_words(sentence.text)) for sentence in (one, other))
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _amounts(sentence: FilingSentence) -> list[object]:
    return [quantity.amount for quantity in find_quantities(sentence.text)]
