"""The unit and the scale of each figure, from its kind and the notes in force."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lazarus.corpus.tables.layout.columns import Column
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.labels import Label
from lazarus.corpus.tables.units.kinds import Kind, Kinds
from lazarus.corpus.tables.units.printed_figure import Figure
from lazarus.corpus.tables.units.scale import Scale, read_scale
from lazarus.values.aspects import Origin

#: Currencies whose own filers write a bare "$".
_DOLLARS = ("cad", "aud", "hkd", "twd", "sgd")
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
    def of(cls, draft: Draft, scale: Scale) -> "Units":
        return cls(Kinds.of(draft, scale), scale, _currency(draft.columns, scale) or "usd")

    def of_columns(self, columns: Sequence[Column]) -> Iterator[dict[int, Typed]]:
        """For each column, the unit and the scale of each of its figures, by its line."""
        local = {row: _local(label) for row, label in self.kinds.labels.items()}
        for column, kinds in zip(columns, self.kinds.of_columns(columns), strict=True):
            scale = read_scale(column.heading)._replace(origin="heading").over(self.scale)
            currency = _currency([column], scale) or self.currency
            yield {
                row: _typed(kind, column.values[row].figure, local[row].over(scale), currency)
                for row, kind in kinds.items()
            }

    def of_kind(self, kind: Kind, figure: Figure) -> Typed:
        return _typed(kind, figure, self.scale, self.currency)


def _currency(columns: list[Column], scale: Scale) -> str | None:
    signs = Counter(value.figure.currency for column in columns for value in column.values.values())
    del signs[None]
    if "usd" in signs:
        return scale.currency if scale.currency in _DOLLARS else "usd"
    return signs.most_common(1)[0][0] if signs else scale.currency


def _local(label: Label) -> Scale:
    scale = read_scale(label.text)
    for parent in reversed(label.parents):
        scale = scale.over(read_scale(parent))
    return scale._replace(origin="row")


def _typed(kind: Kind, figure: Figure, scale: Scale, currency: str) -> Typed:
    unit, size = _unit_and_scale(kind, figure, scale, currency)
    named = kind in ("money", "per_share") and scale.currency
    unit_origin: Origin = scale.origin if named else "figure" if figure.unit else "row"
    if figure.scale or kind not in ("money", "shares", "volumes"):
        return Typed(unit, size, unit_origin, "figure")
    return Typed(unit, size, unit_origin, scale.origin if scale.note else "default")


def _unit_and_scale(kind: Kind, figure: Figure, scale: Scale, currency: str) -> tuple[str, int]:
    if figure.currency and (figure.currency != "usd" or currency not in _DOLLARS):
        currency = figure.currency
    if kind == "money":
        return currency, figure.scale or scale.money or 1
    if kind == "per_share":
        return f"{currency}_per_share", 1
    if kind == "shares":
        size = figure.scale or scale.shares or 1
        return "count", size if abs(figure.number) * size < _MOST_SHARES else 1
    if kind == "volumes":
        return "count", figure.scale or scale.other or 1
    return (kind, 1) if kind in ("percent", "ratio", "days") else ("count", figure.scale or 1)
