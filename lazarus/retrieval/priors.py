"""How likely a passage is to answer, going by where it stands and not by what it says."""

import re
from functools import lru_cache

import numpy as np

from lazarus.retrieval.lexical import Scores
from lazarus.retrieval.pool import Pool
from lazarus.retrieval.query import Query
from lazarus.retrieval.router import EXPLAINS, Strategy
from lazarus.retrieval.vocabulary import Place, vocabulary
from lazarus.values.filing import Passage

#: Parts that touch on every subject and settle none.
_DISCOUNTS = (
    (re.compile(r"Forward.Looking|Cautionary|Safe Harbor|Table of Contents|\bIndex\b", re.I), 0.65),
    (re.compile(r"\. Exhibits|and Exhibits$|^Exhibit (?!99|13)|^Signatures|Glossary", re.I), 0.75),
    (re.compile(r"Risk Factors", re.I), 0.8),
)
_IN_PLACE = 1.25


def priors(pool: Pool, query: Query, strategy: Strategy, *, summaries: bool) -> Scores:
    kinds = _kind_weights(query, strategy) | ({} if summaries else {"summary": 0.0})
    headings = {passage.heading for passage in pool.passages}
    placed = {heading: heading_weight(heading, query.places) for heading in headings}
    weights = np.array([kinds[p.kind] * placed[p.heading] for p in pool.passages])
    if vocabulary().cover.search(query.asked):
        weights[[passage.page == 1 for passage in pool.passages]] *= _IN_PLACE
    return weights


def openings(pool: Pool, query: Query) -> list[int]:
    """The first passages of the parts that open with the subject, which may share no word with it."""
    rows: list[int] = []
    for place in (place for place in query.places if place.opening):
        for sha256 in pool.sha256s:
            within = (
                row
                for row, passage in enumerate(pool.passages)
                if pool.owners[row] == sha256 and _opens(place, passage)
            )
            rows += [row for row, _ in zip(within, range(2), strict=False)]
    return rows


def _opens(place: Place, passage: Passage) -> bool:
    plain = not _DISCOUNTS[0][0].search(passage.heading) and len(passage.text) > 150
    return plain and passage.kind == "narrative" and bool(place.heading.search(passage.heading))


def _kind_weights(query: Query, strategy: Strategy) -> dict[str, float]:
    if strategy.route != "open":
        return {"narrative": 0.92, "table": 1.0, "summary": 0.8}
    table = 0.75 if EXPLAINS.search(query.asked) else 0.92
    return {"narrative": 1.0, "table": table, "summary": 1.0}


def heading_weight(heading: str, places: tuple[Place, ...]) -> float:
    if any(place.heading.search(heading) for place in places):
        return _IN_PLACE
    return _discount(heading)


@lru_cache(maxsize=1 << 14)
def _discount(heading: str) -> float:
    return next((weight for pattern, weight in _DISCOUNTS if pattern.search(heading)), 1.0)
