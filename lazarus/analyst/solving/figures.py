"""A figure together with how it was reached, and the arithmetic that makes one from others."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod
from typing import TypeVar

from lazarus.analyst.solution import Direction, Reading
from lazarus.errors import InputError, LazarusError, LimitError
from lazarus.finance.calculator import evaluate
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.values.answer import AbstainReason

_SUM, _PRODUCT, _ATOM = range(3)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_MOST_OPERANDS = 200
#: How much more confident a later reading must be, to be preferred to an earlier one.
_LATER = 0.2
_DAYS_IN_PERIODS = frozenset({90, 91, 92, 360, 364, 365, 366})


class NoFigureError(LazarusError):
    """A figure cannot be found or worked out. The message says why, for the asker."""

    def __init__(self, reason: AbstainReason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Figure:
    """In base units, so 12.3 for 12.3%. It is a reading, a constant, or a template over parts."""

    amount: Decimal
    #: "" for a bare number.
    unit: str
    template: str = ""
    parts: tuple["Figure", ...] = ()
    binding: int = _ATOM
    reading: Reading | None = None
    #: What an answer calls it; "" for a step that is not worth naming.
    label: str = ""
    company: str = ""
    #: The segment, region or product, where those are being compared.
    member: str = ""
    period: Period | None = None
    #: The first period, for a figure that spans several.
    since: Period | None = None
    #: True for a balance, which is "at the end of" its period.
    instant: bool = False
    #: Whether less of it is an improvement.
    lower_is_better: bool = False
    convention: str = ""
    doubts: tuple[str, ...] = ()
    #: The chance that ranking took the row that was meant, and the other rows that came close.
    confidence: float = 1
    rivals: tuple["Figure", ...] = ()
    #: Sentences for the answer, and the figures that they mention.
    notes: tuple[str, ...] = ()
    mentions: tuple["Figure", ...] = ()
    #: The earlier and the later figure, if this is the change between them.
    ends: tuple["Figure", "Figure"] | None = None
    #: How many operands it has, counting repeats.
    size: int = 1

    @property
    def name(self) -> str:
        """Its label, or else its formula over its parts' labels."""
        return self.label or self.formula(lambda part: part.label or None)

    @property
    def is_clear(self) -> bool:
        return not any(part.doubts for part in self.walk())

    @property
    def direction(self) -> Direction:
        moved = self.ends[1].amount - self.ends[0].amount if self.ends else self.amount
        return "up" if moved > 0 else "down" if moved < 0 else "flat"

    def walk(self) -> Iterator["Figure"]:
        """Innermost first."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def written(self, name: Callable[["Figure"], str | None]) -> str:
        """Its formula, down to the figures that `name` has a name for."""
        return name(self) or self.formula(name)

    def formula(self, name: Callable[["Figure"], str | None]) -> str:
        """A part that has a name needs no brackets."""
        slots = self.template.split("{}")
        written = slots[0]
        for part, after in zip(self.parts, slots[1:], strict=True):
            is_bracketed = re.search(r"(?<![a-z])\($", written) and after.startswith(")")
            if name(part) and is_bracketed:
                written, after = written[:-1], after[1:]
            written += part.written(name) + after
        return written

    def doubted(self, doubt: str) -> "Figure":
        return replace(self, doubts=(*self.doubts, doubt))

    def noted(self, note: str, *mentions: "Figure") -> "Figure":
        return replace(self, notes=(*self.notes, note), mentions=(*self.mentions, *mentions))


_Found = TypeVar("_Found", Figure, list[Figure])


def best_of(readings: Iterable[Callable[[], _Found]]) -> _Found:
    """The first reading that is clear; else the most confident; else the first one's error."""
    doubtful: list[tuple[float, _Found]] = []
    errors: list[NoFigureError] = []
    for read in readings:
        try:
            found = read()
        except NoFigureError as error:
            errors.append(error)
            continue
        parts = [p for each in (found if isinstance(found, list) else [found]) for p in each.walk()]
        if not any(part.doubts for part in parts):
            return found
        doubtful.append((prod(part.confidence for part in parts) - _LATER * len(doubtful), found))
    if not doubtful:
        raise errors[0]
    return max(doubtful, key=lambda pair: pair[0])[1]


def printed(reading: Reading, label: str = "") -> Figure:
    cell = reading.fact.cell
    return Figure(
        reading.amount,
        cell.unit,
        reading=reading,
        label=label or reading.phrase,
        company=reading.company,
        period=reading.period,
        instant=bool(cell.period and cell.period.months == 0),
    )


def constant(amount: Decimal | int, unit: str = "") -> Figure:
    return Figure(Decimal(amount), unit, f"{Decimal(amount):f}")


def derived(template: str, parts: Sequence[Figure], unit: str, binding: int = _ATOM) -> Figure:
    """The figure that a template for the calculator, such as "avg({}, {})", gives."""
    size = sum(part.size for part in parts)
    if size > _MOST_OPERANDS:  # definitions that each use the next twice double with each one
        raise LimitError(f"A calculation may have {_MOST_OPERANDS} operands at most.")
    names = [f"x{at}" for at in range(len(parts))]
    amounts = {name: part.amount for name, part in zip(names, parts, strict=True)}
    try:
        amount = evaluate(template.format(*names), amounts)
    except InputError:
        raise NoFigureError(
            "premise_unsupported", "The calculation has no defined value: it divides by zero."
        ) from None
    placed = [part for part in parts if part.company or part.period]
    companies = {part.company for part in placed}
    periods = [part.period for part in placed if part.period]
    return Figure(
        amount,
        unit,
        template,
        tuple(parts),
        binding,
        company=companies.pop() if len(companies) == 1 else "",
        period=max(periods, key=in_order, default=None),
        instant=bool(placed) and all(part.instant for part in placed),
        size=size,
    )


