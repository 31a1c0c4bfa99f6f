"""An amount with the printed figures that it rests on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_lowercase

from lazarus.finance.quantities import Quantity, currency_of
from lazarus.values.answer import Calculation, Operand, Value
from lazarus.values.facts import Fact

_ONE, _HUNDRED = Decimal(1), Decimal(100)


@dataclass(frozen=True, slots=True)
class Proof:
    amount: Decimal
    unit: str
    facts: tuple[Fact, ...]
    #: The arithmetic, with each fact's figure written out; "" for a figure that is printed.
    working: str = ""

    @staticmethod
    def printed(fact: Fact) -> "Proof":
        return Proof(fact.cell.amount, fact.cell.unit, (fact,))

    @staticmethod
    def derived(amount: Decimal, unit: str, template: str, parts: Sequence["Proof"]) -> "Proof":
        """`template` is the arithmetic, with {0}, {1} and so on for the parts."""
        written = [f"({p.working})" if p.working else p.facts[0].cell.printed for p in parts]
        return Proof(amount, unit, facts_of(parts), template.format(*written))

    @property
    def value(self) -> Value:
        return Value(amount=self.amount, unit=self.unit)

    @property
    def precision(self) -> Decimal:
        """What the last printed digit is worth; 0 for a figure that is worked out."""
        cell = self.facts[0].cell
        decimals = re.search(r"\.(\d+)", cell.printed)
        return Decimal(0 if self.working else cell.scale).scaleb(
            -len(decimals[1]) if decimals else 0
        )

    @property
    def calculation(self) -> Calculation | None:
        if not self.working:
            return None
        operands = map(_operand, ascii_lowercase, self.facts)
        return Calculation(formula=self.working, operands=tuple(operands))

    def has_size(self, quantity: Quantity, *, unscaled: bool = False) -> bool:
        """Whether a written figure is this amount, to its stated precision and whatever its sign.

        With `unscaled`, a figure that states no scale may have that of the page.
        """
        return any(
            abs(abs(self.amount) - abs(quantity.amount) * factor) * 2 <= quantity.precision * factor
            for factor in self.factors(quantity, unscaled=unscaled)
        )

    def factors(self, quantity: Quantity, *, unscaled: bool = False) -> list[Decimal]:
        """The ways to read a written figure in this unit; none where the units differ."""
        stated = quantity.unit
        if stated == "percent":
            return {"percent": [_ONE], "ratio": [1 / _HUNDRED]}.get(self.unit, [])
        if self.unit == "percent":
            return [_HUNDRED, _ONE] if stated in (None, "ratio") and quantity.scale == 1 else []
        if stated and currency_of(stated) != currency_of(self.unit):
            return []
        is_amount = self.unit == "count" or currency_of(self.unit) == self.unit
        if unscaled and is_amount and quantity.scale == 1:
            return [Decimal(s) for s in sorted({1, *(fact.cell.scale for fact in self.facts)})]
        return [_ONE]


def facts_of(proofs: Iterable[Proof]) -> tuple[Fact, ...]:
    """Each fact once, in order. A table is slow to hash, so facts are told apart by place."""
    facts = (fact for proof in proofs for fact in proof.facts)
    return tuple({(f.sha256, f.table.page, f.cell): f for f in facts}.values())


def _operand(name: str, fact: Fact) -> Operand:
    cell = fact.cell
    return Operand(
        name=name,
        label=re.sub(r"\s+", " ", cell.label),
        period=str(cell.period or ""),
        amount=cell.amount,
        unit=cell.unit,
        sha256=fact.sha256,
        page=fact.table.page,
        column=cell.heading,
        scale=cell.scale,
        printed=cell.printed,
        box=cell.box,
    )
