"""Grids become tables of typed figures."""

from collections.abc import Sequence
from operator import attrgetter

from lazarus.corpus.tables.aspects.basis import mark_basis
from lazarus.corpus.tables.aspects.comparisons import date_changes
from lazarus.corpus.tables.aspects.lengths import mark_lengths
from lazarus.corpus.tables.aspects.measures import mark_measures
from lazarus.corpus.tables.aspects.members import Parts, mark_members
from lazarus.corpus.tables.aspects.segments import mark_segments
from lazarus.corpus.tables.aspects.signs import mark_signs
from lazarus.corpus.tables.cells import read_cells
from lazarus.corpus.tables.cover_shares import cover_shares
from lazarus.corpus.tables.layout.breaks import mend_breaks
from lazarus.corpus.tables.layout.drafts import Draft, draft_tables
from lazarus.corpus.tables.layout.grid import Grid
from lazarus.corpus.tables.open_tables import OpenTable
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.corpus.tables.statements.checks import check_scales, check_statements
from lazarus.corpus.tables.statements.entities import side_by_side
from lazarus.corpus.tables.statements.recognising import classify
from lazarus.corpus.tables.units.assigning import reporting_currency
from lazarus.corpus.tables.units.inheritance import scales_in_force
from lazarus.corpus.tables.units.notation import PLAIN, in_plain_notation, notation_of
from lazarus.corpus.tables.units.shares import rescale_shares
from lazarus.values.facts import Table
from lazarus.values.filing import Identity, Page


def type_tables(
    grids: Sequence[Grid], pages: Sequence[Page], identity: Identity
) -> tuple[Table, ...]:
    """Read one filing's grids, given in page order. A grid may make no table, or several.

    Nothing is guessed: a table whose scale is not stated has no `scale_note` and its figures as
    printed, and a figure whose period is not stated has none.
    """
    sections = {page.number: page.section for page in pages}
    notation = notation_of(grids)
    if notation != PLAIN:
        grids = [in_plain_notation(grid, notation) for grid in grids]
    drafts = draft_tables(mend_breaks(grids, pages))
    classify(drafts, sections, identity)
    calendar = _calendar(drafts, identity)
    currency = reporting_currency(drafts, pages)
    typed = [
        table
        for whole, scale in zip(drafts, scales_in_force(drafts, pages), strict=True)
        for draft in side_by_side(whole, identity)
        for table in read_cells(draft, scale, calendar, currency)
        if table.cells
    ]
    _mark_aspects(typed, pages, calendar)
    check_statements(typed)
    check_scales(typed)
    for cell in (cell for table in typed if notation != PLAIN for cell in table.cells):
        cell.printed = notation.as_printed(cell.printed)
    tables = [part for table in typed for part in table.closed(sections)]
    tables = [*rescale_shares(tables), *cover_shares(pages, calendar)]
    return tuple(sorted(tables, key=attrgetter("page")))


def _calendar(drafts: Sequence[Draft], identity: Identity) -> FiscalCalendar:
    headings = (read_wording(heading) for draft in drafts for heading in draft.headings)
    stated = (d.headings for d in drafts if d.statement == "income" and not d.entity)
    years = (read_wording(text) for texts in stated for text in texts if "year" in text.lower())
    return FiscalCalendar.of(identity, headings).with_former_years(years)


def _mark_aspects(
    tables: Sequence[OpenTable], pages: Sequence[Page], calendar: FiscalCalendar
) -> None:
    parts = Parts.of(tables)
    for table in tables:
        mark_measures(table)
        mark_basis(table, calendar)
        mark_members(table, parts)
    mark_signs(tables)
    mark_lengths(tables, calendar)
    mark_segments(tables, pages, parts)
    for table in tables:
        date_changes(table, calendar)
