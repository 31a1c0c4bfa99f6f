"""Prose questions: the few sentences of a filing that answer, quoted and cited."""

from collections.abc import Sequence

from lazarus.retrieval.retriever import Retriever
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal
from lazarus.values.search import Hit


def quote_answer(
    question: str, hits: Sequence[Hit], corpus: CorpusView, retriever: Retriever, *, strictness: int
) -> Proposal:
    """Above a strictness of 0, an excerpt that has every topic is preferred to a likelier one."""
    # Imported here, as it brings in numpy, which a question about a statement does without.
    from lazarus.analyst.quoting.answer import answer

    return answer(retriever.read(question, corpus), hits, corpus, retriever, strictness)
