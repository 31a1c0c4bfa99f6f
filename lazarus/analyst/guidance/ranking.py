"""The guidance that is nearest to a question whose words name no line of it."""

import re
from collections.abc import Sequence

from lazarus.analyst.guidance.asking import GuidanceAsk
from lazarus.analyst.guidance.expectations import Expectation
from lazarus.analyst.guidance.matching import NARROWED
from lazarus.corpus.sentences import sentences_of
from lazarus.finance.quantities import currency_of
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stemmed

#: What a topic counts for in the figure's sentence, and in the text that leads up to it.
_IN_SENTENCE, _IN_CONTEXT = 0.8, 0.6
_SENTENCES_BEFORE = 4
_WORTH = {"measure": 2.0, "name": 1.5}
_RERANKED, _PER_LOGIT = 12, 0.04
#: The share of the question that must be there, and the reranker's logit that makes up for half.
_COVERED, _SURE = 0.55, 2.0


def nearest_expectation(
    ask: GuidanceAsk, expectations: Sequence[Expectation], corpus: CorpusView, relevance: Relevance
) -> Expectation | None:
    """Its sentence must have the asker's measure, and it or its lead-in each of the names."""
    if not (ask.topics and expectations):
        return None
    before = _lead_ins(expectations, corpus)
    covered = {one: _coverage(ask.topics, one, before) for one in expectations}
    close = [one for one in expectations if covered[one] >= _COVERED / 2]
    close = sorted(close, key=lambda one: -covered[one] - _fitness(one, ask))[:_RERANKED]
    texts = [f"{one.facts[0].table.title}: {one.facts[0].table.lead}"[:600] for one in close]
    logits = (relevance(ask.question, texts) if texts else None) or [0.0] * len(close)
    scores = {
        one: covered[one] + _fitness(one, ask) + _PER_LOGIT * logit
        for one, logit in zip(close, logits, strict=True)
        if logit >= _SURE or (covered[one] >= _COVERED and logit > -3 * _SURE)
    }
    return max(scores, key=scores.__getitem__, default=None)


def _lead_ins(expectations: Sequence[Expectation], corpus: CorpusView) -> dict[str, str]:
    """For each of their sentences, the few that come before it in its section."""
    sentences = sentences_of(corpus, expectations[0].facts[0].sha256)
    wanted = {one.facts[0].table.lead for one in expectations}
    return {
        one.text: " ".join(
            earlier.text
            for earlier in sentences[max(0, at - _SENTENCES_BEFORE) : at]
            if (earlier.section, earlier.headings) == (one.section, one.headings)
        )
        for at, one in enumerate(sentences)
        if one.text in wanted
    }


def _coverage(topics: Sequence[Topic], one: Expectation, before: dict[str, str]) -> float:
    table = one.facts[0].table
    own, sentence = stemmed(f"{one.cell.label} | {one.clause}"), stemmed(table.lead)
    around = stemmed(f"{table.section} | {table.title} | {before.get(table.lead, '')}")
    found = {
        t: max(t.match(own), _IN_SENTENCE * t.match(sentence), _IN_CONTEXT * t.match(around))
        for t in topics
    }
    is_absent = any(t.role == "name" and not worth for t, worth in found.items())
    measures = [topic for topic in topics if topic.role == "measure"]
    if is_absent or (measures and max(t.match(sentence + own) for t in measures) < _COVERED):
        return 0
    if measures == [*topics] and _is_for_one_purpose(one, topics):
        return 0
    worth = {topic: _WORTH.get(topic.role, 1) for topic in topics}
    return sum(worth[topic] * found[topic] for topic in topics) / sum(worth.values())


def _is_for_one_purpose(one: Expectation, topics: Sequence[Topic]) -> bool:
    """As capital expenditures "for pollution control" are, and those for a whole list are not."""
    purpose = NARROWED.sub("", one.cell.label)
    is_list = re.search(rf"{re.escape(purpose[:12])}[^,.]*,[^,.]+,", one.facts[0].table.lead)
    return bool(purpose and not is_list and not any(t.match(stemmed(purpose)) for t in topics))


def _fitness(one: Expectation, ask: GuidanceAsk) -> float:
    """What its period, its unit and its place in the sentence add or take away."""
    names_year = ask.period and str(ask.period.fiscal_year) in one.facts[0].table.lead
    signs = (
        (0.2, bool(ask.period and (one.period or names_year))),
        (0.15, one.is_move if ask.wants_move else bool(ask.unit or currency_of(one.cell.unit))),
        (-0.15, one.is_component),
        (-0.1, one.is_move and not ask.wants_move),
        (-0.1, not one.is_labelled),
    )
    return sum(weight * sign for weight, sign in signs)
