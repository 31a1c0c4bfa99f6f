"""The titles of financial statements."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

from lazarus.corpus.tables.vocabulary import alternatives
from lazarus.values.facts import Statement

KINDS: tuple[Statement, ...] = get_args(Statement)
_SOURCES = alternatives("titles")
_TITLES = {kind: re.compile(f"{_SOURCES[kind]}{_SOURCES['qualifier']}*$") for kind in KINDS}
_HINT = re.compile("statement|sheet|results|financial|account")
_QUALIFIERS = re.compile(f"{_SOURCES['qualifier']}*")
_AFTER_NAME = re.compile(f"{_SOURCES['name_end']}{_SOURCES['qualifier']}*$")
_NAME_FIRST = re.compile(
    "(?<!of)(?<!the)(?<!in)(?<!our)(?<!on)(?:condensed|unaudited)*consolidated$"
)
_TRAILER = re.compile(rf"\b{_SOURCES['trailer']}.*|\((?!loss|income|deficit|earnings)[^()]*\)?")
_NAME_AFTER = re.compile(r"(?<=[a-z)]) (?=[A-Z][A-Z.&,' ]{8,}$)| [-–—|] ")


class Title(NamedTuple):
    kind: Statement
    text: str


def find_title(lines: Sequence[str]) -> Title | None:
    """The first line, of some that are given from the bottom up, that names a statement."""
    cells = [cell for line in lines for cell in line.split("  ")]
    wrapped = [f"{upper} {lower}" for lower, upper in pairwise(lines)]
    parts = [part for cell in cells for part in _NAME_AFTER.split(cell)[:1]]
    found = (Title(kind, text) for text in (*cells, *wrapped, *parts) if (kind := _kind(text)))
    return next(found, None)


@lru_cache(maxsize=1 << 10)
def _kind(line: str) -> Statement | None:
    letters = re.sub(r"[^a-z]", "", _TRAILER.sub("", line.lower()))
    for kind in KINDS if _HINT.search(letters) else ():
        found = _TITLES[kind].search(letters)
        if found and _may_precede(letters[: found.start()], found[0]):
            return kind
    return None


def _may_precede(before: str, title: str) -> bool:
    """Whether only qualifiers, or a company's name and then qualifiers, come before a title."""
    only_qualifiers = bool(_QUALIFIERS.fullmatch(before))
    if title.startswith(("results", "financial")) and "statement" not in title:
        return only_qualifiers and before.endswith("consolidated")
    named = _AFTER_NAME.search(before) or (len(before) < 60 and _NAME_FIRST.search(before))
    return only_qualifiers or bool(named)
