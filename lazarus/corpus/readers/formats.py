"""Which files to read, and what format each is in."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from http import HTTPStatus
from pathlib import Path

from lazarus.errors import LimitError, UnreadableFileError
from lazarus.values.filing import MediaType, Page

_HTML_SUFFIXES = (".htm", ".html", ".xhtml")
_HTML_MARKS = (b"<html", b"<!doctype html")
#: What Windows and archivers leave in folders. Names that start with a dot are passed over too.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
#: What browsers, in several languages, add to a saved page's name for the folder of its pictures.
_SAVED_WITH_A_PAGE = re.compile(
    r"(?i)(.+)[_.-](?:files?|dateien|fichiers|archivos|arquivos|bestanden)"
)
#: How zip, gzip, bzip2, xz, 7-Zip, RAR and tar files start.
_ARCHIVE = re.compile(
    rb"(?s)pk\x03\x04|\x1f\x8b|bzh\d1ay|\xfd7zxz|7z\xbc\xaf|rar!\x1a|.{257}ustar[\0 ]"
)
_STATUSES = "|".join(
    f"{status.value}\\W{{1,3}}{re.escape(status.phrase)}" for status in HTTPStatus if status >= 400
)
#: The headings of web servers' refusals, and of the SEC's own.
_ERROR_HEADING = re.compile(
    rf"(?im)\b(?:{_STATUSES}|(?:http )?error\W{{1,3}}[45]\d\d\b|access ?denied"
    r"|(?:page|file) (?:not found|unavailable)"
    r"|undeclared automated tool|request rate threshold|enable javascript)"
    r"|^\W{,3}(?:not found|forbidden|service unavailable|internal server error|bad gateway)\W{,3}$"
)
_LONGEST_ERROR_PAGE = 6000
_OTHER_FORMAT = "it is not in a filing format: PDF, HTML or plain text (.txt)"


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Each path once, with a folder replaced by all the files under it that are not hidden.

    What is missing or cannot be listed stays in, so that reading it reports the cause.
    """
    seen: set[str] = set()
    return [file for path in paths for file in _under(Path(path).expanduser(), seen)]


def _under(path: Path, seen: set[str]) -> Iterator[Path]:
    try:
        inside = sorted(path.iterdir())
    except OSError:
        inside = None
    # A folder is known by its real path, which ends a loop of links; a file by its own name.
    key = os.path.abspath(path) if inside is None else os.path.realpath(path)  # noqa: PTH100
    if key in seen:
        return
    seen.add(key)
    if inside is None:
        yield path
    pages = {child.stem for child in inside or () if child.suffix.lower() in _HTML_SUFFIXES}
    for child in inside or ():
        saved = _SAVED_WITH_A_PAGE.fullmatch(child.name)
        is_litter = child.name.lower() in _LITTER or (saved and saved[1] in pages)
        if not child.name.startswith(".") and not is_litter:
            yield from _under(child, seen)


def refuse_error_page(pages: Sequence[Page]) -> None:
    """Raise `UnreadableFileError` if this is what a web server sent in a filing's place."""
    is_short = len(pages) == 1 and len(pages[0].text) < _LONGEST_ERROR_PAGE
    if is_short and (found := _ERROR_HEADING.search(pages[0].text, 0, 400)):
        heading = " ".join(found[0].split())
        raise UnreadableFileError(f"it is a saved error page ({heading!r}); download it again")


def media_type(path: Path, max_file_mb: int) -> MediaType:
    """Judge from the first bytes and the suffix, or raise an `InputError` with the cause."""
    try:
        size = path.stat().st_size
        if not path.is_file() and not path.is_dir():
            raise UnreadableFileError("it is not an ordinary file")
        with path.open("rb") as file:
            head = file.read(4096).lower()
    except FileNotFoundError as error:
        raise UnreadableFileError("there is no such file or folder") from error
    except OSError as error:
        raise UnreadableFileError(f"it cannot be opened: {error.strerror}") from error
    if not size:
        raise UnreadableFileError("the file is empty")
    if size > max_file_mb * 2**20:
        raise LimitError(f"the file is {size / 2**20:,.1f} MB, and the limit is {max_file_mb} MB")
    return _sniff(head, path.suffix.lower())


def _sniff(head: bytes, suffix: str) -> MediaType:
    looks_like_html = any(mark in head for mark in _HTML_MARKS)
    if _ARCHIVE.match(head):
        raise UnreadableFileError(f"{_OTHER_FORMAT}; if it is an archive, unpack it first")
    if b"%pdf-" in head[:1024]:
        return "pdf"
    if suffix == ".pdf":
        raise UnreadableFileError(
            "the file is a web page, not a PDF" if looks_like_html else "the file is not a PDF"
        )
    if suffix in _HTML_SUFFIXES and head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "html"
    if b"\0" in head and suffix in (*_HTML_SUFFIXES, ".txt"):
        raise UnreadableFileError("it is not UTF-8 text; if it is text, save it as UTF-8")
    if suffix in _HTML_SUFFIXES or (looks_like_html and suffix in ("", ".txt")):
        return "html"
    if suffix == ".txt":
        return "text"
    raise UnreadableFileError(_OTHER_FORMAT)
