"""A filing's own words, set out in an answer so that the judge can find them on their page."""

from collections.abc import Iterable
from typing import NamedTuple

from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation


class Quotation(NamedTuple):
    sha256: str
    page: int
    text: str


def set_out(
    quotations: Iterable[Quotation], corpus: CorpusView
) -> tuple[str, tuple[Citation, ...]]:
    """Each in double quotes with its source, and a citation for each. A repeat is left out."""
    parts: list[str] = []
    citations: list[Citation] = []
    for sha256, page, text in dict.fromkeys(quotations):
        title = corpus.filing(sha256).title
        same_filing = citations and citations[-1].sha256 == sha256
        source = f"page {page}" if same_filing else f"{title[:100]}, page {page}"
        parts.append(f'"{text}" ({source})')
        citations.append(Citation(sha256=sha256, document=title, page=page, quote=text))
    return " ".join(parts), tuple(citations)