def combine(operator: str, left: Figure, right: Figure) -> Figure:
    """One of + - * /, with the unit that follows from those of its operands."""
    if operator == "/" and left.unit in ("percent", "ratio") and _is_money(right):
        raise NoFigureError("not_understood", "The formula, as read, divides a rate by an amount.")
    if operator == "*" and _is_money(left) and _is_money(right):
        raise NoFigureError("not_understood", "The formula, as read, multiplies two amounts.")
    if (left.unit == "percent") != (right.unit == "percent") and not _scales(operator, left, right):
        left, right = as_ratio(left), as_ratio(right)
    unit = _unit(operator, left, right)
    binding = _BINDING[operator]
    first = "({})" if left.binding < binding else "{}"
    second = "({})" if right.binding <= binding else "{}"
    return derived(f"{first} {operator} {second}", (left, right), unit, binding)


def total(figures: Sequence[Figure]) -> Figure:
    result = figures[0]
    for figure in figures[1:]:
        result = combine("+", result, figure)
    return result


def average(figures: Sequence[Figure]) -> Figure:
    return combine("/", total(figures), constant(len(figures)))


def magnitude(figure: Figure) -> Figure:
    return derived("abs({})", (figure,), figure.unit) if figure.amount < 0 else figure


def growth(earlier: Figure, later: Figure, *, signed_base: bool = False) -> Figure:
    base = earlier if signed_base else magnitude(earlier)
    return as_percent(combine("/", combine("-", later, earlier), base))


def compound_growth(earlier: Figure, later: Figure, years: int) -> Figure:
    if earlier.amount <= 0 or later.amount <= 0 or years < 1:
        raise NoFigureError(
            "premise_unsupported",
            "Compound growth needs two positive figures that are at least a year apart.",
        )
    ratio = combine("/", later, earlier)
    return as_percent(derived("({}) ^ (1 / {}) - 1", (ratio, constant(years)), "ratio", _SUM))


def as_percent(figure: Figure) -> Figure:
    if figure.unit == "percent":
        return figure
    return replace(combine("*", figure, constant(100)), unit="percent")


def as_ratio(figure: Figure) -> Figure:
    if figure.unit != "percent":
        return figure
    template = "({}) / {}" if figure.binding < _PRODUCT else "{} / {}"
    return derived(template, (figure, constant(100)), "ratio", _PRODUCT)


def in_order(period: Period) -> tuple[int, int]:
    return period.fiscal_year, period.quarter


def _is_money(figure: Figure) -> bool:
    return bool(currency_of(figure.unit))


def _scales(operator: str, left: Figure, right: Figure) -> bool:
    """Whether a percentage is only divided or multiplied by a bare number, as in an average."""
    return operator in "*/" and left.unit == "percent" and not right.unit


def _unit(operator: str, left: Figure, right: Figure) -> str:
    currencies = {currency_of(f.unit.removesuffix(" days")) for f in (left, right)} - {None}
    plain = ("", "ratio")
    if len(currencies) > 1:
        listed = " and ".join(sorted(str(currency).upper() for currency in currencies))
        raise NoFigureError("premise_unsupported", f"The figures are in {listed}, with no rate.")
    if operator in "+-":
        mixed = {left.unit, right.unit} - ({""} if currencies else {*plain})
        if len(mixed) > 1:
            raise NoFigureError(
                "not_understood", "The formula, as read, adds or subtracts figures of unlike units."
            )
        return max(left.unit, right.unit, key=lambda unit: (unit not in plain, unit))
    return _product_unit(left, right) if operator == "*" else _quotient_unit(left, right)


def _product_unit(left: Figure, right: Figure) -> str:
    for factor, other in ((left, right), (right, left)):
        bare = factor.unit in ("", "days") and not factor.parts and not factor.reading
        if bare and factor.amount in _DAYS_IN_PERIODS:
            return "days" if other.unit == "ratio" else f"{other.unit} days"
        if bare and factor.amount == 100 and other.unit == "ratio":
            return "percent"
        if factor.unit == "count" and other.unit.endswith("_per_share"):
            return other.unit.removesuffix("_per_share")
    return max(left.unit, right.unit, key=lambda unit: (unit not in ("", "ratio"), unit))


def _quotient_unit(top: Figure, bottom: Figure) -> str:
    if top.unit == f"{bottom.unit} days" or (
        not top.reading and top.amount in _DAYS_IN_PERIODS and bottom.unit == "ratio"
    ):
        return "days"
    if bottom.unit in ("", "ratio") and top.unit:
        return top.unit
    if bottom.unit == "count" and currency_of(top.unit):
        return f"{top.unit}_per_share" if "share" in bottom.label else top.unit
    return "ratio"
