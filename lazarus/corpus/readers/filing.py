"""One file, read into all that the store keeps of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from lazarus.corpus.identity import Identified, identify
from lazarus.corpus.readers.formats import media_type
from lazarus.corpus.readers.markup import inline_table, read_markup
from lazarus.corpus.readers.pager import Content
from lazarus.corpus.readers.shortfalls import shortfalls
from lazarus.corpus.readers.split_words import with_whole_words
from lazarus.corpus.structure.outline import outline, placed, section_of
from lazarus.corpus.structure.passages import cut_fixed, cut_structured
from lazarus.corpus.tables import type_tables
from lazarus.errors import UnreadableFileError
from lazarus.settings.ingest import IngestSettings
from lazarus.values.filing import MediaType, Page, ParsedFiling

#: Corrects what a filing says of itself, given its pages.
Amend = Callable[[Identified, Sequence[Page]], Identified]


def read_filing(
    path: Path, settings: IngestSettings, amend: Amend | None = None, kind: MediaType | None = None
) -> ParsedFiling:
    """Read in this process, or raise `UnreadableFileError` or `LimitError` with the cause.

    `kind` is for a stored original, whose name has no suffix to go by.
    """
    kind = kind or media_type(path, settings.max_file_mb)
    content = with_whole_words(_read(path, kind, settings.max_pages))
    warnings = [*content.warnings, *_unreadable(content.pages)]
    found = identify(content.pages, content.declared)
    identity, disputes = amend(found, content.pages) if amend else found
    warnings += disputes.values()
    blocks = outline(content.pages, identity.form)
    pages = [replace(page, section=section_of(blocks[page.number])) for page in content.pages]
    typed = type_tables(content.grids, pages, identity)
    tables = [placed(table, blocks[table.page]) for table in typed]
    # Pages and tables are stored once, so they are the same under every index profile.
    searched = pages
    if settings.parser == "pypdf" and kind == "pdf":
        from lazarus.corpus.readers.pdf.bare_text import plain_pages

        searched = plain_pages(path, max_pages=settings.max_pages)
        blocks = outline(searched, identity.form)
    if settings.chunker == "fixed":
        passages = cut_fixed(searched, settings.chunk_tokens, settings.chunk_overlap)
    else:
        passages = cut_structured(blocks, tables, settings.chunk_tokens)
    tables += [inline_table(figure, pages[page - 1], identity) for page, figure in content.figures]
    warnings += shortfalls(identity, pages, tables)
    return ParsedFiling(identity, kind, tuple(pages), tuple(tables), passages, tuple(warnings))


def _read(path: Path, kind: MediaType, max_pages: int) -> Content:
    if kind != "pdf":
        return read_markup(path, is_html=kind == "html", max_pages=max_pages)
    from lazarus.corpus.readers.pdf import read_pdf

    return Content(*read_pdf(path, max_pages=max_pages))


def _unreadable(pages: list[Page]) -> list[str]:
    """Warn of pages that could not be read, and refuse a file that has no others."""
    from lazarus.corpus.readers.ocr import ocr_installed

    lost = [page.number for page in pages if page.source == "unreadable"]
    advice = "" if not lost or ocr_installed() else "; the `ocr` extra and Tesseract may read them"
    if not any(page.text.strip() for page in pages if page.source != "unreadable"):
        cause = f"all of its pages are scanned or garbled{advice}" if lost else "it has no text"
        raise UnreadableFileError(cause)
    listed = ", ".join(map(str, lost[:12])) + (f" and {len(lost) - 12} more" if lost[12:] else "")
    return (
        [f"these pages are unreadable, being scanned or garbled: {listed}{advice}"] if lost else []
    )
