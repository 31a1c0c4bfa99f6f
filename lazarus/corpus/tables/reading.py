"""Grids become tables of typed figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from lazarus.corpus.tables.cells import Paged, read_cells
from lazarus.corpus.tables.layout.breaks import mend_breaks
from lazarus.corpus.tables.layout.drafts import draft_tables
from lazarus.corpus.tables.layout.grid import Grid
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.corpus.tables.sentences import sentence_facts
from lazarus.corpus.tables.statements.entities import side_by_side
from lazarus.corpus.tables.statements.recognising import classify
from lazarus.corpus.tables.units.inheritance import scales_in_force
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
    drafts = draft_tables(mend_breaks(grids, pages))
    classify(drafts, sections, identity)
    headings = (read_wording(heading) for draft in drafts for heading in draft.headings)
    calendar = FiscalCalendar.of(identity, headings)
    tables: list[Table] = []
    for whole, scale in zip(drafts, scales_in_force(drafts, pages), strict=True):
        for draft in side_by_side(whole, identity):
            cells, asides = read_cells(draft, scale, calendar)
            blank = Table(0, draft.title, (), None, "", draft.lead, scale.note, draft.entity)
            tables += _by_page(replace(blank, statement=draft.statement), cells, sections)
            tables += _by_page(blank, asides, sections)
    tables = [*rescale_shares(tables), *sentence_facts(pages, calendar)]
    return tuple(sorted(tables, key=attrgetter("page")))


def _by_page(blank: Table, cells: Sequence[Paged], sections: Mapping[int, str]) -> Iterator[Table]:
    for page, found in groupby(cells, attrgetter("page")):
        on_page = tuple(paged.cell for paged in found)
        yield replace(blank, page=page, cells=on_page, section=sections.get(page, ""))
