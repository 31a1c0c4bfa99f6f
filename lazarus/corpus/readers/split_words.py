"""Words that a file sets in pieces, such as "Incom e" and "Corpora ti on", made whole again.

The filing is its own dictionary: pieces are joined if it prints their word whole, and never prints
them as words of their own.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lazarus.corpus.readers.pager import Content
from lazarus.corpus.tables import Grid

_WORD = re.compile(r"[a-z]+")
_MOST_PIECES = 4
#: A piece is looked at only if the filing prints it no more often than this, or it is one letter.
_RARE = 45


def with_whole_words(content: Content) -> Content:
    """The content with split words joined, in its pages and in its tables."""
    splits = _splits(" | ".join(page.text for page in content.pages).lower())
    if not splits:
        return content
    forms = "|".join(sorted(splits, key=len, reverse=True))
    pattern = re.compile(rf"(?<![\w'’.&-])(?:{forms})(?![\w'’-])", re.IGNORECASE)

    def has_split(text: str) -> bool:
        return any(map(text.lower().__contains__, splits))

    def mend(text: str) -> str:
        if not has_split(text):
            return text
        lines = text.split("\n")
        return "\n".join(pattern.sub(_joined, line) if has_split(line) else line for line in lines)

    pages = [replace(page, text=mend(page.text)) for page in content.pages]
    changed = {new.number for new, old in zip(pages, content.pages, strict=True) if new != old}
    grids = [_mended(grid, mend) if grid.page in changed else grid for grid in content.grids]
    return replace(content, pages=pages, grids=grids)


def _joined(found: re.Match[str]) -> str:
    """A capital within it shows that it is two words after all, as in "Regulation S"."""
    word = found[0].replace(" ", "")
    return word if word.isupper() or word[1:].islower() else found[0]


def _mended(grid: Grid, mend: Callable[[str], str]) -> Grid:
    rows = (
        row._replace(entries=tuple(entry._replace(text=mend(entry.text)) for entry in row.entries))
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows), above=mend(grid.above))


def _splits(text: str) -> set[str]:
    """Each run of pieces in some lower-case text that is one word."""
    words = _WORD.findall(text)
    counts = Counter(words)
    runs = Counter(_runs(words, counts))
    in_runs: Counter[str] = Counter()
    for run, times in runs.items():
        in_runs.update(dict.fromkeys(run, times))

    def is_fragment(piece: str) -> bool:
        return counts[piece] <= in_runs[piece] or (len(piece) == 1 and piece not in "ai")

    return {
        " ".join(run)
        for run, times in runs.items()
        if sum(map(is_fragment, run)) >= 2 and min(map(len, run)) <= 3
        if 2 * counts["".join(run)] >= times and " ".join(run) in text
    }


def _runs(words: Sequence[str], counts: Counter[str]) -> Iterator[tuple[str, ...]]:
    """Each few words in a row that spell a longer word of the filing."""
    rare = {word for word, count in counts.items() if count <= _RARE or len(word) == 1} - {"a"}
    beginnings = {word[:stop] for word in counts for stop in range(2, min(len(word), 20) + 1)}
    pairs = enumerate(pairwise(words))
    for start in [at for at, (one, two) in pairs if one in rare and one + two in beginnings]:
        joined = words[start]
        for stop, piece in enumerate(words[start + 1 : start + _MOST_PIECES], start + 2):
            joined += piece
            if joined not in beginnings:
                break
            if len(joined) > 3 and joined in counts:
                yield tuple(words[start:stop])
