"""The rows of a table under "Outlook" or "Guidance", whose cells hold words and ranges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus.corpus.sentences.headings import OUTLOOK, is_heading, named_period
from lazarus.corpus.sentences.reader import read_figures
from lazarus.corpus.sentences.vocabulary import basis_of, pattern
from lazarus.corpus.structure.sections import CELL_GAP, is_subheading
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import Period, PeriodMention, find_periods
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.finance.scales import SCALE_NAMES, SCALE_WORD, SCALES
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Page

#: Among a cell's parents, it marks the guidance that the filing's own guidance replaces.
FORMER = "Prior guidance"
_FORMER = pattern(r"\b(?:prior|previous|original|initial)\b")
_ACTUAL = pattern(r"\b(?:actuals?|results?)\b")
_GROWTH_ROW = pattern(r"(?:% )?(?:change|growth)\b")
#: A percentage in such a row is a rate of growth.
_AMOUNT_ROW = pattern(r"(?<!of )\b(?:sales|revenues?|eps)$")
_MARKS = pattern(r"(?<=[a-z)]) ?(?:\(\d\)|\d(?:,\d)*\b|[*^†]+)|/? ?mid-?point")
#: The ends of a range may be set as far apart as two cells are.
_DASH = pattern(r"(?<=[\d%bmn]) +(?:[–—-]|to) +(?=[$€£(]*\d)")
_SCALE = pattern(rf"\bin ({SCALE_WORD})s\b")
_PER_SHARE = pattern(r"\beps\b|per (?:\w+ )?share")
#: In lines, how far below its heading a table may end; in characters, the longest row.
_DEEPEST, _LONGEST_ROW = 50, 200


@dataclass
class _Head:
    """What the lines above a row say of it."""

    title: str
    period: Period | None
    columns: Sequence[str] = ()
    scale: int = 1
    #: A label on a line of its own, and the label of the last row of amounts.
    wrapped: str = ""
    line: str = ""


def outlook_tables(pages: Sequence[Page], calendar: FiscalCalendar) -> Iterator[Table]:
    """A table of one cell for each figure that is given for a period still to end."""
    for page in pages:
        if not any(word in page.text for word in ("utlook", "uidance", "UTLOOK", "UIDANCE")):
            continue
        head: _Head | None = None
        left = 0
        for line in filter(None, map(str.strip, page.text.split("\n"))):
            first = line.partition(CELL_GAP)[0]
            if OUTLOOK.search(line) and is_heading(first) and "$" not in line:
                scale = head.scale if head and left > 0 else 1  # its own columns may say "Outlook"
                head, left = _Head(first, named_period(first, calendar), scale=scale), _DEEPEST
            if head and (left := left - 1) > 0:
                for cell in _read_line(line, head, calendar):
                    note = SCALE_NAMES.get(cell.scale, "")
                    yield Table(page.number, head.title, (cell,), None, page.section, line, note)


def _read_line(line: str, head: _Head, calendar: FiscalCalendar) -> Iterator[Cell]:
    parts = [part.strip() for part in _DASH.sub(" – ", line).split(CELL_GAP) if part.strip()]
    figures = [part for part in parts if _is_figure(part)]
    if scale := _SCALE.search(line):
        head.scale = SCALES[scale[1].lower()]
    if not figures or len(line) > _LONGEST_ROW or line[0] in "•●▪":
        _read_head(line, parts, head, calendar)
        return
    label = head.wrapped if parts[0] in figures else parts[0]
    label = " ".join(_MARKS.sub("", label).split())
    is_growth = bool(_GROWTH_ROW.match(label))
    head.line, head.wrapped = head.line if is_growth else label, ""
    is_growth = is_growth or bool(figures[0].count("%") and _AMOUNT_ROW.search(label))
    columns = head.columns[-len(figures) :] if len(head.columns) >= len(figures) else ()
    if not head.line or (len(figures) > 1 and not columns):
        return
    for number, (text, column) in enumerate(zip(figures, columns or [""], strict=False)):
        period = named_period(column, calendar) or head.period or _after_results(column, columns)
        if period and not calendar.has_ended(period) and not _ACTUAL.search(column):
            parents = (FORMER,) if _is_former(column, columns) else ()
            for cell in _cells(text, head, column, is_growth=is_growth):
                yield replace(cell, column=2 * number + cell.column, parents=parents, period=period)


def _after_results(column: str, columns: Sequence[str]) -> Period | None:
    """An "Outlook" column beside years of results is for the year after them."""
    years = [int(other) for other in columns if len(other) == 4 and other.isdecimal()]
    return Period(max(years) + 1, months=12) if years and OUTLOOK.search(column) else None


def _is_figure(part: str) -> bool:
    found = find_quantities(part) if len(part) < 70 else ()
    return any(one.unit for one in found) and found[0].span[0] < 16


def _read_head(line: str, parts: list[str], head: _Head, calendar: FiscalCalendar) -> None:
    period = named_period(parts[0], calendar)
    if period and not calendar.has_ended(period) and (len(parts) > 1 or not head.period):
        head.period = period
    if len(parts) == 1:
        head.wrapped = line if is_subheading(line) else ""
    elif len(set(parts)) > 1 and len(line) < _LONGEST_ROW:
        head.columns = parts


def _is_former(column: str, columns: Sequence[str]) -> bool:
    """A column headed "Prior", or by an earlier month than its neighbour."""

    def month(text: str) -> tuple[int, int] | None:
        said: PeriodMention | None = next(iter(find_periods(text)), None)
        return (said.year, said.month) if said and said.month and not said.months else None

    own = month(column)
    return bool(_FORMER.search(column) or (own and own < max(filter(None, map(month, columns)))))


def _cells(text: str, head: _Head, column: str, *, is_growth: bool) -> Iterator[Cell]:
    """One figure, or the ends of a range. What follows a slash is the midpoint."""
    cell_text = text.partition(" / ")[0]
    figures = read_figures(f"It is {cell_text}", expected=True)
    is_range = len(figures) == 2 and all(figure.range_of for figure in figures)
    for number, figure in enumerate(figures if is_range or len(figures) == 1 else ()):
        unit, scale = figure.unit or "count", figure.quantity.scale
        if currency_of(unit) == unit and scale == 1:
            per_share = _PER_SHARE.search(head.line)
            unit, scale = (f"{unit}_per_share", 1) if per_share else (unit, head.scale)
        yield Cell(
            row=0,
            column=number,
            label=f"{head.line} growth" if is_growth else head.line,
            parents=(),
            heading=column,
            amount=figure.amount * scale / figure.quantity.scale,
            unit=unit,
            scale=scale,
            printed=f"It is {cell_text}"[slice(*figure.span)],
            measure="growth" if is_growth and not is_range else figure.measure,
            basis=(*basis_of(f"{head.line} | {column}"), "guidance"),
            members=(),
        )
