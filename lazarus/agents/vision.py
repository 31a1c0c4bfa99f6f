"""The pages that a vision model should see: charts, and scans."""

import re
from collections.abc import Sequence

from lazarus.agents.inquiry import Inquiry
from lazarus.models.llm import LanguageModel
from lazarus.store.view import CorpusView
from lazarus.values.search import Hit

_MOST_IMAGES = 3
_PICTURE = re.compile(r"\b(?:chart|graph|diagram|map|picture)s?\b", re.IGNORECASE)


def page_images(model: LanguageModel, inquiry: Inquiry, hits: Sequence[Hit]) -> dict[Hit, bytes]:
    """Each pictured page with its PNG, for as long as half of the room is left for text."""
    # Only a vision model needs the renderer.
    from lazarus.corpus.readers.pdf.render import page_image

    images: dict[Hit, bytes] = {}
    for hit in pictured_pages(inquiry.question, hits, inquiry.corpus):
        png = page_image(inquiry.corpus.original(hit.sha256), hit.page)
        if 2 * model.room(inquiry.budget, [*images.values(), png]) < model.room(inquiry.budget):
            inquiry.note(
                "A page's image was left out for lack of room. Raise LAZARUS_LLM_CONTEXT_TOKENS "
                "and LAZARUS_LLM_TOKEN_BUDGET."
            )
            break
        images[hit] = png
    return images


def pictured_pages(question: str, hits: Sequence[Hit], corpus: CorpusView) -> list[Hit]:
    """A stand-in passage for each such page, which tells the model what the image is.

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
