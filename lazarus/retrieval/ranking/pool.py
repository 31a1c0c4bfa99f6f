"""The passages of the few filings that one search looks at, scored by each path."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.lexical.bm25 import Lexicon, Scores
from lazarus.store.view import CorpusView
from lazarus.values.filing import Passage
from lazarus.values.search import Hit


class Pool:
    """A passage is known by its row: its place among all the filings' passages, end to end."""

    def __init__(self, corpus: CorpusView, sha256s: Iterable[str]) -> None:
        self.corpus = corpus
        self.sha256s = [sha256 for sha256 in sha256s if corpus.passages(sha256)]
        self.passages: list[Passage] = []
        self.owners: list[str] = []
        for sha256 in self.sha256s:
            self.passages += corpus.passages(sha256)
            self.owners += [sha256] * (len(self.passages) - len(self.owners))

    def __len__(self) -> int:
        return len(self.passages)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.corpus, self.sha256s)

    def rows_of(self, sha256: str) -> range:
        start = self.owners.index(sha256)
        return range(start, start + len(self.corpus.passages(sha256)))

    def place(self, row: int) -> tuple[str, int]:
        return self.owners[row], self.passages[row].page

    def cosines(self, text: str, models: SearchModels, trace: Trace) -> Scores | None:
        """NaN for the passages of a filing without vectors; None if none has any."""
        found = {
            sha256: models.cosines(text, self.corpus, sha256, trace) for sha256 in self.sha256s
        }
        if all(cosines is None for cosines in found.values()):
            return None
        parts = [
            np.full(len(self.corpus.passages(sha256)), np.nan) if cosines is None else cosines
            for sha256, cosines in found.items()
        ]
        return np.concatenate(parts, dtype=np.float64)

    def best_on_page(self, scores: Scores) -> Scores:
        """Each passage's score, raised to the best on its page. Rows of a matrix stay apart."""
        raised = np.empty_like(scores)
        for row, target in zip(np.atleast_2d(scores), np.atleast_2d(raised), strict=True):
            best = np.zeros(self._pages.max() + 1)
            np.maximum.at(best, self._pages, row)
            target[:] = best[self._pages]
        return raised

    def hit(self, rows: Sequence[int], score: float) -> Hit:
        """Passages of one page, the best first, as one result in reading order."""
        best, sha256 = self.passages[rows[0]], self.owners[rows[0]]
        return Hit(
            sha256=sha256,
            document=self.corpus.filing(sha256).title,
            page=best.page,
            text="\n".join(self.passages[row].text for row in sorted(rows)),
            score=round(float(score), 4),
            heading=best.heading,
            kind=best.kind,
        )

    @cached_property
    def _pages(self) -> "np.ndarray[tuple[int], np.dtype[np.int64]]":
        numbers: dict[tuple[str, int], int] = {}
        places = zip(self.owners, (passage.page for passage in self.passages), strict=True)
        return np.array([numbers.setdefault(place, len(numbers)) for place in places])


def best_first(scores: Scores, count: int) -> list[int]:
    """The rows with the highest scores above zero. Ties keep their order."""
    order = np.argsort(-scores, kind="stable")[:count]
    return [row for row in order.tolist() if scores[row] > 0]
