"""Relevant segment extraction: runs of neighbouring passages, with the weak ones between them."""

from collections.abc import Iterator
from itertools import groupby

from lazarus.retrieval.lexical.bm25 import Scores
from lazarus.retrieval.ranking.pool import Pool, best_first
from lazarus.values.search import Hit

_LONGEST = 8
#: A passage adds to a segment if it scores more than this share of the best.
_BREAK_EVEN = 0.5


def extract_segments(pool: Pool, scores: Scores, k: int) -> Iterator[Hit]:
    """The best segments, cut at page ends so that each result still has one page to cite."""
    seeds = best_first(scores, k)
    if not seeds:
        return
    worth = scores / scores[seeds[0]] - _BREAK_EVEN
    # However poor a passage is, it may bridge two good ones.
    worth[worth < -0.1] = -0.1
    taken: set[int] = set()
    for seed in seeds:
        if seed not in taken:
            rows = _grown(pool, worth, seed, taken)
            taken.update(rows)
            pages = [list(on) for _, on in groupby(rows, pool.place)]
            for page in sorted(pages, key=lambda on: -scores[on].max()):
                yield pool.hit(sorted(page, key=lambda row: -scores[row]), scores[page].max())


def _grown(pool: Pool, worth: Scores, seed: int, taken: set[int]) -> range:
    """The run around a passage with the greatest total worth."""

    def joins(row: int) -> bool:
        inside = 0 <= row < len(pool) and pool.owners[row] == pool.owners[seed]
        return inside and row not in taken and pool.passages[row].kind != "summary"

    runs = (
        range(start, end)
        for start in range(seed - _LONGEST + 1, seed + 1)
        for end in range(seed + 1, start + _LONGEST + 1)
    )
    whole = (run for run in runs if all(map(joins, run)))
    return max(whole, key=lambda run: worth[run].sum(), default=range(seed, seed + 1))
