"""Which series a question means: those that account for most of its words, and add the fewest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations, pairwise

from lazarus.analyst.worksheet.request import Request
from lazarus.analyst.worksheet.series import Series
from lazarus.analyst.worksheet.terms import is_year, weight

#: What a word of the question is worth, by where the page has it.
_OWN, _PARENT, _SUBJECT, _CONTEXT, _SENTENCE = 1.0, 0.8, 0.9, 0.3, 0.8
_IN_ORDER = 0.25
#: Two readings this close are a toss-up.
_CLOSE = 0.2
#: The most series that are tried in pairs.
_PAIRED = 40


@dataclass(frozen=True)
class Choice:
    series: tuple[Series, ...]
    score: float
    #: The next best reading, if it is nearly as good.
    rival: tuple[Series, ...] = ()


class Matcher:
    def __init__(self, request: Request, series: Sequence[Series]) -> None:
        self.request = request
        self._terms = [term for term, _ in request.terms]
        self._asked = frozenset(self._terms)
        self._pairs = frozenset(pairwise(self._terms))
        self._counts = Counter([*self._terms, *pairwise(self._terms)])
        self._joins = request.says(
            r"(?<!\d )(?<!\d, )(?:and|plus)(?! (?:fy ?|fiscal )?\d)|[a-z_]+, [a-z_]+"
        )
        self._credits = {each: self._credit(each) for each in series}
        self._costs = {each: self._cost(each) for each in series}
        #: Best first. Of equals, the one printed first.
        self.series = sorted(series, key=lambda each: -self.score([each]))

    def score(self, chosen: Iterable[Series]) -> float:
        """A word counts for as many of the series as the question has it times."""
        worths: dict[Sequence[str], list[float]] = defaultdict(list)
        cost = 0.0
        for series in chosen:
            cost += self._costs[series]
            for key, worth in self._credits[series].items():
                worths[key].append(worth)
        return sum(sum(nlargest(self._counts[key], w)) for key, w in worths.items()) - cost

    def one(self, usable: Callable[[Series], object]) -> Choice | None:
        return _best(((s,), self.score([s])) for s in self.series if usable(s))

    def two(self, bonus: Callable[[Series, Series], float | None]) -> Choice | None:
        """The best pair in order of asking, among those to which `bonus` gives a number."""
        likely = dict.fromkeys([*self.series[:_PAIRED], *(s for s in self.series if s.is_total)])
        pairs = (self._in_order(a, b) for a, b in combinations(likely, 2))
        return _best(
            (pair, self.score(pair) + extra)
            for pair in pairs
            if (extra := bonus(*pair)) is not None
        )

    def with_siblings(self, first: Series, others: Sequence[Series] = ()) -> list[Series]:
        """A series, and those beside it that the question names too: "land and buildings"."""
        chosen = [first]
        for series in self.series if self._joins else ():
            if series in (*chosen, *others) or series.is_total or not alongside(first, series):
                continue
            if self.unasked(series) and not series.in_sentence:
                continue
            gain = self.score([*chosen, *others, series]) - self.score([*chosen, *others])
            if gain >= 0.6:
                chosen.append(series)
        return chosen

    def unexplained(self, chosen: Iterable[Series]) -> list[tuple[str, tuple[int, int]]]:
        """The question's telling terms that neither these series nor their table has."""
        credited = {key for series in chosen for key in self._credits[series]}
        return [
            (term, span)
            for term, span in self.request.terms
            if term not in credited and weight(term) > 0.5 and not is_year(term)
        ]

    def unasked(self, series: Series) -> list[str]:
        """The telling terms of a series' name that the question lacks."""
        lacking = [term for term in (*series.label, *series.heading) if term not in self._asked]
        return [term for term in lacking if weight(term) > 0.7]

    def names(self, series: Series) -> bool:
        """Whether any telling word of the question is in the series' own name."""
        return any(worth > _CONTEXT * 1.5 for worth in self._credits[series].values())

    def _credit(self, series: Series) -> dict[Sequence[str], float]:
        own = _SENTENCE if series.in_sentence else _OWN
        places = (
            (series.context, _SUBJECT if series.is_bare else _CONTEXT),
            (series.parents, _PARENT),
            (series.asides, _PARENT),
            ((*series.label, *series.heading), own),
        )
        credit: dict[Sequence[str], float] = {
            term: worth * weight(term)
            for terms, worth in places
            for term in self._asked.intersection(terms)
            if not (is_year(term) and terms is series.context)
        }
        joined = [(*before[-1:], *series.label[:1]) for before in (series.parents, series.heading)]
        for name in (series.label, series.heading, *joined):
            credit |= dict.fromkeys(self._pairs.intersection(pairwise(name)), _IN_ORDER * own)
        return credit

    def _cost(self, series: Series) -> float:
        def missed(terms: Sequence[str]) -> float:
            lacking = sum(weight(term) for term in terms if term not in self._asked)
            return lacking / max(1.0, sum(map(weight, terms))) + 0.08 * lacking

        if series.in_sentence:
            return 0.7 + 0.3 * missed(series.label) + 0.5 * series.derived
        heading = 0.05 if series.heading == ("total",) else 0.4 * missed(series.heading)
        return missed(series.label) + heading + 0.1 * missed(series.parents) + 0.6 * series.derived

    def _in_order(self, a: Series, b: Series) -> tuple[Series, Series]:
        def place(one: Series, other: Series) -> float:
            mine, theirs = self._credits[one], self._credits[other]
            places = [n for n, t in enumerate(self._terms) if mine.get(t, 0) > theirs.get(t, 0)]
            return sum(places) / len(places) if places else len(self._terms)

        return (a, b) if place(a, b) <= place(b, a) else (b, a)


def alongside(one: Series, other: Series) -> bool:
    """Whether two series share a column or a row of a table, or else a sentence."""
    if one.table is not other.table and one.table.lead != other.table.lead:
        return False
    same_row = (one.label, one.parents) == (other.label, other.parents)
    return one.in_sentence or one.heading == other.heading or same_row


def _best(scored: Iterator[tuple[tuple[Series, ...], float]]) -> Choice | None:
    ranked = sorted(scored, key=lambda pair: -pair[1])
    if not ranked:
        return None
    (best, score), *rest = ranked
    rivals = (other for other, worth in rest if worth > score - _CLOSE and _differ(best, other))
    return Choice(best, score, next(rivals, ()))


def _differ(one: Sequence[Series], other: Sequence[Series]) -> bool:
    def amounts(chosen: Sequence[Series]) -> set[object]:
        return {abs(point.amount) for series in chosen for point in series.points}

    return not (amounts(one) <= amounts(other) or amounts(other) <= amounts(one))
