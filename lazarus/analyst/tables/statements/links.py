"""Where a workbook's figures lead, and saving one to a file."""

import re
from pathlib import Path

from lazarus.analyst.tables.statements.book import Book
from lazarus.analyst.tables.statements.workbook import Link, write_workbook
from lazarus.errors import InputError
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation

#: Excel keeps 255 characters after a link's #.
_LONGEST_ROW = 160


def link_to_server(url: str) -> Link:
    """The service's web page, which can ask for a key, open at the cited row."""
    site = site_address(url)

    def link(citation: Citation) -> str:
        # Letters and digits find a row, and no spreadsheet program re-encodes them.
        row = "-".join(re.findall(r"[A-Za-z0-9]+", citation.quote))[:_LONGEST_ROW]
        return f"{site}#filings/{citation.sha256}/{citation.page}/{row}"

    return link


def site_address(url: str) -> str:
    """With one slash at its end. Raises `InputError` for what a browser would not open."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"The server's address must begin with http:// or https://, not {url!r}.")
    return f"{url.rstrip('/')}/"


def link_to_files(corpus: CorpusView) -> Link:
    return lambda cited: f"{corpus.original(cited.sha256).resolve().as_uri()}#page={cited.page}"


def save_workbook(book: Book, path: Path, corpus: CorpusView, server: str | None = None) -> None:
    """With no server, the figures link to the store's own copies of the filings."""
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"The workbook's name must end in .xlsx, and {path.name} does not.")
    link = link_to_server(server) if server else link_to_files(corpus)
    try:
        path.write_bytes(write_workbook(book, link))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
