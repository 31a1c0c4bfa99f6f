"""The family of figures that is nearest to a question whose line or axis no rule could place."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.tables.printed.axes import COMPONENTS, PLAIN, Axis, kind_of
from lazarus.analyst.tables.printed.breakdowns import Breakdown, Breakdowns
from lazarus.analyst.tables.printed.families import Family, find_families
from lazarus.finance.periods import Period
from lazarus.question.scope import filings_for
from lazarus.question.subject import Line
from lazarus.retrieval.facts.ranker import RankedFact, Relevance
from lazarus.retrieval.routing.query import subjects_of
from lazarus.retrieval.routing.topics import Topic
from lazarus.text.stems import stemmed
from lazarus.values.filing import Filing

#: What a word counts for over the table, as against on the family's own rows.
_OVER_THE_TABLE = 0.75
#: A family needs this share of the line's words, unless it adds up to the line's figure.
_COVERED = 0.6
_RERANKED, _PER_LOGIT = 12, 0.03
_ROUNDING = Decimal("0.0015")


def nearest_breakdown(
    line: Line,
    period: Period,
    axis: Axis,
    like: Breakdown | None,
    breakdowns: Breakdowns,
    relevance: Relevance,
) -> Breakdown | None:
    """It is chosen by its words and its total, so it always has a doubt.

    With `like`, only one with the same members will do.
    """
    for filing in filings_for(period, breakdowns.filings)[:2]:
        every = find_families(filing.sha256, period, breakdowns.corpus)
        scores = _scores(line, period, axis, filing, every, breakdowns)
        scores = {
            at: s for at, s in scores.items() if not like or every[at].likeness(like.family) >= 0.5
        }
        close = sorted(scores, key=lambda at: -scores[at])[:_RERANKED]
        texts = [_in_words(every[at]) for at in close]
        logits = relevance(f"{line.text} by {axis}", texts) if texts else None
        for at, logit in zip(close, logits or (), strict=False):
            scores[at] += _PER_LOGIT * logit
        if close:
            best = every[max(close, key=scores.__getitem__)]
            doubt = f"the table on page {best.chief.table.page} is only the nearest to the question"
            return Breakdown(best, axis.kind or kind_of(best, every), None, (doubt,))
    return None


def _scores(
    line: Line,
    period: Period,
    axis: Axis,
    filing: Filing,
    every: Sequence[Family],
    breakdowns: Breakdowns,
) -> dict[int, float]:
    """By each family's place, for those that may be the line's."""
    texts = [_Words.of(family) for family in every]

    def used(words: str) -> list[Topic]:
        """The asker's words that no family has tell none from another."""
        topics = subjects_of(f"the {words}", breakdowns.catalogue)
        return [t for t in topics if t.role != "subject" or any(w.has(t) for w in texts)]

    topics, others = used(line.text), used(f"{axis.words} {axis.members}")
    ranked = breakdowns.ranker.rank(
        line, [filing], breakdowns.corpus, keep=lambda f: covers(f.cell, period), limit=3
    )
    is_count = line.measure is not None and line.measure.unit == "count"
    scores = {}
    for at, (family, words) in enumerate(zip(every, texts, strict=True)):
        tie = max((one.confidence for one in ranked if _comes_to(family, one)), default=0) ** 0.5
        covered = words.cover(topics)
        fit = min(axis.fit(family, every), 2 * PLAIN) / PLAIN
        is_lines = axis.kind not in ("", COMPONENTS) and breakdowns.is_of_lines(family)
        is_off = is_lines or (axis.kind in ("region", "segment") and fit < 0.5)
        is_off = is_off or (is_count and family.chief.cell.unit != "count")
        if not is_off and (covered >= _COVERED or tie >= _COVERED):
            size = min(len(family.names), 8) / 40 + bool(family.total) / 10
            size -= 0.1 * (1 - len(family.names) / len(family.parts))
            size -= 0.3 * (family.geographic > 0.6 and axis.kind not in ("region", "segment"))
            scores[at] = covered + 0.6 * tie + 0.15 * fit + 0.8 * words.cover(others) + size
    return scores


def _comes_to(family: Family, ranked: RankedFact) -> bool:
    total = abs(ranked.fact.cell.amount)
    return abs(abs(family.sum) - total) <= total * _ROUNDING


class _Words(NamedTuple):
    """A family's stems: of its total and its headings, of each part, and of the text over it."""

    own: str
    parts: list[str]
    over: str

    @classmethod
    def of(cls, family: Family) -> "_Words":
        cell = family.chief.cell
        own = (cell.label * bool(family.total), cell.heading, cell.subject, *cell.parents)
        return cls(stemmed(" | ".join(own)), [*map(stemmed, family.names)], stemmed(family.context))

    def has(self, topic: Topic) -> float:
        """What only one part is called says little of the whole."""
        shared = 1.5 * sum(map(topic.match, self.parts)) / len(self.parts)
        return max(topic.match(self.own), min(shared, 1), _OVER_THE_TABLE * topic.match(self.over))

    def cover(self, topics: Sequence[Topic]) -> float:
        return sum(map(self.has, topics)) / len(topics) if topics else 0


def _in_words(family: Family) -> str:
    parts = ", ".join(part.name for part in family.parts)
    return f"{family.context[-200:]}. {family.chief.cell.label}: {parts}"[:500]
