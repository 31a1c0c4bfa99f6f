"""Joined statements as a workbook. Labels are written as strings, so none can be a formula."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from lazarus.analyst.solving.figures import in_order
from lazarus.analyst.tables.footing import Addend
from lazarus.analyst.tables.printing import describe_scale
from lazarus.analyst.tables.statements.book import Book
from lazarus.analyst.tables.statements.entries import DERIVED
from lazarus.analyst.tables.statements.joining import NAMES, JoinedStatement
from lazarus.analyst.tables.statements.ratios import find_ratios
from lazarus.finance.quantities import currency_of
from lazarus.values.answer import AnswerTable, Citation, TableCell

#: The address of a cited page.
Link = Callable[[Citation], str]

_HEADING_ROW = 3
_LEGEND = (
    "Blue: as printed, linked to its page. Black: a formula. Italic: derived. "
    "Shaded: restated, regrouped or adjusted for a split. Red: not verified."
)
_SOURCES = ("Statement", "Line", "Period", "Status", "Note", "Printed as", "Filing", "Page")
_FORMATS = {"percent": "0.0%;(0.0%)", "ratio": '0.00"x";(0.00"x")', "days": "0.0"}


def write_workbook(book: Book, link: Link) -> bytes:
    """A sheet for each statement, one of ratios over those, and one of every figure's source."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        writer = _WorkbookWriter(workbook, book, link)
        for joined, table in zip(book.joined, book.result.tables, strict=True):
            writer.statement(joined, table)
        writer.ratios()
        writer.sources()
    return file.getvalue()


class _WorkbookWriter:
    def __init__(self, workbook: Workbook, book: Book, link: Link) -> None:
        self._workbook, self._book, self._link = workbook, book, link
        self._format = cache(lambda **look: workbook.add_format(look))
        self._references: dict[int, str] = {}
        newest = (line.newest for one in book.joined for line in one.lines)
        money = Counter((r.row.cells[0].scale, r.unit) for r in newest if r.is_money)
        #: One scale for all the sheets, so that a ratio may refer to any two.
        (self._scale, self._currency), _ = (money.most_common(1) or [((1, "usd"), 0)])[0]

    def statement(self, joined: JoinedStatement, table: AnswerTable) -> None:
        sheet = self._sheet(NAMES[joined.kind].capitalize(), table.title, table.columns, _LEGEND)
        places = self._labels(sheet, joined)
        for number, row in enumerate(table.rows):
            amounts = [cell.amount / self._scale_of(cell.unit) for cell in row.cells if cell]
            for column, cell in enumerate(row.cells):
                if cell and (entry := joined.entries[number][column]):
                    at = places[number], column + 1
                    formula = _sum(joined.terms(number, column), places, column + 1)
                    self._figure(sheet, at, cell, formula, _number_format(cell.unit, amounts))
                    reference = f"{quote_sheetname(sheet.name)}!{xl_rowcol_to_cell(*at)}"
                    self._references[id(entry.figure)] = reference

    def ratios(self) -> None:
        book = self._book
        periods = sorted({p for one in book.joined for p in one.periods}, key=in_order)
        note = "Each is a formula over the statements. A quarter's returns are not annualized."
        sheet = self._sheet("Ratios", f"{book.result.company}: ratios", [*map(str, periods)], note)
        found = find_ratios(book.joined, periods, self._references, book.catalogue)
        for row, (ratio, by_period) in enumerate(found, _HEADING_ROW + 1):
            _write(sheet, row, 0, ratio.name[:1].upper() + ratio.name[1:])
            _write(
                sheet, row, len(periods) + 1, ratio.convention, self._format(italic=True, indent=1)
            )
            for period, (figure, formula) in by_period.items():
                # A spreadsheet keeps a percentage as a fraction.
                formula = formula.removesuffix(" * 100") if figure.unit == "percent" else formula
                look = self._format(num_format=_number_format(figure.unit, ()))
                value = float(figure.amount / self._scale_of(figure.unit))
                sheet.write_formula(row, periods.index(period) + 1, f"={formula}", look, value)

    def sources(self) -> None:
        sheet, row = self._workbook.add_worksheet("Sources"), 0
        for column, width in enumerate((22, 50, 11, 11, 50, 12, 40, 6)):
            sheet.set_column(column, column, width)
            _write(sheet, 0, column, _SOURCES[column], self._format(bold=True, bottom=1))
        for joined, table in zip(self._book.joined, self._book.result.tables, strict=True):
            for line in table.rows:
                for period, cell in zip(table.columns, line.cells, strict=True):
                    for texts, citation in _sources(cell) if cell else ():
                        row += 1
                        for column, text in enumerate(
                            (NAMES[joined.kind], line.label, period, *texts)
                        ):
                            _write(sheet, row, column, text)
                        sheet.write_url(row, 7, self._link(citation), string=str(citation.page))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row, len(_SOURCES) - 1)
        for at, note in enumerate(self._book.result.notes, row + 2):
            _write(sheet, at, 0, note)

    def _sheet(self, name: str, title: str, columns: Sequence[str], note: str) -> Worksheet:
        sheet = self._workbook.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 62)
        sheet.set_column(1, len(columns), 13)
        _write(sheet, 0, 0, title, self._format(bold=True, font_size=13))
        scale = describe_scale(self._currency, self._scale)
        _write(sheet, 1, 0, f"{scale}, except per-share figures", self._format(italic=True))
        _write(sheet, 2, 0, note, self._format(font_color="#595959", font_size=9))
        for column, heading in enumerate(("", *columns)):
            look = self._format(bold=True, bottom=1, align="right")
            _write(sheet, _HEADING_ROW, column, heading, look)
        sheet.freeze_panes(_HEADING_ROW + 1, 1)
        return sheet

    def _labels(self, sheet: Worksheet, joined: JoinedStatement) -> list[int]:
        """Write the labels under their headings, and return the sheet's row for each line."""
        places: list[int] = []
        row, open_headings = _HEADING_ROW, list[str]()
        columns = range(len(joined.columns))
        totals = [any(joined.terms(at, n) for n in columns) for at in range(len(joined.lines))]
        for number, is_total in enumerate(totals):
            parents = joined.parents(_headed_like(joined, number, totals))
            for depth, parent in enumerate(parents):
                if open_headings[depth : depth + 1] != [parent]:
                    open_headings[depth:], row = [parent], row + 1
                    _write(sheet, row, 0, parent, self._format(bold=True, indent=depth))
            del open_headings[len(parents) :]
            look = self._format(bold=is_total, indent=len(parents))
            places.append(row := row + 1)
            _write(sheet, row, 0, joined.label(number), look)
        return places

    def _figure(
        self, sheet: Worksheet, at: tuple[int, int], cell: TableCell, formula: str, shown_as: str
    ) -> None:
        look: dict[str, Any] = {"num_format": shown_as}
        look |= {"bold": True, "top": 1} if formula else {"font_color": "#0000FF"}
        if cell.note:
            look |= {"italic": True} if cell.note.startswith(DERIVED) else {"bg_color": "#FFF2CC"}
        if cell.status != "verified":
            look["font_color"] = "#C00000"
        source = cell.citations[0]
        tip = "; ".join(filter(None, (f"{source.document}, page {source.page}", cell.note)))
        # The link stays on the cell when its text is overwritten with the figure.
        sheet.write_url(*at, self._link(source), tip=tip[:255])
        amount = float(cell.amount / self._scale_of(cell.unit))
        if formula:
            sheet.write_formula(*at, formula, self._format(**look), amount)
        else:
            sheet.write_number(*at, amount, self._format(**look))

    def _scale_of(self, unit: str) -> int:
        is_amount = unit == "count" or currency_of(unit) == unit
        return self._scale if is_amount else 100 if unit == "percent" else 1


