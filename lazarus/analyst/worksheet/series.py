"""The figures of a page's tables, gathered into series: those that differ only in their time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from lazarus.analyst.worksheet.terms import MONTH, is_year, pattern, terms_of, weight
from lazarus.analyst.worksheet.times import When, time_of, wording_of
from lazarus.values.facts import Cell, Fact, Table

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|,? (?:net of|including|excluding|less) .*")
_NOTE = re.compile(
    r"\((?:\w{1,2}|[^()]*(?:thousand|million|billion|note|restated|unaudited)[^()]*)\)"
    r"|\S*['’]000\b|[$£€]m\b|\b5[23] weeks\b",
    re.IGNORECASE,
)
_OPENS = pattern(
    r"(?:january|april|july|october) 1(?! ?[-–]| to| through)|1 (?:january|april|july)"
)
_DATE = re.compile(
    r"(?:\b(?:as of|as at|at|for the|fiscal|years?|ended)\s+)*"
    rf"(?:(?:\d\d? )?{MONTH}\.?(?: \d\d?\b)?,? ?(?:\d{{4}})?|\b(?:fy ?)?(?:19|20)\d\d\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Point:
    fact: Fact
    when: When
    #: False where only the words around the table give its time.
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
    #: The terms that an asker would be expected to give.
    label: tuple[str, ...]
    heading: tuple[str, ...] = ()
    #: Those that an asker might give.
    asides: frozenset[str] = frozenset()
    parents: tuple[str, ...] = ()
    #: Of the table's title and lead, or the rest of the sentence.
    context: frozenset[str] = frozenset()
    in_sentence: bool = False
    #: Whether it is a printed change, and not the figure that changed.
    derived: bool = False
    points: list[Point] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.points[0].fact.table

    @property
    def is_total(self) -> bool:
        unnamed = not self.points[0].fact.cell.label
        return not self.in_sentence and ("total" in self.label or unnamed)

    @property
    def is_bare(self) -> bool:
        """Whether it is whatever the table is about, as "Total" and "Closing balance" are."""
        return all(weight(term) <= 0.5 or term == "begin" for term in self.label)

    def at(self, when: When) -> Point | None:
        """The figure for a time: the whole year's, or its last, unless a part is asked for."""

        def closeness(point: Point) -> tuple[object, ...]:
            same_month = bool(when.month) and point.when.month == when.month
            return same_month, not point.when.quarter, point.when.order

        return max((p for p in self.points if when.admits(p.when)), key=closeness, default=None)

    def in_order(self) -> list[Point]:
        return sorted(self.points, key=lambda point: point.when.order)


def series_in(sha256: str, tables: Iterable[Table]) -> list[Series]:
    """A row that goes on in a further panel, for other years, is one series."""
    found: dict[object, list[Series]] = defaultdict(list)
    for table in tables:
        for series, point in _placed(sha256, table):
            name = _DATE.sub("", point.fact.cell.label).lower().split() if series.label else ()
            alike = found[table.lead, *name, series.parents, series.heading, series.derived]
            home = next((s for s in alike if all(p.when != point.when for p in s.points)), None)
            if home is None:
                alike.append(home := series)
            home.points.append(point)
    return [series for alike in found.values() for series in alike]


def _placed(sha256: str, table: Table) -> Iterator[tuple[Series, Point]]:
    context = frozenset(terms_of(f"{table.title} {table.lead}"))
    telling = _telling_terms(table)
    for cell in table.cells:
        when, source = time_of(cell)
        label = _undated(terms_of(_ASIDE.sub(" ", cell.label)), cell.label == source)
        label += ("begin",) if _OPENS.search(cell.label) else ()
        heading = telling[cell.heading]
        every = (*terms_of(cell.label), *terms_of(cell.heading))
        series = Series(
            name=_name(cell, bool(label), bool(heading)) or _DATE.sub("", cell.heading).strip(),
            label=label,
            heading=heading,
            asides=frozenset(_undated(every, True)) - {*label, *heading},
            parents=tuple(t for p in cell.parents for t in _undated(terms_of(p), p == source)),
            context=context,
            derived=len(telling) > 1 and _is_change(cell.heading),
        )
        yield series, Point(Fact(sha256, table, cell), when, dated=bool(source or when.quarter))


def _telling_terms(table: Table) -> dict[str, tuple[str, ...]]:
    """For each heading, the terms that tell it from the others of its time."""
    times: dict[object, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for heading in dict.fromkeys(cell.heading for cell in table.cells):
        wording = wording_of(heading)
        terms = _undated(terms_of(_NOTE.sub(" ", heading)), bool(wording.year))
        terms = tuple(t for t in terms if not (wording.quarter and pattern("{nth}").match(t)))
        time = (wording.year, wording.quarter, wording.year and wording.month)
        times[_is_change(heading) or time][heading] = terms
    telling: dict[str, tuple[str, ...]] = {}
    for when, headings in times.items():
        common = frozenset.intersection(*map(frozenset, headings.values()))
        # A column with no year, among dated ones, is told from them by all of its words.
        apart = len(times) > 1 and when in (True, (None, None, None))
        telling |= {
            h: tuple(t for t in ts if apart or t not in common) for h, ts in headings.items()
        }
    return telling


def _is_change(heading: str) -> bool:
    return pattern("{move}").search(heading) is not None


def _undated(terms: tuple[str, ...], gives_year: bool) -> tuple[str, ...]:
    return tuple(term for term in terms if not (gives_year and is_year(term)))


def _name(cell: Cell, with_label: bool, with_heading: bool) -> str:
    texts = (cell.label * with_label, _NOTE.sub(" ", cell.heading) * with_heading)
    undated = (_DATE.sub(" ", text) if wording_of(text).year else text for text in texts)
    return ", ".join(filter(None, (" ".join(text.split()).strip(" ,.:—–-") for text in undated)))
