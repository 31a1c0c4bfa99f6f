"""The guidance that is nearest to a question whose words name no line of it.

The sentence is chosen first, and then the figure in it, since a long sentence is often misread.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lazarus.analyst.guidance.asking import GuidanceAsk
from lazarus.analyst.guidance.expectations import Expectation
from lazarus.analyst.guidance.matching import NARROWED
from lazarus.corpus.sentences import sentences_of
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.lexical.bm25 import Lexicon
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stemmed

#: What a topic counts for in the text that leads up to the sentence.
_IN_CONTEXT = 0.6
_SENTENCES_BEFORE = 4
#: The asker's verb, an aside or a word that the filing never uses counts for little.
_WORTH, _LOOSE = {"measure": 1.5, "name": 1.5}, 0.25
_RERANKED, _PER_LOGIT = 12, 0.04
#: The share of the question that must be there, and the reranker's logit that makes up for half.
_COVERED, _SURE = 0.6, 2.0
_JOINT = re.compile(r"[,;] | (?:and|while|but|including|of which|as well as) ")
_DEDUCTED = re.compile(r"\b(?:net of|excluding|(?:compared|versus) \w+)(?: \w+)? $")


def nearest_expectation(
    ask: GuidanceAsk, expectations: Sequence[Expectation], corpus: CorpusView, relevance: Relevance
) -> Expectation | None:
    """Its sentence or that one's lead-in must have the asker's measure and each of the names."""
    if not (ask.topics and expectations):
        return None
    worth = _worths(ask, Lexicon(corpus, [expectations[0].facts[0].sha256]))
    by_sentence = defaultdict(list)
    for one in expectations:
        by_sentence[one.sentence].append(one)
    before = _lead_ins(expectations, corpus)
    chosen = [_figure_asked_for(ask, some, worth) for some in by_sentence.values()]
    covered = {one: _coverage(worth, one, before.get(one.sentence, "")) for one in chosen}
    close = [one for one in chosen if covered[one] >= _COVERED / 2]
    close = sorted(close, key=lambda one: -covered[one] - _fitness(one, ask))[:_RERANKED]
    texts = [f"{one.facts[0].table.title}: {one.sentence}"[:600] for one in close]
    logits = (relevance(ask.question, texts) if texts else None) or [0.0] * len(close)
    scores = {
        one: covered[one] + _fitness(one, ask) + _PER_LOGIT * logit
        for one, logit in zip(close, logits, strict=True)
        if logit >= _SURE or covered[one] >= (_COVERED if logit > -4 * _SURE else 1 - _LOOSE / 2)
    }
    return max(scores, key=scores.__getitem__, default=None)


def _worths(ask: GuidanceAsk, lexicon: Lexicon) -> dict[Topic, float]:
    words = ask.line.words if ask.line else ()
    loose = {word.text for word in words if word.standing in ("verb", "aside")}
    return {
        topic: _WORTH.get(topic.role)
        or (_LOOSE if topic.wording in loose or not lexicon.has(topic) else 1)
        for topic in ask.topics
    }


def _lead_ins(expectations: Sequence[Expectation], corpus: CorpusView) -> dict[str, str]:
    """For each of their sentences, the few that come before it in its section."""
    sentences = sentences_of(corpus, expectations[0].facts[0].sha256)
    wanted = {one.sentence for one in expectations}
    return {
        one.text: " ".join(
            earlier.text
            for earlier in sentences[max(0, at - _SENTENCES_BEFORE) : at]
            if (earlier.section, earlier.headings) == (one.section, one.headings)
        )
        for at, one in enumerate(sentences)
        if one.text in wanted
    }


def _figure_asked_for(
    ask: GuidanceAsk, expectations: Sequence[Expectation], worth: dict[Topic, float]
) -> Expectation:
    """Of one sentence's, the one whose own words have most of the question. Else the main one."""
    sentence = expectations[0].sentence
    stretches = list(_stretches(sentence))
    named = [topic for topic in worth if worth[topic] > _LOOSE]

    def fit(one: Expectation) -> float:
        start = sentence.find(one.cell.printed)
        own = " ".join(sentence[a:b] for a, b in stretches if a <= start < b)
        words = stemmed(f"{own} | {one.cell.label * one.is_labelled}")
        said = sum(t.match(words) * (0.5 if t.role == "measure" else 1) for t in named)
        is_deducted = bool(_DEDUCTED.search(sentence, 0, max(start, 0)))
        signs = 2 * _fitness(one, ask) - 2 * is_deducted
        return said + signs - start / 10**3

    return max([one for one in expectations if one.is_guidance] or expectations, key=fit)


def _stretches(sentence: str) -> Iterator[tuple[int, int]]:
    """The sentence, cut at the last comma or conjunction between figures that are no list."""
    start = 0
    for first, second in pairwise(find_quantities(sentence)):
        between = first.span[1], second.span[0]
        is_listed = sentence[slice(*between)].strip(" ,") in ("", "and")
        if not is_listed and (joints := list(_JOINT.finditer(sentence, *between))):
            yield start, joints[-1].start()
            start = joints[-1].start()
    yield start, len(sentence)


def _coverage(worth: dict[Topic, float], one: Expectation, before: str) -> float:
    table = one.facts[0].table
    own = stemmed(f"{one.cell.label} | {one.sentence}")
    around = stemmed(f"{table.section} | {table.title} | {before}")
    found = {topic: max(topic.match(own), _IN_CONTEXT * topic.match(around)) for topic in worth}
    if any(topic.role == "name" and not share for topic, share in found.items()):
        return 0
    measures = [topic for topic in worth if topic.role == "measure"]
    # Where the question names a measure and no more, only guidance for that very line will do.
    is_bare = all(topic.role == "measure" or w == _LOOSE for topic, w in worth.items())
    if measures and is_bare and not _is_for_the_whole(one, measures):
        return 0
    if measures and not any(found[topic] > _IN_CONTEXT / 2 for topic in measures):
        return 0.5 * sum(worth[t] * found[t] for t in worth) / sum(worth.values())
    return sum(worth[topic] * found[topic] for topic in worth) / sum(worth.values())


def _is_for_the_whole(one: Expectation, measures: Sequence[Topic]) -> bool:
    """Capital expenditures "for pollution control" are not, and those for a whole list are."""
    words = stemmed(f"{one.cell.label} | {one.sentence} | {one.facts[0].table.title}")
    is_named = any(topic.match(words) > 0.5 for topic in measures)
    purpose = NARROWED.sub("", one.cell.label)
    is_list = re.search(rf"{re.escape(purpose[:12])}[^,.]*,[^,.]+,", one.sentence)
    is_narrowed = purpose and not is_list and not any(t.match(stemmed(purpose)) for t in measures)
    is_own = one.is_guidance or any(t.match(stemmed(one.cell.label)) > 0.5 for t in measures)
    return is_named and is_own and not is_narrowed


def _fitness(one: Expectation, ask: GuidanceAsk) -> float:
    """What its period, its unit and its place in the sentence add or take away."""
    names_year = ask.period and str(ask.period.fiscal_year) in one.sentence
    signs = (
        (0.15, bool(ask.period and (one.period or names_year))),
        (0.15, one.is_move if ask.wants_move else bool(ask.unit or currency_of(one.cell.unit))),
        (-0.1, one.is_component),
        (-0.1, one.is_move and not ask.wants_move),
        (-0.05, not one.is_labelled),
        (-0.1, not one.is_guidance),
    )
    return sum(weight * sign for weight, sign in signs)
