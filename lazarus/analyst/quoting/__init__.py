"""Prose questions: the few sentences of a filing that answer, quoted and cited."""

from collections.abc import Sequence

from lazarus.question.request import Request
from lazarus.retrieval.retriever import Retriever
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal
from lazarus.values.search import Hit

#: For each strictness, how many pages are read.
_PAGES = (8, 12, 16)


def quote_answer(
    request: Request,
    hits: Sequence[Hit],
    corpus: CorpusView,
    retriever: Retriever,
    *,
    strictness: int,
) -> Proposal:
    """Above a strictness of 0, an excerpt that has every topic is preferred to a likelier one."""
    # Imported here, as they bring in numpy, which a question about a statement does without.
    from lazarus.analyst.quoting.answer import answer
    from lazarus.analyst.quoting.question import ProseQuestion

    query = retriever.read(request)
    question = ProseQuestion(request, query, hits[: _PAGES[strictness]], corpus)
    return answer(question, retriever, thorough=strictness > 0)
