"""How likely a passage is to answer, going by where it stands and not by what it says."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from lazarus.retrieval.lexical.bm25 import Scores
from lazarus.retrieval.ranking.pool import Pool
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.router import Strategy

#: Parts that touch on every subject and settle none.
_DISCOUNTS = (
    (re.compile(r"Forward.Looking|Cautionary|Safe Harbor|Table of Contents|\bIndex\b", re.I), 0.65),
    (re.compile(r"\. Exhibits|and Exhibits$|^Exhibit (?!99|13)|^Signatures|Glossary", re.I), 0.75),
    (re.compile(r"Risk Factors", re.I), 0.8),
)
_IN_PLACE = 1.25
_OF_A_PART = re.compile(r" > [^>]*(?:\bSegments?\b|[a-z] Business\b)[^>]*$", re.IGNORECASE)


def priors(pool: Pool, query: Query, strategy: Strategy, *, summaries: bool) -> Scores:
    kinds = _kind_weights(query, strategy) | ({} if summaries else {"summary": 0.0})
    headings = {passage.heading for passage in pool.passages}
    placed = {heading: heading_weight(heading, query) for heading in headings}
    return np.array([kinds[p.kind] * placed[p.heading] for p in pool.passages])


def heading_weight(heading: str, query: Query) -> float:
    in_place = any(place.is_under(heading) for place in query.places)
    weight = _IN_PLACE if in_place else _discount(heading)
    return weight * (0.85 if query.is_of_whole_company and _OF_A_PART.search(heading) else 1)


def usual_places(pool: Pool, query: Query) -> Iterator[int]:
    """The rows where a filing gives a usual answer, which may share no word with the question."""
    for place in query.places:
        for sha256 in pool.sha256s[:3]:
            rows = pool.rows_of(sha256)
            if place in query.stock_answers:
                answering = (row for row in rows if place.is_answered_by(pool.passages[row].text))
                yield from islice(answering, 3)
            if place.opening:
                under = (row for row in rows if place.is_under(pool.passages[row].heading))
                yield from islice((row for row in under if _has_substance(pool, row)), 2)


def _has_substance(pool: Pool, row: int) -> bool:
    passage = pool.passages[row]
    return (
        passage.kind == "narrative" and len(passage.text) > 150 and _discount(passage.heading) == 1
    )


def _kind_weights(query: Query, strategy: Strategy) -> dict[str, float]:
    if strategy.route != "open":
        return {"narrative": 0.92, "table": 1.0, "summary": 0.8}
    table = 0.75 if query.request.asks_why else 0.92
    return {"narrative": 1.0, "table": table, "summary": 1.0}


@lru_cache(maxsize=1 << 14)
def _discount(heading: str) -> float:
    return next((weight for pattern, weight in _DISCOUNTS if pattern.search(heading)), 1.0)