def _headed_like(joined: JoinedStatement, number: int, totals: Sequence[bool]) -> int:
    """A line that only older filings print goes under the headings of its nearest current one."""
    newest = joined.columns[-1].sources[0].printing
    current = [at for at, line in enumerate(joined.lines) if newest in line.rows]
    above = max((at for at in current if at <= number), default=None)
    below = min((at for at in current if at >= number), default=number)
    return below if above is None or totals[above] else above


def _write(sheet: Worksheet, row: int, column: int, text: str, look: Format | None = None) -> None:
    """The library takes a string between <r> and </r> for markup, unless something follows it."""
    sheet.write_string(row, column, text + " " * text.endswith("</r>"), look)


def _sum(terms: Sequence[Addend], places: Sequence[int], column: int) -> str:
    """ "" where there are no terms."""
    rows = [places[term.row] for term in terms]
    cells = [xl_rowcol_to_cell(row, column) for row in rows]
    between = [row for row in places if rows and min(rows) <= row <= max(rows)]
    if len(rows) > 2 and between == rows and all(term.sign > 0 for term in terms):
        return f"=SUM({cells[0]}:{cells[-1]})"
    signed = (f"{'+' if term.sign > 0 else '-'}{at}" for term, at in zip(terms, cells, strict=True))
    return f"={''.join(signed).removeprefix('+')}" if terms else ""


def _number_format(unit: str, amounts: Sequence[Decimal]) -> str:
    if unit in _FORMATS:
        return _FORMATS[unit]
    is_whole = all(amount == amount.to_integral_value() for amount in amounts)
    digits = "#,##0.00" if unit.endswith("_per_share") else "#,##0" if is_whole else "#,##0.0"
    return f'{digits}_);({digits});"–"_)'


def _sources(cell: TableCell) -> list[tuple[tuple[str, ...], Citation]]:
    """The status, note, digits and filing of each printed figure behind the cell."""
    pages = {(citation.sha256, citation.page): citation for citation in cell.citations}
    operands = cell.calculation.operands if cell.calculation else ()
    cited = ((operand, pages[operand.sha256, operand.page]) for operand in operands)
    return [((cell.status, cell.note, o.printed, at.document), at) for o, at in cited]
