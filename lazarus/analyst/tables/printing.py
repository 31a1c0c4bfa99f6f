"""A table's figures as text, in one scale, for a terminal, a chat or a workbook's heading."""

from dataclasses import dataclass
from decimal import Decimal

from lazarus.finance.quantities import currency_of, format_quantity
from lazarus.finance.scales import SCALE_NAMES
from lazarus.values.answer import AnswerTable, TableCell

_UNVERIFIED = "?"
#: The marks that are common enough to have a sign of their own, by how their notes begin.
_SIGNS = {"restated": "r", "regrouped": "g", "derived": "d", "adjusted for a split": "s"}


@dataclass(frozen=True)
class PrintedTable:
    #: The title, with the scale of the amounts.
    caption: str
    #: Each with its label first; the first row holds the headings.
    rows: tuple[tuple[str, ...], ...]
    #: What the marks after the figures mean, and the cells' other notes.
    key: tuple[str, ...]


def as_grid(table: AnswerTable) -> PrintedTable:
    cells = table.cells
    money = [cell for cell in cells if currency_of(cell.unit) == cell.unit]
    currencies = {cell.unit for cell in money}
    scale = _scale(money) if len(currencies) == 1 else None
    key = {mark: text for cell in cells for mark, text in _marks(cell).items()}
    rows = [
        (row.label, *(_shown(cell, scale) if cell else "" for cell in row.cells))
        for row in table.rows
    ]
    notes = [
        f"{row.label}, {heading}: {cell.note}"
        for row in table.rows
        for heading, cell in zip(table.columns, row.cells, strict=False)
        if cell and cell.note and not cell.note.startswith(tuple(_SIGNS))
    ]
    caption = table.title
    if scale and scale > 1:
        caption += f" ({describe_scale(currencies.pop(), scale)})"
    legend = ", ".join(f"{mark} {text}" for mark, text in key.items())
    return PrintedTable(caption, (("", *table.columns), *rows), (*filter(None, [legend]), *notes))


def describe_scale(currency: str, scale: int) -> str:
    """Such as "USD millions"."""
    return currency.upper() + (f" {SCALE_NAMES[scale]}s" if scale in SCALE_NAMES else "")


def _scale(money: list[TableCell]) -> int:
    """The scale that most of the amounts were printed in, unless it would show them too long."""
    scales = [o.scale for cell in money if cell.calculation for o in cell.calculation.operands]
    usual = max(set(scales), key=scales.count, default=1)
    is_mixed = len(set(scales)) > 1 and max(abs(cell.amount) for cell in money) >= 10**9
    return 10**6 if is_mixed else usual


def _shown(cell: TableCell, scale: int | None) -> str:
    if scale and scale > 1 and (cell.unit == "count" or currency_of(cell.unit) == cell.unit):
        is_scaled = cell.unit != "count" or abs(cell.amount) >= 10 * scale
        number = round(cell.amount / (scale if is_scaled else 1), 1)
        text = f"{number:,f}".removesuffix(".0")
    else:
        text = format_quantity(Decimal(cell.amount), cell.unit).removesuffix(" per share")
    return " ".join(filter(None, (text, "".join(_marks(cell)))))


def _marks(cell: TableCell) -> dict[str, str]:
    marks = {sign: word for word, sign in _SIGNS.items() if cell.note.startswith(word)}
    return marks | ({} if cell.status == "verified" else {_UNVERIFIED: "not verified"})
