"""The scale of a table that has no note of its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lazarus.corpus.tables.aspects.names import is_line
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.units.scale import NO_SCALE, Scale, read_scale
from lazarus.corpus.tables.units.ties import (
    Witnesses,
    millions_in,
    scales_by_figure,
    telling_figures,
)
from lazarus.values.filing import Page

_COVERS_ALL = re.compile(
    r"\b(?:tabular|tables|all (?:\w+ ){0,2}(?:amounts|dollars|figures)"
    r"|unless (?:otherwise|noted|stated|indicated)|(?:as|where) otherwise)"
)
_STANDING = re.compile(rf"[^.\n]{{0,100}}{_COVERS_ALL.pattern}[^.\n]{{0,160}}", re.IGNORECASE)
_OPENS_PART = re.compile(r"notes to\b.{0,50}statements|management.s discussion", re.IGNORECASE)
_DISCUSSION = re.compile(r"management.s discussion|selected financial", re.IGNORECASE)
_WHOLE = Scale("in whole units", 1)
_UNSTATED = (_WHOLE, Scale("in thousands", 10**3), Scale("in millions", 10**6))
#: How many pages back the same table for another period may stand.
_NEARBY = 4


def scales_in_force(drafts: Sequence[Draft], pages: Sequence[Page]) -> Iterator[Scale]:
    """For each table, its own note or, failing that, one that is shown to cover it."""
    standing = _standing_scales(pages, {draft.page for draft in drafts if draft.statement})
    own = [draft.scale for draft in drafts]
    shown = _of_unnoted_statements(list(zip(drafts, own, strict=True)), pages)
    own = [
        s.over(shown) if d.statement and not s.money else s
        for d, s in zip(drafts, own, strict=True)
    ]
    witnesses = Witnesses.of(list(zip(drafts, own, strict=True)), pages)
    unsigned = not any(_has_signs(draft) for draft in drafts if draft.statement)
    for index, (draft, scale) in enumerate(zip(drafts, own, strict=True)):
        tied = NO_SCALE if draft.statement else witnesses.tied_to_statements(draft)
        if scale.money:
            own[index] = tied.over(scale) if witnesses.belie(draft, scale) else scale
        elif _holds_money(draft, unsigned) or tied.money:
            outer = _of_twin(draft, drafts[:index], own) or standing.get(draft.page, NO_SCALE)
            outer = outer._replace(origin="note")
            inherited = tied if tied.money == 1 or not outer.money else outer
            own[index] = scale.over(inherited if inherited.money else witnesses.show(draft))
    for draft, scale in zip(drafts, own, strict=True):
        unknown = not scale.money and _holds_money(draft, unsigned)
        yield scale.over(witnesses.assumed(draft)) if unknown else scale


def _of_unnoted_statements(tables: Sequence[tuple[Draft, Scale]], pages: Sequence[Page]) -> Scale:
    """The scale of statements that print none: that of the others, or as the filing shows it."""
    statements = [(draft, scale) for draft, scale in tables if draft.statement]
    figures = {f for draft, scale in statements if not scale.money for f in telling_figures(draft)}
    if not figures:
        return NO_SCALE
    printed = scales_by_figure(tables)
    if _are_whole(figures, printed):
        return _WHOLE._replace(origin="arithmetic")
    beside = [scale for draft, scale in statements if scale.money and not draft.entity]
    if len({scale.money for scale in beside}) == 1:
        return Scale(beside[0].note, beside[0].money, origin="note")
    # Sentences come first: a table that repeats the figures may be headed "in thousands" in error.
    if (said := _shown_by_prose(figures, pages)).money:
        return said._replace(origin="arithmetic")
    repeated = Counter(printed[figure].money for figure in figures & printed.keys())
    for size, count in repeated.most_common(1):
        if count >= max(3, 0.85 * repeated.total()):
            scale = next(s for s in printed.values() if s.money == size)
            return Scale(scale.note, size, origin="arithmetic")
    return NO_SCALE


def _are_whole(figures: set[Decimal], printed: dict[Decimal, Scale]) -> bool:
    """Whether tables in thousands or millions print these figures rounded."""
    rounded = sum(
        printed.get(round(figure / size, places), NO_SCALE).money == size
        for figure in figures
        for size, places in ((10**3, 0), (10**6, 1))
    )
    return rounded >= max(2, 2 * len(figures & printed.keys()))


def _shown_by_prose(figures: set[Decimal], pages: Sequence[Page]) -> Scale:
    """The scale under which sentences, as in "$31.2 million", give these figures."""
    said = millions_in(page.text for page in pages)
    counts = {
        scale: len(said & {round(figure * (scale.money or 1) / 10**6, 1) for figure in figures})
        for scale in _UNSTATED
    }
    best, second, *_ = sorted(counts, key=counts.__getitem__, reverse=True)
    return best if counts[best] >= max(4, 3 * counts[second]) else NO_SCALE


def _has_signs(draft: Draft) -> bool:
    return any(value.figure.currency for c in draft.columns for value in c.values.values())


def _holds_money(draft: Draft, unsigned: bool) -> bool:
    """Where even the statements are `unsigned`, only its rows can show that it does."""
    if draft.statement or _has_signs(draft):
        return True
    if unsigned and 2 * sum(is_line(item.text) for item in draft.items) > len(draft.items):
        return True
    last = draft.continues
    return bool(last and draft.shares_lead and _holds_money(last, unsigned))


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


def _standing_scales(pages: Sequence[Page], statement_pages: set[int]) -> dict[int, Scale]:
    """For each page, the note in force for tables that have none: "Tabular dollars in millions".

    One that is given in the discussion does not reach the statements, or what follows them.
    """
    in_force, in_discussion = NO_SCALE, False
    scales = {}
    for page in pages:
        if in_discussion and page.number in statement_pages:
            in_force = NO_SCALE
        if ("illions" in page.text or "housands" in page.text) and (
            note := _standing_note(page.text)
        ):
            in_force = note
            in_discussion = bool(_DISCUSSION.search(f"{page.section} {page.text}"))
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
        if "  " in line or not _COVERS_ALL.search(line.lower().replace("u.s.", "us")):
            continue
        for sentence in _STANDING.findall(line.replace("U.S.", "US")):
            if (
                "following" not in sentence
                and "below" not in sentence
                and read_scale(sentence).money
            ):
                return read_scale(sentence)
    return None
