"""Where a workbook's figures lead, and saving one to a file."""

from pathlib import Path

from lazarus.analyst.tables.statements.book import Book
from lazarus.analyst.tables.statements.workbook import Link, write_workbook
from lazarus.errors import InputError
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation


def link_to_server(url: str, corpus: CorpusView) -> Link:
    """The page's image for a PDF, and its text for other filings."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"The server's address must begin with http:// or https://, not {url!r}.")

    def link(citation: Citation) -> str:
        image = "/image" * (corpus.filing(citation.sha256).media_type == "pdf")
        return f"{url.rstrip('/')}/v1/documents/{citation.sha256}/pages/{citation.page}{image}"

    return link


def link_to_files(corpus: CorpusView) -> Link:
    return lambda cited: f"{corpus.original(cited.sha256).resolve().as_uri()}#page={cited.page}"


def save_workbook(book: Book, path: Path, corpus: CorpusView, server: str | None = None) -> None:
    """With no server, the figures link to the store's own copies of the filings."""
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"The workbook's name must end in .xlsx, and {path.name} does not.")
    link = link_to_server(server, corpus) if server else link_to_files(corpus)
    try:
        path.write_bytes(write_workbook(book, link))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
