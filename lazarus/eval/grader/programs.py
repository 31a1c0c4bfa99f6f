"""FinQA's program accuracy: is a calculation the gold one, however it is arranged?"""

import random
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from lazarus.errors import InputError
from lazarus.eval.items import Program
from lazarus.finance.calculator import evaluate
from lazarus.values.answer import Calculation

_STEP = re.compile(r"(\w+)\((.*?), ([^,]*?)\)(?:, |$)")
_NUMBER = re.compile(r"-?\d*\.?\d+")
_OPERATORS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "exp": "^",
    "greater": "-",
}
_OVER_ROWS = {"table_sum": "sum", "table_average": "avg", "table_max": "max", "table_min": "min"}
_TRIALS = 3


def read_program(steps: str, table: Sequence[Sequence[str]]) -> Program:
    """Steps such as "subtract(5, 4), divide(#0, 4)". Malformed ones give what nothing matches."""
    operands: dict[str, Decimal] = {}
    results: dict[str, str] = {}

    def term(argument: str) -> str:
        if argument.startswith("#"):
            return results[argument]
        if argument.startswith("const_"):
            return f"({argument.removeprefix('const_').replace('m', '-')})"
        name = f"x{len(operands)}"
        operands[name] = Decimal(_NUMBER.findall(argument.replace(",", ""))[0])
        return name

    rows = {row[0]: row[1:] for row in table if row}
    try:
        for number, (operation, left, right) in enumerate(_STEP.findall(steps)):
            if operation in _OVER_ROWS:
                step = f"{_OVER_ROWS[operation]}({', '.join(map(term, rows[left]))})"
            else:
                step = f"({term(left)} {_OPERATORS[operation]} {term(right)})"
            results[f"#{number}"] = step
        return Program(expression=[*results.values()][-1], operands=operands)
    except LookupError:
        return Program(expression="", operands={})


def same_program(gold: Program, calculation: Calculation | None) -> bool:
    """Whether the two agree, up to a change of unit, whatever the printed figures were.

    Each figure is moved at random, alike in both. A calculation that reaches the gold result
    from other figures, or by a coincidence of these, then parts from it.
    """
    if calculation is None or not calculation.expression:
        return False
    scales = {operand.name: operand.scale for operand in calculation.operands}
    printed = {operand.name: operand.amount / operand.scale for operand in calculation.operands}
    quotients = []
    for trial in range(_TRIALS):
        theirs = {name: amount * scales[name] for name, amount in _moved(printed, trial).items()}
        try:
            expected = evaluate(gold.expression, _moved(gold.operands, trial))
            quotients.append(evaluate(calculation.expression, theirs) / expected)
        except (InputError, ArithmeticError):
            return False
    powers = {round(quotient.log10(), 9) if quotient > 0 else None for quotient in quotients}
    power = powers.pop()
    return not powers and power is not None and power == power.to_integral_value()


def _moved(operands: Mapping[str, Decimal], trial: int) -> dict[str, Decimal]:
    def factor(amount: Decimal) -> Decimal:
        # An index's base of 100 is printed in the table and written as a constant in programs.
        if amount == 100:
            return Decimal(1)
        return Decimal(random.Random(f"{trial}:{abs(amount).normalize():f}").uniform(1, 2))

    return {name: amount * factor(amount) for name, amount in operands.items()}
