"""A second column of words, which says where on the statements each row is reported."""

import re
from collections.abc import Iterator, Sequence

from lazarus.corpus.tables.layout.grid import GridEntry, GridRow
from lazarus.corpus.tables.periods.headings import is_only_time
from lazarus.corpus.tables.units.printed_figure import is_amount

_HEADING = re.compile(
    r"(?:(?:consolidated|balance|sheets?|income|financial|statements?|of|operations|earnings"
    r"|affected) )*"
    r"(?:classification|location|line items?)(?: (?:of|in|on|within) .{1,90})?",
    re.IGNORECASE,
)


def without_locations(rows: Sequence[GridRow]) -> Iterator[GridRow]:
    """Left in, "Cost of sales" would be taken for the label of a row of lease costs."""
    heading: GridEntry | None = None
    awaits_figures = False
    for row in rows:
        own = next((e for e in row.entries[1:] if _HEADING.fullmatch(e.text)), None)
        # The next table's years stand where the locations did.
        ends = heading and any(_is_under(e, heading) and is_only_time(e.text) for e in row.entries)
        heading = own or (None if ends else heading)
        kept = tuple(e for e in row.entries if not (heading and _is_under(e, heading)))
        has_label = bool(kept) and kept[0] is row.entries[0]
        # With no label of its own or just above, the location is all that names the row.
        if has_label or awaits_figures:
            awaits_figures = len(kept) < len(row.entries) and not _has_figures(kept) and not own
            row = row._replace(entries=kept)
        if row.entries:
            yield row


def _is_under(entry: GridEntry, heading: GridEntry) -> bool:
    # A long label may reach under the heading, but starts well before it.
    starts_near = entry.left > heading.left / 2
    overlaps = entry.left < heading.right and heading.left < entry.right
    return starts_near and overlaps and not is_amount(entry.text)


def _has_figures(entries: Sequence[GridEntry]) -> bool:
    return any(is_amount(entry.text) for entry in entries)
