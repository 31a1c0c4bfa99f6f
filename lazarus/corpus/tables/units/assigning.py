"""The unit and the scale of each figure, from its kind and the notes in force."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lazarus.corpus.tables.layout.columns import PanelColumn
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.labels import Label
from lazarus.corpus.tables.units.currencies import ANY_DOLLAR, DOLLARS, stated_currency
from lazarus.corpus.tables.units.kinds import Kind, Kinds
from lazarus.corpus.tables.units.printed_figure import PrintedFigure
from lazarus.corpus.tables.units.scale import Scale, read_scale
from lazarus.values.aspects import Origin
from lazarus.values.filing import Page

#: No company has this many, so a count that would reach it is printed in full.
_MOST_SHARES = 10**12


class Typed(NamedTuple):
    unit: str
    scale: int
    unit_origin: Origin
    scale_origin: Origin


@dataclass(frozen=True, slots=True)
class Units:
    kinds: Kinds
    scale: Scale
    #: The currency of a figure that prints no sign.
    currency: str

    @classmethod
    def of(cls, draft: Draft, scale: Scale, reporting: str) -> "Units":
        """`reporting` is the currency of the filing's statements."""
        mixed = len({_currency([column], scale, reporting) for column in draft.columns}) > 1
        own = mixed and reporting != "usd"
        currency = reporting if own else _currency(draft.columns, scale, reporting)
        return cls(Kinds.of(draft, scale), scale, currency)

    def of_columns(self, columns: Sequence[PanelColumn]) -> Iterator[dict[int, Typed]]:
        """For each column, the unit and the scale of each of its figures, by its line."""
        local = {row: _local(label) for row, label in self.kinds.labels.items()}
        for column, kinds in zip(columns, self.kinds.of_columns(columns), strict=True):
            scale = _of_heading(column).over(self.scale)
            currency = _currency([column], scale, self.currency)
            yield {
                row: _typed(kind, column.values[row].figure, local[row].over(scale), currency)
                for row, kind in kinds.items()
            }

    def of_kind(self, kind: Kind, figure: PrintedFigure) -> Typed:
        return _typed(kind, figure, self.scale, self.currency)


def _currency(columns: Sequence[PanelColumn], scale: Scale, usual: str) -> str:
    """The currency of some columns, by their signs, else their note, else the `usual` one."""
    signs = Counter(value.figure.currency for column in columns for value in column.values.values())
    del signs[None]
    dollar = next((code for code in (scale.currency, usual) if code in (*DOLLARS, "usd")), "usd")
    if "usd" in signs or (not signs and scale.currency == ANY_DOLLAR):
        return dollar
    return (signs.most_common(1)[0][0] if signs else scale.currency) or usual


def reporting_currency(drafts: Sequence[Draft], pages: Sequence[Page]) -> str:
    """The currency of the statements, by their tags, notes or signs, or else by the prose."""
    votes: Counter[str | None] = Counter()
    for draft in (draft for draft in drafts if draft.statement):
        for column in draft.columns:
            noted = _of_heading(column).over(draft.scale).currency
            for figure, entry in (value[:2] for value in column.values.values()):
                signed = figure.currency if figure.currency != "usd" else None
                votes[entry.tagged.unit if entry.tagged else signed or noted] += 1
    codes = (code for code, _ in votes.most_common() if code and len(code) == 3)
    return next(codes, None) or stated_currency(pages) or "usd"


def _of_heading(column: PanelColumn) -> Scale:
    scale = read_scale(column.heading)
    for tier in column.tiers:
        scale = scale.over(read_scale(tier))
    return scale._replace(origin="heading")


def _local(label: Label) -> Scale:
    scale = read_scale(label.text)
    for parent in reversed(label.parents):
        scale = scale.over(read_scale(parent))
    return scale._replace(origin="row")


def _typed(kind: Kind, figure: PrintedFigure, scale: Scale, currency: str) -> Typed:
    unit, size = _unit_and_scale(kind, figure, scale, currency)
    named = kind in ("money", "per_share", "price") and scale.currency
    unit_origin: Origin = scale.origin if named else "figure" if figure.unit else "row"
    if figure.scale or kind not in ("money", "shares", "volumes"):
        return Typed(unit, size, unit_origin, "figure")
    return Typed(
        unit, size, unit_origin, scale.origin if scale.money or scale.shares else "default"
    )


def _unit_and_scale(
    kind: Kind, figure: PrintedFigure, scale: Scale, currency: str
) -> tuple[str, int]:
    bare = figure.currency == "usd" and "u" not in figure.printed.lower()
    if figure.currency and not (bare and currency in DOLLARS):
        currency = figure.currency
    if kind == "money":
        return currency, figure.scale or scale.money or 1
    if kind == "price":
        return currency, figure.scale or 1
    if kind == "per_share":
        return f"{currency}_per_share", 1
    if kind == "shares":
        size = figure.scale or scale.shares or 1
        return "count", size if abs(figure.number) * size < _MOST_SHARES else 1
    if kind == "volumes":
        return "count", figure.scale or scale.other or 1
    return (kind, 1) if kind in ("percent", "ratio", "days") else ("count", figure.scale or 1)
