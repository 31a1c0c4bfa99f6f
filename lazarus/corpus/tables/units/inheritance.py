"""The scale of a table that has no note of its own."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.units.scale import NO_SCALE, Scale, read_scale
from lazarus.values.filing import Page

_STANDING = re.compile(
    r"[^.\n]{0,80}\b(?:tabular|tables|all (?:\w+ ){0,2}(?:amounts|dollars|figures)"
    r"|unless (?:otherwise|noted|stated|indicated))"
    r"[^.\n]{0,160}",
    re.IGNORECASE,
)
_OPENS_PART = re.compile(r"notes to\b.{0,50}statements|management.s discussion", re.IGNORECASE)
#: How many pages back the same table for another period may stand.
_NEARBY = 4


def scales_in_force(drafts: Sequence[Draft], pages: Sequence[Page]) -> Iterator[Scale]:
    """For each table, its own note or, failing that, one that is shown to cover it."""
    standing = _standing_scales(pages)
    own = [draft.scale for draft in drafts]
    known = {
        figure: scale
        for draft, scale in zip(drafts, own, strict=True)
        if scale.money and draft.statement
        for figure in _telling_figures(draft)
    }
    for index, (draft, scale) in enumerate(zip(drafts, own, strict=True)):
        if not scale.money and _holds_money(draft):
            outer = _of_twin(draft, drafts[:index], own) or standing.get(draft.page, NO_SCALE)
            tied = (
                NO_SCALE if outer.money else _tied_out(draft, known)._replace(origin="arithmetic")
            )
            scale = own[index] = scale.over(outer._replace(origin="note").over(tied))
        yield scale


def _holds_money(draft: Draft) -> bool:
    figures = (value.figure for column in draft.columns for value in column.values.values())
    if draft.statement or any(figure.currency for figure in figures):
        return True
    return bool(draft.continues and draft.shares_lead and _holds_money(draft.continues))


def _of_twin(draft: Draft, earlier: Sequence[Draft], scales: Sequence[Scale]) -> Scale | None:
    """The scale of a table just before with the same rows, as after "the following tables"."""
    rows = {label.text for label in draft.labels.values()}
    for index in range(len(earlier) - 1, -1, -1):
        other = earlier[index]
        if draft.page - other.last_page > _NEARBY:
            break
        shared = rows.intersection(label.text for label in other.labels.values())
        if scales[index].money and len(shared) > max(1, 0.6 * len(rows)):
            return scales[index]
    return None


def _telling_figures(draft: Draft) -> set[Decimal]:
    """Those with too many digits to recur by chance."""
    figures = (value.figure for column in draft.columns for value in column.values.values())
    sizes = {abs(figure.number) for figure in figures if figure.decimals < 2 and not figure.scale}
    return {size for size in sizes if len(size.normalize().as_tuple().digits) > 3}


def _tied_out(draft: Draft, known: dict[Decimal, Scale]) -> Scale:
    """The scale of the statements, if the table repeats several of their figures."""
    figures = _telling_figures(draft)
    scales = [known[figure] for figure in figures if figure in known]
    agreed = len({scale.money for scale in scales}) == 1
    return scales[0] if agreed and len(scales) >= max(2, 0.1 * len(figures)) else NO_SCALE


def _standing_scales(pages: Sequence[Page]) -> dict[int, Scale]:
    """For each page, the note in force for tables that have none: "Tabular dollars in millions"."""
    in_force = NO_SCALE
    scales = {}
    for page in pages:
        if "illions" in page.text or "housands" in page.text:
            in_force = _standing_note(page.text) or in_force
        scales[page.number] = in_force
    return scales


def _standing_note(text: str) -> Scale | None:
    lines = [line for line in text.split("\n") if line]
    for index, line in enumerate(lines):
        if "illions" not in line and "housands" not in line:
            continue
        heads_part = len(line) < 200 and any(
            len(above) < 130 and _OPENS_PART.search(above) and not above.endswith(".")
            for above in lines[max(index - 2, 0) : index + 1]
        )
        if heads_part and line[-1] != ":" and "  " not in line and read_scale(line).money:
            return read_scale(line)
        for sentence in _STANDING.findall(line.replace("U.S.", "US")) if "  " not in line else ():
            if (
                "following" not in sentence
                and "below" not in sentence
                and read_scale(sentence).money
            ):
                return read_scale(sentence)
    return None
