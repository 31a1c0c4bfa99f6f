"""A calculation that comes with an answer: its operands found again, and its arithmetic redone."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate, parse
from lazarus.finance.quantities import currency_of
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.operands import find_operand
from lazarus.judge.proofs.proof import Proof
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, Calculation, TableCell, Value
from lazarus.values.facts import Fact

#: Counts of terms and months, ratios of stock splits, days in a period, and powers of ten.
_CONVENTIONAL = frozenset(
    map(
        Decimal,
        (*range(13), 15, 20, 25, 30, 40, 50, "0.5", *range(89, 93), 180, 270, 360, 364, 365, 366),
    )
) | {Decimal(10) ** power for power in (2, 3, 4, 6, 9)}
_DAYS_OF_A_YEAR = Decimal(365)


@dataclass(frozen=True)
class Working:
    """What was made of one calculation."""

    result: Proof | None
    #: Its operands and each operation within it.
    steps: tuple[Proof, ...]
    faults: tuple[Fault, ...]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(step.facts[0] for step in self.steps if not step.working)


def is_conventional(number: Decimal) -> bool:
    """Whether a formula may use the number without its being printed or given."""
    return abs(number) in _CONVENTIONAL or number * 4 / _DAYS_OF_A_YEAR in (1, 2, 3)


def prove_calculation(
    calculation: Calculation,
    value: Value | None,
    corpus: CorpusView,
    given: Collection[Decimal] = (),
    *,
    facts: bool = True,
    unit_aware: bool = True,
    recompute: bool = True,
) -> Working:
    """`value` is what it is said to come to, and `given` are the question's own numbers."""
    operands: dict[str, Proof] = {}
    faults: list[Fault] = []
    for index, operand in enumerate(calculation.operands):
        found = find_operand(operand, corpus, facts=facts, unit_aware=unit_aware)
        if isinstance(found, Fault):
            faults.append(found)
        else:
            operands[operand.name or f"_{index}"] = Proof(operand.amount, operand.unit, (found,))
    if not calculation.operands:
        faults.append(Fault("unsupported", "Its calculation uses no printed figure."))
    if faults:
        return Working(None, tuple(operands.values()), tuple(faults))
    try:
        tree = parse(calculation.expression or next(iter(operands)))
        result = _step(tree, operands, value.unit if value else None)
        steps = [_step(node, operands) for node in ast.walk(tree) if _is_step(node, operands)]
    except InputError as error:
        return Working(None, tuple(operands.values()), (Fault("arithmetic", str(error)),))
    if recompute:
        faults += _arithmetic_faults(tree, result, value, given)
    elif value:
        result = Proof(value.amount, value.unit, result.facts, result.working)
    return Working(None if faults else result, (*operands.values(), *steps), tuple(faults))


def prove_table(table: AnswerTable, corpus: CorpusView) -> AnswerTable:
    """The same table, with each cell verified only if its calculation is proved."""

    def working(cell: TableCell) -> Working | None:
        value = Value(amount=cell.amount, unit=cell.unit)
        return prove_calculation(cell.calculation, value, corpus) if cell.calculation else None

    return with_statuses(table, [working(cell) for cell in table.cells])


def with_statuses(table: AnswerTable, workings: Collection[Working | None]) -> AnswerTable:
    """`workings` has one entry for each cell, in the order of `table.cells`."""
    statuses = ("verified" if one and one.result else "unverified" for one in workings)
    rows = []
    for row in table.rows:
        cells = [cell and cell.model_copy(update={"status": next(statuses)}) for cell in row.cells]
        rows.append(row.model_copy(update={"cells": tuple(cells)}))
    return table.model_copy(update={"rows": tuple(rows)})


def _names(node: ast.AST, operands: dict[str, Proof]) -> list[str]:
    names = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
    return [name for name in dict.fromkeys(names) if name in operands]


def _is_step(node: ast.AST, operands: dict[str, Proof]) -> bool:
    return isinstance(node, ast.BinOp | ast.Call) and bool(_names(node, operands))


def _step(node: ast.AST, operands: dict[str, Proof], unit: str | None = None) -> Proof:
    """What a part of the expression comes to. A lone operand stays a printed figure."""
    expression, used = ast.unparse(node), [operands[name] for name in _names(node, operands)]
    amounts = {name: operand.amount for name, operand in operands.items()}
    amount = evaluate(expression, amounts)
    if not used:
        raise InputError("Its calculation uses none of its operands.")
    if len(used) == 1 and abs(amount) == abs(used[0].amount):
        return Proof(amount, unit or used[0].unit, used[0].facts)
    # A result has its operands' unit if it doubles when they do; otherwise it is a ratio.
    doubled = evaluate(expression, {name: 2 * one for name, one in amounts.items()})
    is_linear = abs(doubled - 2 * amount) <= abs(amount) / 10**9
    units = [one.unit for one in used if currency_of(one.unit)] or [used[0].unit]
    places = {name: f"{{{index}}}" for index, name in enumerate(_names(node, operands))}
    template = re.sub(r"\w+", lambda word: places.get(word[0], word[0]), expression)
    return Proof.derived(amount, unit or (units[0] if is_linear else "ratio"), template, used)


def _arithmetic_faults(
    tree: ast.expr, result: Proof, value: Value | None, given: Collection[Decimal]
) -> Iterator[Fault]:
    if value and abs(result.amount - value.amount) > abs(result.amount) / 10**9:
        message = f"Its calculation comes to {result.amount:,.6g}, not {value.amount:,.6g}."
        yield Fault("arithmetic", message, True, result.value)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            number = Decimal(str(node.value))
            if not (is_conventional(number) or {number, number * 100} & set(given)):
                message = f"Its calculation uses {number}, which is neither printed nor given."
                yield Fault("invented_constant", message)
