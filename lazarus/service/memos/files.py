"""A memo's file as the Markdown that the judge reads."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from lazarus.errors import LimitError, UnreadableFileError

MAX_MEMO_BYTES = 20 * 1024 * 1024
_TEXT_SUFFIXES = ("", ".md", ".markdown", ".txt")
_ITEM = re.compile(r"\s*(?:[-*+•–]|\(?\d{1,2}[.)])\s")
#: A line that starts one of these does not carry on the line above it.
_BLOCK = re.compile(rf"{_ITEM.pattern}|\s*(?:$|#+\s|[-=_*]{{3}}|```)|.*[|\t]")
_ENDS_BLOCK = re.compile(r"\s*(?:$|#{1,6}\s|[-=_*]{3}|```)|.*(?:[|\t]|[.:!?*]\s*$)")
_RUNS_ON = re.compile(r"\s*(?:[a-z]+\b(?!:)|[$€£(\d])")
#: A line this long was broken to fit the page, where a shorter one may be a title.
_WRAPPED_WIDTH = 55
_LABEL = re.compile(r"\s*\**[A-Z][\w &/-]{0,30}\**:")


def read_memo(name: str, content: bytes) -> str:
    """The text of a .md, .txt or .docx file. `InputError` says why it has none."""
    suffix = PurePath(name).suffix.lower()
    if len(content) > MAX_MEMO_BYTES:
        raise LimitError(f"{name} is larger than the limit of {MAX_MEMO_BYTES >> 20} MB.")
    if suffix == ".docx":
        from lazarus.service.memos.word import docx_to_markdown

        text = docx_to_markdown(name, content)
    elif suffix in _TEXT_SUFFIXES:
        text = _unwrapped(_decoded(name, content))
    else:
        raise UnreadableFileError(f"{name} cannot be checked. Save it as .docx, .md or .txt.")
    if not text.strip():
        raise UnreadableFileError(f"{name} has no text.")
    return text


def _decoded(name: str, content: bytes) -> str:
    complaint = f"{name} is not UTF-8 text. Save it as UTF-8, or as .docx."
    if b"\0" in content:
        raise UnreadableFileError(complaint)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UnreadableFileError(complaint) from error


def _unwrapped(text: str) -> str:
    """With each paragraph on one line, since to the judge a line break ends a sentence."""
    paragraphs: list[list[str]] = []
    for line in _with_tables(text.splitlines()):
        if paragraphs and _carries_on(paragraphs[-1][-1], line):
            paragraphs[-1].append(line.strip())
        else:
            paragraphs.append([line.rstrip()])
    return "\n".join(" ".join(lines) for lines in paragraphs).strip("\n")


def _with_tables(lines: list[str]) -> Iterator[str]:
    """Rows pasted from a spreadsheet have tabs between their cells."""
    for tabs, run in groupby(lines, lambda line: 0 if _ITEM.match(line) else line.count("\t")):
        rows = list(run)
        if tabs and len(rows) > 1 and any("\t" in row.strip() for row in rows):
            rows = [f"| {' | '.join(row.split(chr(9)))} |" for row in rows]
            rows.insert(1, "|" + "---|" * (tabs + 1))
        yield from rows


def _carries_on(above: str, line: str) -> bool:
    if _ENDS_BLOCK.match(above) or _BLOCK.match(line) or _LABEL.match(line):
        return False
    is_full = len(above) >= _WRAPPED_WIDTH
    return is_full or bool(_RUNS_ON.match(line))
