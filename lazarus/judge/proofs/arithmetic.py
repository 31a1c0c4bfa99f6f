"""An equation that a text writes out, redone from the figures that prove its operands."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate, parse
from lazarus.finance.quantities import Quantity, currency_of
from lazarus.judge.proofs.proof import Proof

#: These change only how a result is written, which comparing by value takes care of.
_RESCALING = (100, 1000, 10**6)


@dataclass(frozen=True)
class Term:
    """An operand as it is written, with its proof; a constant has none."""

    quantity: Quantity
    proof: Proof | None

    def number(self, *, exact: bool) -> Decimal:
        """Money in base units, and a percentage as a fraction."""
        quantity, proof = self.quantity, self.proof
        if proof is None:
            if quantity.amount in _RESCALING and not currency_of(quantity.unit):
                return Decimal(1)
            return quantity.amount / 100 if quantity.unit == "percent" else quantity.amount
        factors = proof.factors(quantity, unscaled=True) or [Decimal(1)]
        sizes = (abs(quantity.amount) * factor for factor in factors)
        size = abs(proof.amount) if exact else min(sizes, key=lambda s: abs(s - abs(proof.amount)))
        return size.copy_sign(quantity.amount) / (100 if proof.unit == "percent" else 1)


def results_of(expression: str, terms: Sequence[Term]) -> list[Proof]:
    """What an expression over f0, f1... comes to: from the exact figures, then as rounded."""
    used = {f"f{index}": terms[index] for index in map(int, re.findall(r"f(\d+)", expression))}
    proofs = {name: term.proof for name, term in used.items() if term.proof}
    places = {name: f"{{{index}}}" for index, name in enumerate(proofs)}
    spaced = ast.unparse(parse(expression))
    template = re.sub(
        r"f\d+", lambda f: places.get(f[0]) or str(used[f[0]].quantity.amount), spaced
    )
    found = []
    for values in _readings(used) if proofs else ():
        try:
            amount, unit = evaluate(expression, values), _unit(expression, values, proofs)
        except InputError:
            continue
        amount *= 100 if unit == "percent" else 1
        found.append(Proof.derived(amount, unit, template, list(proofs.values())))
    return found


def steps_of(expression: str, terms: Sequence[Term]) -> list[Proof]:
    """Each operation within it, which a later line may write out. A long sum's are not needed."""
    nodes = [node for node in ast.walk(parse(expression)) if isinstance(node, ast.BinOp)]
    return [proof for node in nodes[:8] for proof in results_of(ast.unparse(node), terms)]


def is_cut_short(quantity: Quantity, proof: Proof) -> bool:
    """Whether a long figure is the result with its last digits dropped, and not rounded."""
    size, step = abs(quantity.amount), quantity.precision
    is_long = size >= 1000 * step and quantity.amount * proof.amount > 0
    return is_long and any(
        0 <= abs(proof.amount) / f - size < step for f in proof.factors(quantity)
    )


def _readings(used: dict[str, Term]) -> Iterator[dict[str, Decimal]]:
    for exact in (True, False):
        values = {name: term.number(exact=exact) for name, term in used.items()}
        yield values
        # A cost that is copied with its brackets and then subtracted is subtracted once.
        copied = {n: abs(values[n]) for n, t in used.items() if t.proof and not t.proof.working}
        if any(values[name] < 0 for name in copied):
            yield values | copied


def _unit(expression: str, values: dict[str, Decimal], proofs: dict[str, Proof]) -> str:
    """A result has its operands' unit if it doubles when they do; otherwise it is a ratio."""
    units = {name: proof.unit for name, proof in proofs.items()}
    measured = {name: unit for name, unit in units.items() if currency_of(unit)} or units
    doubled = values | {name: values[name] * 2 for name in measured}
    once, twice = evaluate(expression, values), evaluate(expression, doubled)
    is_linear = abs(twice - 2 * once) <= abs(once) / 10**9
    return next(iter(measured.values())) if is_linear else "ratio"
