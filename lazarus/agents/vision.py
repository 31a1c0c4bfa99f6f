"""The pages that a vision model should see: charts, and scans."""

import re
from collections.abc import Sequence

from lazarus.store.view import CorpusView
from lazarus.values.search import Hit

_MOST_IMAGES = 3
_PICTURE = re.compile(r"\b(?:chart|graph|diagram|map|picture)s?\b", re.IGNORECASE)


def pictured_pages(question: str, hits: Sequence[Hit], corpus: CorpusView) -> list[Hit]:
    """A stand-in passage for each such page, so that the model can cite it.

    The judge sees no images, so a reading stays unverified unless the page's text confirms it.
    """
    pdfs = [hit for hit in hits if corpus.filing(hit.sha256).media_type == "pdf"]
    pages = [
        (hit, hit.page)
        for hit in pdfs
        if _PICTURE.search(f"{question} {hit.text}")
        or corpus.page(hit.sha256, hit.page).source == "ocr"
    ]
    pages += [(hit, page) for hit in pdfs for page in corpus.filing(hit.sha256).unreadable_pages]
    distinct = {(hit.sha256, page): hit.document for hit, page in pages}
    return [
        Hit(sha256=sha256, document=document, page=page, text=f"(attached image {n})", score=0)
        for n, ((sha256, page), document) in enumerate(list(distinct.items())[:_MOST_IMAGES], 1)
    ]
