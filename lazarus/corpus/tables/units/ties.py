"""The scale that a table's figures show, where they are printed elsewhere in the filing too."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.units.cues import cues
from lazarus.corpus.tables.units.scale import NO_SCALE, Scale
from lazarus.values.filing import Page

_MILLIONS = re.compile(r"\$ ?(\d[\d,]{0,4}\.[1-9]) million")
#: As printed. A table of salaries, say, reaches this in whole dollars.
SURELY_WHOLE = 100_000
#: So many of the notes' tables show that they all have one scale.
_UNIFORM = 4
_Row = tuple[Decimal, ...]


@dataclass(frozen=True, slots=True)
class Witnesses:
    #: The scale of each telling figure: in the statements, and in any table that gives its own.
    stated: dict[Decimal, Scale]
    noted: dict[Decimal, Scale]
    #: The first two figures of each of the statements' rows.
    rows: set[_Row]
    #: The scale of the statements' amounts, if they have one and the same.
    usual: Scale
    #: The page on which the statements begin, and the text of each page.
    first_page: int
    texts: dict[int, str]
    #: The pages of the notes, and those of the discussion, if their tables that give a scale all
    #: give that of the statements.
    uniform: set[int]

    @classmethod
    def of(cls, tables: Sequence[tuple[Draft, Scale]], pages: Sequence[Page]) -> "Witnesses":
        statements = [(draft, scale) for draft, scale in tables if draft.statement]
        own = {scale.money: scale for draft, scale in statements if not draft.entity}
        usual = own.popitem()[1] if len(own) == 1 else NO_SCALE
        first_page = min((draft.page for draft, _ in statements), default=0)
        notes = {page.number for page in pages if page.number > first_page}
        discussion = {page.number for page in pages if "Discussion" in page.section}
        uniform: set[int] = set()
        for part in (notes, notes | discussion):
            sizes = Counter(
                s.money for d, s in tables if s.money and d.page in part and not d.statement
            )
            uniform |= part if set(sizes) == {usual.money} and sizes.total() >= _UNIFORM else set()
        return cls(
            scales_by_figure(statements),
            scales_by_figure(tables),
            {row for draft, _ in statements for row in _rows(draft)},
            Scale(usual.note, usual.money, currency=usual.currency, origin="arithmetic"),
            first_page,
            {page.number: page.text for page in pages},
            uniform,
        )

    def tied_to_statements(self, draft: Draft) -> Scale:
        """Their scale, if the table repeats several of their figures."""
        figures = telling_figures(draft)
        scales = [self.stated[figure] for figure in figures if figure in self.stated]
        agreed = len({scale.money for scale in scales}) == 1
        if agreed and len(scales) >= max(2, 0.1 * len(figures)):
            return scales[0]._replace(origin="arithmetic")
        return NO_SCALE

    def belie(self, draft: Draft, scale: Scale) -> bool:
        """Whether its note is a misprint, as "in millions" over the statements' thousands is."""
        tied = self.tied_to_statements(draft)
        rows = self.rows.intersection(_rows(draft))
        return bool(not draft.statement and tied.money not in (None, scale.money) and len(rows) > 1)

    def show(self, draft: Draft) -> Scale:
        """The statements' scale, if a row of theirs, another table or a sentence bears it out."""
        size = self.usual.money
        if not size or draft.statement:
            return NO_SCALE
        figures = telling_figures(draft)
        sizes = Counter(self.noted[figure].money for figure in figures & self.noted.keys())
        repeated = set(sizes) == {size} and (sizes[size] > 1 or max(figures) < SURELY_WHOLE * 10)
        if repeated or self.rows.intersection(_rows(draft)):
            return self.usual
        said = millions_in(self.texts.get(draft.page + step, "") for step in (-1, 0, 1))
        rounded = {round(figure * size / 10**6, 1) for figure in figures}
        return self.usual if size > 1 and len(said & rounded) > 1 + len(figures) // 20 else NO_SCALE

    def assumed(self, draft: Draft) -> Scale:
        """The statements' scale for a table of small amounts that shows none.

        Its origin is "default", and the table is doubted, unless its page is `uniform`.
        """
        values = [value.figure for column in draft.columns for value in column.values.values()]
        signed = [figure for figure in values if figure.currency and not figure.is_dash]
        around = (*draft.corner, draft.lead, draft.heading, *draft.headings)
        if (self.usual.money or 1) == 1 or not signed or any("whole" in cues(t) for t in around):
            return NO_SCALE
        priced = all(figure.decimals >= 2 or figure.scale for figure in signed)
        limit = max(self.stated, default=0) if draft.page >= self.first_page else 0
        large = max(abs(figure.number) for figure in values) > max(limit, SURELY_WHOLE)
        each = any("per_thing" in cues(text) for text in around)
        # Tenths beside the statements' whole thousands are of millions.
        tenths = self.usual.money == 10**3 and all(figure.decimals == 1 for figure in signed)
        indexed = all(value.figure.number == 100 for value in draft.columns[0].values.values())
        if priced or large or each or tenths or indexed:
            return NO_SCALE
        is_sure = draft.page in self.uniform and len(signed) > 1
        return self.usual._replace(origin="note" if is_sure else "default")


def telling_figures(draft: Draft) -> set[Decimal]:
    """Those with too many digits to recur by chance."""
    figures = (value.figure for column in draft.columns for value in column.values.values())
    sizes = {abs(figure.number) for figure in figures if figure.decimals < 2 and not figure.scale}
    return {size for size in sizes if len(size.normalize().as_tuple().digits) > 3}


def scales_by_figure(tables: Iterable[tuple[Draft, Scale]]) -> dict[Decimal, Scale]:
    return {
        figure: scale for draft, scale in tables if scale.money for figure in telling_figures(draft)
    }


def millions_in(texts: Iterable[str]) -> set[Decimal]:
    """31.2 for each "$31.2 million"."""
    return {Decimal(found.replace(",", "")) for text in texts for found in _MILLIONS.findall(text)}


def _rows(draft: Draft) -> set[_Row]:
    """The first two figures of each row. Even short ones seldom recur side by side."""
    pairs = (
        [column.values[line].figure for column in draft.columns if line in column.values][:2]
        for line in draft.labels
    )
    return {
        tuple(abs(figure.number) for figure in pair)
        for pair in pairs
        if len(pair) == 2 and pair[0].number != pair[1].number
        if all(abs(f.number) >= 30 and f.decimals < 2 and f.unit != "percent" for f in pair)
    }
