"""Real embedded Chroma, with more filings than SQLite takes parameters."""

from contextlib import closing

import numpy as np
import pytest

from lazarus import deadline
from lazarus.retrieval.dense.vectors import VectorIndex

FILINGS = [f"{number:05}" for number in range(33_000)]
EAST, NORTH = np.eye(2, dtype=np.float32)


class Shelf(frozenset):
    """A view of filings that have one vector each. Only the last two point east."""

    def embedded(self):
        return self

    def is_stored(self, _sha256):
        return True

    def vectors(self, sha256):
        deadline.check()
        return np.array([EAST if sha256 in FILINGS[-2:] else NORTH])


@pytest.fixture
def index(settings):
    with closing(VectorIndex(settings)) as opened:
        opened._chroma.discard = lambda: pytest.fail("the index was discarded")
        opened.update(Shelf([FILINGS[0], *FILINGS[-2:]]))
        yield opened


def test_a_key_that_sees_most_of_a_vast_corpus_is_served_by_the_index(index):
    index._held |= {*FILINGS}  # as if all were added, which would take minutes
    notes = []
    found = index.nearest(Shelf(FILINGS[:-1]), EAST, 2, notes)
    assert ([sha256 for _, sha256 in found], notes) == ([FILINGS[-2], FILINGS[0]], [])


def test_a_vast_removal_keeps_the_index(index, monkeypatch):
    index._held |= {*FILINGS}
    monkeypatch.setattr(Shelf, "is_stored", Shelf.__contains__)
    index.update(Shelf(FILINGS[:1]))
    assert index._chroma.call(lambda collection: collection.count()) == 1


def test_the_filings_held_are_listed_a_page_at_a_time(index, monkeypatch):
    monkeypatch.setattr("lazarus.retrieval.dense.vectors._MOST_NAMED", 2)
    index.close()
    index.update(Shelf())
    assert index._held == {FILINGS[0], *FILINGS[-2:]}


def test_a_deadline_that_passes_while_it_catches_up_does_not_spoil_it(index, monkeypatch):
    times = iter([0, 0])
    monkeypatch.setattr(deadline, "monotonic", lambda: next(times, 5))
    notes = []
    with deadline.within(1):
        index.nearest(Shelf(FILINGS[:3]), EAST, 1, notes)
    assert (notes, index._chroma.call(lambda collection: collection.count())) == ([], 5)
