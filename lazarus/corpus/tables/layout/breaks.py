"""Page breaks, mended.

A filing that was printed from a browser breaks anywhere: between a table's title and its
headings, or between its headings and its first row.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lazarus.corpus.tables.layout.captions import introduces, is_company, is_furniture, is_sentence
from lazarus.corpus.tables.layout.grid import Grid
from lazarus.corpus.tables.statements.titles import find_title
from lazarus.corpus.tables.units.printed_figure import is_amount
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.filing import Page

_CLOSING = words("captions")["closing"]
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\bended\b", re.IGNORECASE)
_NOT_LETTERS = re.compile(r"[^a-z]+")
#: How many lines at the top of a page, and at its foot, may be a running head.
_HEAD, _FOOT = 4, 2
_CELL_GAP = "  "


class Placed(NamedTuple):
    grid: Grid
    #: The lines of text since the table before, without running heads.
    above: list[str]
    #: Whether no page, but a blank one, lies between it and the table before.
    adjacent: bool


def mend_breaks(grids: Sequence[Grid], pages: Sequence[Page]) -> Iterator[Placed]:
    """Each grid that has figures, with its headings and its text, on whichever page they fell."""
    margins = _Margins.of(pages)
    stranded: Placed | None = None
    grids = [grid for grid in grids if not margins.is_running_foot(grid)]
    for before, grid in zip([None, *grids], grids, strict=False):
        above = [line.strip() for line in grid.above.split("\n") if line.strip()]
        earlier = margins.page_before(grid.page)
        adjacent = before is not None and before.page >= earlier
        if before is None or before.page != grid.page:
            above = margins.without_head(above)
            if stranded and adjacent and _heads(stranded.grid, above):
                grid = replace(grid, rows=stranded.grid.rows + grid.rows)
                above, adjacent = stranded.above, stranded.adjacent
            elif not any(map(is_sentence, above[1:])):
                above = _joined(margins.foot(earlier), above)
        stranded = Placed(grid, above, adjacent)
        if any(is_amount(entry.text) for row in grid.rows for entry in row.entries):
            yield stranded
            stranded = None


def _heads(stranded: Grid, above: Sequence[str]) -> bool:
    """Whether a table of words alone, at the foot of a page, is the next one's headings."""
    if len(above) > 2 or any(map(is_sentence, above)):
        return False
    entries = (entry.text for row in stranded.rows for entry in row.entries)
    return not find_title(above) or any(map(_YEAR.search, entries))


def _joined(foot: list[str], head: list[str]) -> list[str]:
    if foot and head and head[0][0].islower() and not foot[-1].endswith((".", ":")):
        return [*foot[:-1], f"{foot[-1]} {head[0]}", *head[1:]]
    if head and is_sentence(head[0]):
        return [line for line in foot[-1:] if not is_sentence(line)] + head
    if foot and is_sentence(foot[-1]) and not introduces(foot[-1]) and len(foot) < 4:
        return head  # the footnotes of a table that goes on
    return foot + head


@dataclass(frozen=True, slots=True)
class _Margins:
    lines: dict[int, list[str]]
    #: The letters of each line that stands at the top or the foot of many pages.
    running: frozenset[str]

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "_Margins":
        lines = {page.number: [*filter(None, page.text.split("\n"))] for page in pages}
        seen: Counter[str] = Counter()
        for found in lines.values():
            seen.update({_letters(line) for line in found[:_HEAD] + found[-_FOOT:]})
        least = max(6, 0.12 * len(pages))
        return cls(lines, frozenset(line for line, count in seen.items() if count >= least))

    def _is_running(self, line: str) -> bool:
        return is_furniture(line) or _letters(line) in self.running

    def is_running_foot(self, grid: Grid) -> bool:
        """Whether a grid is only a line such as "Acme Inc. | 2023 Form 10-K | 5"."""
        text = " ".join(entry.text for row in grid.rows[:1] for entry in row.entries)
        return len(grid.rows) == 1 and bool(_letters(text)) and self._is_running(text)

    def page_before(self, page: int) -> int:
        """The last page before this one that has more than a running head and foot."""
        for number in range(page - 1, 0, -1):
            if not all(map(self._is_running, self.lines.get(number, ()))):
                return number
        return 0

    def without_head(self, lines: list[str]) -> list[str]:
        """A company's name stays, as it tells whose statement follows, and so does a scale."""
        kept = [
            line
            for line in lines[:_HEAD]
            if not self._is_running(line) or is_company(line) or read_scale(line).note
        ]
        return kept + lines[_HEAD:]

    def foot(self, page: int) -> list[str]:
        """What follows the last table on a page, and may lead to one on the next."""
        lines = list(self.lines.get(page, ()))
        for _ in range(_FOOT + 1):
            if lines and self._is_running(lines[-1]) and not _leads(lines[-1]):
                lines.pop()
        found: list[str] = []
        while lines and _CELL_GAP not in lines[-1][6:] and not _CLOSING.match(lines[-1]):
            found.insert(0, lines.pop())
        return found if lines else self.without_head(found)


def _leads(line: str) -> bool:
    return line.endswith(":") or bool(read_scale(line).note)


def _letters(line: str) -> str:
    return _NOT_LETTERS.sub("", line[:200].lower())
