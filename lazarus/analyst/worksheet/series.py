"""The figures of a table, gathered into series: those that differ only in their time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from lazarus.analyst.worksheet.terms import MONTH, MONTHS, is_year, pattern, terms_of, weight
from lazarus.corpus.tables.dates import read_wording
from lazarus.corpus.tables.scale import read_scale
from lazarus.values.facts import Cell, Fact, Table

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|,? (?:net of|including|excluding|less) .*")
_OPENS = pattern(r"january 1|1 january|(?:april|july|october) 1|1 (?:april|july|october)")
_MOVES = pattern(r"{move}|%|\$ ?change")


class When(NamedTuple):
    year: int | None = None
    month: int | None = None
    quarter: int | None = None

    def __str__(self) -> str:
        month = self.month and not self.quarter and MONTHS[self.month - 1].title()
        return " ".join(
            str(p) for p in (self.quarter and f"Q{self.quarter}", month, self.year) if p
        )

    @property
    def order(self) -> tuple[int, int]:
        return self.year or 0, 3 * self.quarter if self.quarter else self.month or 12


@dataclass(frozen=True, slots=True)
class Point:
    fact: Fact
    when: When
    #: False where only the words around the table give its year.
    dated: bool = True

    @property
    def amount(self) -> Decimal:
        return self.fact.cell.amount

    @property
    def unit(self) -> str:
        return self.fact.cell.unit


@dataclass(frozen=True, eq=False)
class Series:
    """A row under one heading, a column of dated rows, or a run of figures in a sentence."""

    name: str
    #: The terms that an asker would be expected to give, and those that they might.
    label: tuple[str, ...]
    heading: tuple[str, ...] = ()
    asides: frozenset[str] = frozenset()
    parents: tuple[str, ...] = ()
    #: Of the table's title and lead, or the rest of the sentence.
    context: frozenset[str] = frozenset()
    in_sentence: bool = False
    #: Whether it is a column of changes or percentages, printed beside the figures themselves.
    derived: bool = False
    points: list[Point] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.points[0].fact.table

    @property
    def is_total(self) -> bool:
        return not self.in_sentence and (
            "total" in self.label or not self.points[0].fact.cell.label
        )

    @property
    def is_bare(self) -> bool:
        """Whether it is whatever the table is about, as "Total" and "Closing balance" are."""
        return all(weight(term) <= 0.5 or term == "begin" for term in self.label)

    def at(self, when: When) -> Point | None:
        """The figure for a time: the whole year's, or its last, unless a part is asked for."""
        fitting = [point for point in self.points if _fits(point, when)]
        return max(fitting, key=lambda point: _closeness(point.when, when), default=None)

    def in_order(self) -> list[Point]:
        return sorted(self.points, key=lambda point: point.when.order)


def _fits(point: Point, asked: When) -> bool:
    when = point.when
    if asked.year and when.year and asked.year != when.year:
        return False
    if asked.quarter and when.quarter:
        return asked.quarter == when.quarter
    if asked.quarter:
        return bool(when.month) and (when.order[1] + 2) // 3 == asked.quarter
    return bool(asked.year) or asked.month in (None, when.month)


def _closeness(when: When, asked: When) -> tuple[object, ...]:
    return bool(asked.month) and when.month == asked.month, not when.quarter, when.order


def series_in(sha256: str, table: Table) -> list[Series]:
    context = frozenset(terms_of(f"{table.title} {table.lead}"))
    found: dict[object, list[Series]] = {}
    headings = {_heading_terms(cell) for cell in table.cells}
    # What every heading says tells no column from another.
    common = frozenset.intersection(*map(frozenset, headings)) if headings else frozenset()
    for cell in table.cells:
        when, source = _timing(cell)
        series = _series(cell, source, common, context)
        alike = found.setdefault((series.label, series.asides, series.parents, series.heading), [])
        home = next((s for s in alike if all(p.when != when for p in s.points)), None)
        if home is None:
            alike.append(home := series)
        home.points.append(Point(Fact(sha256, table, cell), when, dated=bool(source)))
    return [series for alike in found.values() for series in alike]


def _series(cell: Cell, source: str, common: frozenset[str], context: frozenset[str]) -> Series:
    def kept(text: str, terms: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(term for term in terms if not (text == source and is_year(term)))

    label = kept(cell.label, terms_of(_ASIDE.sub(" ", cell.label)))
    if _OPENS.search(cell.label) and not re.search(r"\d ?(?:[-–]|to|through) ", cell.label):
        label += ("begin",)
    heading = kept(cell.heading, _heading_terms(cell))
    own = tuple(term for term in heading if term not in common)
    return Series(
        name=_name(cell, bool(label), bool(own or (heading and not label))),
        label=label,
        heading=own,
        asides=frozenset((*kept(cell.label, terms_of(cell.label)), *heading)) - {*label, *own},
        parents=tuple(term for text in cell.parents for term in kept(text, terms_of(text))),
        context=context,
        derived=bool(own and _MOVES.search(cell.heading)),
    )


def _name(cell: Cell, with_label: bool, with_heading: bool) -> str:
    undated = (_undated(text) for text in (cell.label * with_label, cell.heading * with_heading))
    return ", ".join(filter(None, undated)) or "The amount"


def _undated(text: str) -> str:
    date = rf"(?:\d\d? )?{MONTH}\.?(?: \d\d?\b)?,? ?(?:\d{{4}})?|\b(?:fy ?)?(?:19|20)\d\d\b"
    opening = r"(?:\b(?:as of|as at|at|for the|fiscal|years?|ended)\s+)*"
    if len(read_wording(text).years) == 1:
        text = re.sub(rf"{opening}(?:{date})", " ", text, flags=re.IGNORECASE)
    return " ".join(text.split()).strip(" ,:—–-")


def _heading_terms(cell: Cell) -> tuple[str, ...]:
    note = read_scale(cell.heading).note
    terms = terms_of(cell.heading.replace(note, " ") if note.startswith("(") else cell.heading)
    return tuple(term for term in terms if term not in ("m", "000", "unaudit"))


def _timing(cell: Cell) -> tuple[When, str]:
    """A figure's time as printed, and the text that gives its year."""
    texts = (cell.heading, cell.label, *reversed(cell.parents))
    source = next((text for text in texts if read_wording(text).year), "")
    spans_years = any(len(read_wording(text).years) > 1 for text in texts[:2])
    implied = cell.period.fiscal_year if cell.period and not spans_years else None
    quarter = next(filter(None, (read_wording(text).quarter for text in texts)), None)
    month = next(_months(source, *(text for text in texts if not terms_of(text))), None)
    return When(read_wording(source).year or implied, month, quarter), source


def _months(*texts: str) -> Iterator[int]:
    for text in texts:
        if named := re.findall(MONTH, text, re.IGNORECASE):
            yield MONTHS.index(named[-1][:3].lower()) + 1
        elif month := read_wording(text).month:
            yield month
