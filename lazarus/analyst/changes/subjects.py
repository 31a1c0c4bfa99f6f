"""How far a sentence is about what a question asks."""

from collections.abc import Sequence
from functools import lru_cache

from lazarus.analyst.changes.asking import ChangeAsk
from lazarus.analyst.named_filings import without
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.question.request import Request
from lazarus.retrieval.routing.query import read_query
from lazarus.retrieval.routing.topics import Topic
from lazarus.text.function_words import is_function_word
from lazarus.text.stems import stemmed
from lazarus.values.search import Scope

#: A topic counts as present from here, which takes a synonym and leaves out a related line.
PRESENT = 0.55
_stemmed = lru_cache(maxsize=1 << 12)(stemmed)


def topics_of(ask: ChangeAsk, catalogue: Catalogue) -> list[Topic]:
    """What the question is about, once its company, its dates and its filings are set aside."""
    text = without(ask.subject, ask.company.spans)
    # Only the capital of the question's own first word makes no name.
    text = " ".join((text[:1].lower() + text[1:]).split())
    topics = read_query(Request(text, text, Scope((), find_periods(text), ())), catalogue).topics
    return [t for t in topics if t.essential and not is_function_word(t.wording)]


def coverage(topics: Sequence[Topic], text: str) -> list[float]:
    words = _stemmed(text)
    return [topic.match(words) for topic in topics]
