"""Prose questions: the few sentences of a filing that answer, quoted and cited."""

import re
from collections.abc import Sequence

from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.terms import stems
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation, Proposal
from lazarus.values.search import Hit


def quote_answer(
    question: str, hits: Sequence[Hit], corpus: CorpusView, retriever: Retriever, *, strictness: int
) -> Proposal:
    asked = set(stems(question))
    found = [(hit, s) for hit in hits for s in re.split(r"(?<=\.)\s+", hit.text) if len(s) < 600]
    if not found:
        text = "Nothing in the filings answers this."
        return Proposal(text=text, reasoner="builtin", abstention="not_disclosed")
    hit, quote = max(found, key=lambda pair: len(asked.intersection(stems(pair[1]))))
    citation = Citation(sha256=hit.sha256, document=hit.document, page=hit.page, quote=quote)
    doubts = tuple(sorted(asked.difference(stems(quote))))
    return Proposal(text=quote, reasoner="builtin", citations=(citation,), doubts=doubts)
