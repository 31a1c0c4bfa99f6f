"""What kind of quantity each figure is, and which scale applies to it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lazarus.corpus.tables.columns import Column
from lazarus.corpus.tables.figures import CURRENCIES, Figure
from lazarus.corpus.tables.labels import Label
from lazarus.corpus.tables.scale import Scale, read_scale
from lazarus.corpus.tables.vocabulary import words

_UNITS = words("units")
_CHANGE = words("columns")["change"]
_CURRENCY_CODES = frozenset(CURRENCIES.values())
# "Dividends ($1.20 per share)" and "5.25% notes" are amounts of money, whatever they mention.
_ASIDES = re.compile(
    r"\([^()]*(?:\d|except)[^()]*\)|\$ ?[\d.]+[^,;]*|[\d.]+ ?%|\bexcept\b.*|par value.*",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 13)
def cues(text: str) -> frozenset[str]:
    """The names of the vocabulary's units that a label or a heading mentions."""
    bare = _ASIDES.sub("", text).strip(" ,:")
    found = {name for name, pattern in _UNITS.items() if pattern.search(bare)}
    if "%" in bare:
        found.add("percent")
    if "$" in bare:
        found.add("money")
    if {"shares", "per_share"} <= found:
        # Whichever is named first: "Shares used in earnings per share".
        shares, each = (_UNITS[name].search(bare) for name in ("shares", "per_share"))
        counts = shares and each and shares.end() <= each.start() and "price" not in each[0].lower()
        found.remove("per_share" if counts and "fair value" not in bare.lower() else "shares")
    return frozenset(found)


def _decimals(figure: Figure) -> int:
    return -int(figure.number.as_tuple().exponent)


@dataclass(frozen=True, slots=True)
class Units:
    """What a panel as a whole says of its units."""

    scale: Scale
    #: None where nothing in or around the table says that it holds money.
    currency: str | None
    #: The currency sign in each row that prints one.
    signed_rows: Mapping[int, str]
    #: How many decimals most of its figures have.
    decimals: int
    #: Whether every row is money, as in a balance sheet, whatever its label mentions.
    all_money: bool

    @classmethod
    def of(
        cls, columns: Sequence[Column], scale: Scale, currency: str | None, *, all_money: bool
    ) -> "Units":
        figures = [(row, v.figure) for column in columns for row, v in column.values.items()]
        signs = [(row, f.unit) for row, f in figures if f.unit and f.unit in _CURRENCY_CODES]
        printed = Counter(sign for _, sign in signs)
        if printed:
            usual = "usd" if "usd" in printed else printed.most_common(1)[0][0]
            # A bare "$" is the dollar that the note names.
            currency = scale.currency if usual == "usd" and scale.currency in _DOLLARS else usual
        places = Counter(_decimals(f) for _, f in figures if not f.is_dash and f.unit != "percent")
        decimals = places.most_common(1)[0][0] if places else 0
        return cls(scale, currency or scale.currency, dict(signs), decimals, all_money)

    def of_column(self, column: Column, labels: Mapping[int, Label]) -> dict[int, tuple[str, int]]:
        """The unit and the scale of each figure in a column, by its line."""
        heading = cues(column.tiers[-1]) | cues(column.heading) if column.tiers else frozenset()
        scale = read_scale(column.heading).over(self.scale)
        marks = {value.figure.unit for value in column.values.values()}
        if "percent" in marks and not marks & _CURRENCY_CODES and _CHANGE.search(column.heading):
            heading |= {"percent"}
        found = {}
        lead: tuple[Figure, Label] | None = None
        for row in sorted(column.values):
            figure, label = column.values[row].figure, labels[row]
            if (
                lead is None
                or figure.unit
                or (label.parents != lead[1].parents and not found.keys() - {row})
            ):
                lead = (figure, label)
                opens = not found or label.parents != labels[max(found)].parents
            local = _local_scale(label).over(scale)
            unit = self._unit(figure, row, label, heading, local)
            if unit is None and opens and lead[0].unit == "percent" and _is_like(figure, lead[0]):
                unit = "percent"
            found[row] = self._scaled(unit, figure, row, local, column)
        return found

    def _unit(
        self, figure: Figure, row: int, label: Label, heading: frozenset[str], scale: Scale
    ) -> str | None:
        """A kind from the vocabulary, or None for plain money."""
        if figure.unit and figure.unit not in _CURRENCY_CODES:
            return figure.unit
        own = cues(label.text)
        parent = cues(label.parents[-1]) if label.parents else frozenset()
        if not figure.unit and (kind := _column_kind(heading)):
            return kind
        signed = bool(figure.unit) or row in self.signed_rows
        each = "per_share" in own | heading or (
            "shares" not in own
            and any("per_share" in cues(text) for text in label.parents[-2:])
            and "shares" not in parent
        )
        fine = _decimals(figure) >= 2
        if each and (fine or figure.is_dash or (not scale.money and "percent" not in own)):
            return "per_share"
        if not signed and not self.all_money and (kind := _row_kind(figure, own, parent)):
            return kind
        if fine and self.decimals < 2 and (scale.money or 1) > 1 and not figure.scale:
            return "per_share" if signed or "share" in scale.note.lower() else "ratio"
        return None

    def _scaled(
        self, kind: str | None, figure: Figure, row: int, scale: Scale, column: Column
    ) -> tuple[str, int]:
        currency = figure.unit if figure.unit not in (None, "usd") else None
        currency = currency or (self.currency if figure.unit else scale.currency or self.currency)
        if kind == "per_share":
            return f"{currency or 'usd'}_per_share", 1
        if kind == "shares":
            return "count", figure.scale or scale.shares or 1
        if kind == "volumes":
            return "count", figure.scale or scale.other or 1
        if kind is not None:
            return kind if kind in ("percent", "ratio", "days") else "count", 1
        if currency is None:
            return "count", figure.scale or scale.other or scale.shares or 1
        return currency, figure.scale or scale.money or 1


_DOLLARS = ("cad", "aud", "hkd", "twd", "sgd")


def _local_scale(label: Label) -> Scale:
    scale = read_scale(label.text)
    for parent in reversed(label.parents):
        scale = scale.over(read_scale(parent))
    return scale


def _is_like(figure: Figure, lead: Figure) -> bool:
    """Whether a bare figure could be one more in a run of percentages."""
    return (
        figure.is_dash
        or lead.is_dash
        or (_decimals(figure) == _decimals(lead) and abs(figure.number) < 1000)
    )


def _column_kind(heading: frozenset[str]) -> str | None:
    if "per_share" in heading:
        return None
    for kind in ("percent", "years", "days"):
        if kind in heading:
            return kind
    if "money" in heading:
        return None
    if heading & {"shares", "share_column"}:
        return "shares"
    return next((kind for kind in ("things", "volumes", "ratio") if kind in heading), None)


def _row_kind(figure: Figure, own: frozenset[str], parent: frozenset[str]) -> str | None:
    small = abs(figure.number) < 200 and _decimals(figure) > 0
    for found in (own, parent):
        if "shares" in found and (found is own or "money" not in own - {"shares"} or True):
            return "shares"
        if (
            "percent" in found
            and abs(figure.number) < 1000
            and (found is parent or small or "money" not in own)
        ):
            return "percent"
        for kind in ("years", "days", "things"):
            if kind in found and (found is own or "money" not in own):
                return kind
        if "ratio" in found and small:
            return "ratio"
        if "volumes" in found and "money" not in found | own:
            return "volumes"
    return None
