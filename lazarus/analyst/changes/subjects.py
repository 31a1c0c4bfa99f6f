"""How far a sentence is about what a question asks."""

from collections.abc import Sequence
from functools import lru_cache

from lazarus.analyst.changes.asking import ChangeAsk
from lazarus.analyst.named_filings import without
from lazarus.finance.catalogue import Catalogue
from lazarus.retrieval.routing.query import subjects_of
from lazarus.retrieval.routing.topics import Topic
from lazarus.text.stems import stemmed

#: A topic counts as present from here, which takes a synonym and leaves out a related line.
PRESENT = 0.55
_stemmed = lru_cache(maxsize=1 << 12)(stemmed)


def topics_of(ask: ChangeAsk, catalogue: Catalogue) -> list[Topic]:
    """What the question is about, once its company, its dates and its filings are set aside."""
    return subjects_of(without(ask.subject, ask.company.spans), catalogue)


def coverage(topics: Sequence[Topic], text: str) -> list[float]:
    words = _stemmed(text)
    return [topic.match(words) for topic in topics]
