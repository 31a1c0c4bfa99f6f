"""Redoing an answer's arithmetic: the sums that it writes out, and the steps that it leaves out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate
from lazarus.finance.quantities import currency_of
from lazarus.judge.case import Case
from lazarus.judge.figures import Figure
from lazarus.judge.lines import keys_of
from lazarus.judge.sources import Source, worked
from lazarus.judge.traces import Trace
from lazarus.judge.wording import cue, stems

#: These change only how a result is written, which comparing by value takes care of.
_RESCALING = (100, 1000, 10**6)
_RECENT = 8
_LEAST_DIGITS = 2


def results_of(expression: str, operands: Sequence[Trace]) -> list[Source]:
    """What an expression over f0, f1... comes to: from the exact figures, then as rounded."""
    used = {f"f{i}": t for i, t in enumerate(operands) if re.search(rf"\bf{i}\b", expression)}
    sources = [trace.source for trace in used.values() if trace.source]
    found = []
    for exact in (True, False):
        values = {name: _pure(trace, exact=exact) for name, trace in used.items()}
        # A cost that is copied with its brackets and then subtracted is subtracted once.
        costs = {n: abs(values[n]) for n, t in used.items() if t.source and t.source.either_sign}
        for signed in (values, values | costs):
            try:
                amount, unit = evaluate(expression, signed), _unit(expression, signed, used)
            except InputError:
                continue
            result = worked(amount * 100 if unit == "percent" else amount, unit, sources)
            found.append(replace(result, working=_in_words(expression, used)))
    return found if sources else []


def unstated_results(figure: Figure, known: Sequence[Source], case: Case) -> Iterator[Source]:
    """The results of one step on two figures at hand, of the kind that the figure's words name."""
    if figure.digits < _LEAST_DIGITS and not figure.is_change:
        return
    words = f"{figure.naming} {figure.sentence.text}"
    pool = list({(s.amount, s.unit, s.periods): s for s in known if s.amount}.values())
    for first, second in permutations(pool[-2 * _RECENT :], 2):
        if currency_of(first.unit) != currency_of(second.unit) and first.unit and second.unit:
            continue
        if _is_one_line(first, second, case) or cue("differing").search(words):
            yield from _changes(figure, first, second)
        if cue("averaging").search(words):
            yield _step(
                (first.amount + second.amount) / 2, first.unit, "(a + b) / 2", first, second
            )
        if not figure.is_change and _is_same_time(first, second):
            yield from _combinations(figure, first, second, pool[-_RECENT:])


def change_between(earlier: Source, later: Source) -> Iterator[Source]:
    """As an amount, and as a rate."""
    change = later.amount - earlier.amount
    steps = [_step(change, later.unit, "a - b", later, earlier)]
    if earlier.amount:
        rate = change / abs(earlier.amount) * 100
        steps.append(_step(rate, "percent", "(a - b) / b", later, earlier))
    return (replace(step, is_change=True) for step in steps)


def is_before(first: Source, second: Source) -> bool | None:
    """None where their periods do not tell."""
    times = [
        max(((p.fiscal_year, p.quarter) for p in s.periods), default=None) for s in (first, second)
    ]
    return None if not (times[0] and times[1]) or times[0] == times[1] else times[0] < times[1]


def _changes(figure: Figure, first: Source, second: Source) -> Iterator[Source]:
    order = is_before(first, second)
    if order is not False and (figure.is_change or figure.digits > _LEAST_DIGITS):
        for change in change_between(first, second):
            yield change if order else replace(change, either_sign=True)


def _combinations(
    figure: Figure, first: Source, second: Source, recent: Sequence[Source]
) -> Iterator[Source]:
    if figure.digits > _LEAST_DIGITS and first.unit == second.unit:
        yield _step(first.amount + second.amount, first.unit, "a + b", first, second)
        yield _step(first.amount - abs(second.amount), first.unit, "a - b", first, second)
    if first in recent and second in recent and "percent" not in (first.unit, second.unit):
        yield _step(abs(first.amount / second.amount), "ratio", "a / b", first, second)


def _step(amount: Decimal, unit: str | None, working: str, first: Source, second: Source) -> Source:
    return replace(worked(amount, unit, (first, second)), working=working)


def _is_one_line(first: Source, second: Source, case: Case) -> bool:
    shared = (first.terms & second.terms) - stems("neutral")
    return first.unit == second.unit and bool(
        shared or keys_of(first, case) & keys_of(second, case)
    )


def _is_same_time(first: Source, second: Source) -> bool:
    return is_before(first, second) is None


def _pure(trace: Trace, *, exact: bool) -> Decimal:
    """An operand as a plain number: money in base units, and a percentage as a fraction."""
    quantity, source = trace.figure.quantity, trace.source
    if source is None:
        if quantity.amount in _RESCALING and not currency_of(quantity.unit):
            return Decimal(1)
        return quantity.amount / 100 if quantity.unit == "percent" else quantity.amount
    amount = abs(source.amount).copy_sign(quantity.amount) if exact else trace.stated
    return amount / 100 if source.unit == "percent" else amount


def _unit(expression: str, values: dict[str, Decimal], used: dict[str, Trace]) -> str | None:
    """A result has its operands' unit if it doubles when they do; otherwise it is a ratio."""
    units = {name: trace.source.unit for name, trace in used.items() if trace.source}
    measured = {name: unit for name, unit in units.items() if currency_of(unit)} or units
    doubled = values | {name: values[name] * 2 for name in measured}
    once, twice = evaluate(expression, values), evaluate(expression, doubled)
    is_linear = abs(twice - 2 * once) <= abs(once) / 10**9
    return next(iter(measured.values()), None) if is_linear else "ratio"


def _in_words(expression: str, used: dict[str, Trace]) -> str:
    spaced = re.sub(r"(?<=[\d)])\s*([-+*/^])\s*", r" \1 ", expression)
    return re.sub(r"f\d+", lambda name: used[name[0]].figure.text, spaced)
