"""Which files to read, and what format each is in."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from lazarus.errors import LimitError, UnreadableFileError
from lazarus.values.filing import MediaType

_HTML_SUFFIXES = (".htm", ".html", ".xhtml")
_HTML_MARKS = (b"<html", b"<!doctype html")
#: What Windows and archivers leave in folders. Names that start with a dot are passed over too.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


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
    for child in inside or ():
        if not child.name.startswith(".") and child.name.lower() not in _LITTER:
            yield from _under(child, seen)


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
    if b"%pdf-" in head[:1024] and not head.startswith(b"pk"):
        return "pdf"
    if suffix == ".pdf":
        raise UnreadableFileError(
            "the file is a web page, not a PDF" if looks_like_html else "the file is not a PDF"
        )
    if b"\0" in head and suffix in (*_HTML_SUFFIXES, ".txt"):
        raise UnreadableFileError("it is not UTF-8 text; if it is text, save it as UTF-8")
    if suffix in _HTML_SUFFIXES or (looks_like_html and suffix in ("", ".txt")):
        return "html"
    if suffix == ".txt":
        return "text"
    raise UnreadableFileError("it is not in a filing format: PDF, HTML or plain text (.txt)")
