"""The shares outstanding that a cover page gives: each class, and their total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.finance.periods import Period
from lazarus.text.sentences import split_sentences
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Page

COVER_PAGES = 3
LABEL = "Shares outstanding"
_COUNT = re.compile(
    r"(?<![\d$,.])(?<!\$ )(?:(?P<digits>\d{1,3}(?:,\d{3})+)(?![,.]?\d| million)"
    r"|(?P<millions>\d[\d,]*(?:\.\d+)?) million(?= shares))"
)
_CLASS = re.compile(r"\bclass [a-z]\b", re.IGNORECASE)
#: Alone, a smaller number is more likely to count holders of record.
_FEWEST_SHARES = 10**6
#: In lines, and in the characters of one.
_LONGEST_LIST, _LONGEST_ENTRY = 6, 140


def cover_shares(pages: Sequence[Page], calendar: FiscalCalendar) -> Iterator[Table]:
    """One table with the count, or with a cell for each class where there are several.

    The classes' total is not printed, so it is no cell: each has its class in `members`.
    """
    found = [
        (page, sentence, counts)
        for page in pages[:COVER_PAGES]
        for sentence in _statements_of_shares(page.text)
        if (counts := list(_COUNT.finditer(sentence)))
        and max(map(_amount, counts)) >= _FEWEST_SHARES
    ]
    if len(found) != 1 or not calendar.periodic:
        return
    page, sentence, counts = found[0]
    day = calendar.period(read_wording(sentence)._replace(months=0, quarter=None))
    cells = _cells(sentence, counts, calendar.after_close(day))
    if cells:
        yield Table(page.number, "", cells, section=page.section, lead=sentence)


def _statements_of_shares(text: str) -> Iterator[str]:
    """Each sentence on shares outstanding. One with no count takes the list under it."""
    sentences = split_sentences(text)
    index = 0
    while index < len(sentences):
        said, index = [sentences[index]], index + 1
        if "outstanding" not in said[0].lower() or "market value" in said[0].lower():
            continue
        listed = list(takewhile(_is_listed, sentences[index : index + _LONGEST_LIST]))
        if not _COUNT.search(said[0]):
            said, index = said + listed, index + len(listed)
        yield " ".join(said)


def _is_listed(line: str) -> bool:
    is_entry = _COUNT.search(line) or re.search(r"(?i)outstanding|\bclass\b|\bstock\b", line)
    return bool(is_entry) and len(line) < _LONGEST_ENTRY and "market value" not in line.lower()


def _cells(sentence: str, counts: list[re.Match[str]], day: Period | None) -> tuple[Cell, ...]:
    classes = list(dict.fromkeys(name.title() for name in _CLASS.findall(sentence)))
    if not classes:
        counts = [count for count in counts if _amount(count) >= _FEWEST_SHARES]
    if len(counts) != (len(classes) or 1):
        return ()
    cells = [_cell(row, count, day) for row, count in enumerate(counts)]
    if not classes:
        return (cells[0],)
    return tuple(
        replace(cell, label=f"{name} {LABEL.lower()}", members=(name,))
        for cell, name in zip(cells, classes, strict=True)
    )


def _cell(row: int, count: re.Match[str], day: Period | None) -> Cell:
    scale = 10**6 if count["millions"] else 1
    cell = Cell(row, 0, LABEL, (), "", _amount(count), "count", scale, count[0], day)
    return replace(cell, measure="level", basis=(), members=())


def _amount(count: re.Match[str]) -> Decimal:
    number = Decimal((count["digits"] or count["millions"]).replace(",", ""))
    return number * 10**6 if count["millions"] else number
