"""Tracing every figure of an answer to a page, through its working if need be."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from lazarus.judge.arithmetic import results_of, unstated_results
from lazarus.judge.coverage import evidence_figures, in_evidence
from lazarus.judge.diagnosis import contradiction, diagnose, is_slip_of_scale
from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.lookup import Lookup
from lazarus.judge.matching import factor_between, sign_agrees
from lazarus.judge.sources import Source
from lazarus.judge.traces import Trace
from lazarus.judge.wording import cue
from lazarus.judge.working import Sum, is_in_formula, is_small_count, is_usual_constant
from lazarus.judge.written import MOST_FIGURES, Written

#: Searching the filings is what takes time, and an answer with this many misses has failed.
_MOST_MISSES = 20


class Tracer:
    def __init__(
        self, written: Written, known: Iterable[Source], constants: Sequence[Decimal] = ()
    ) -> None:
        """`known` and `constants` come from a working that has been checked already."""
        self._written, self._case = written, written.case
        self._recompute = self._case.settings.recompute
        self._known = [source for source in known if self._recompute or source.origin != "worked"]
        self._constants = constants
        self._stated: list[Source] = []
        self._pieces: list[Source] = []
        self._traces: dict[Figure, Trace] = {}
        self._sums = {one.result: one for one in written.sums if one.result and self._recompute}
        self._unworked = list(written.sums) if self._recompute else []

    def trace(self) -> list[Trace]:
        missed: list[Lookup] = []
        for figure in self._written.figures[:MOST_FIGURES]:
            lookup = Lookup(figure, self._written)
            if not self._settle(self._first_look(lookup, thorough=len(missed) < _MOST_MISSES)):
                missed.append(lookup)
        # An answer that leads with its conclusion shows the working only afterwards.
        for _ in range(2):
            missed[:_MOST_MISSES] = [
                lookup
                for lookup in missed[:_MOST_MISSES]
                if not self._settle(self._from_working(lookup) or self._unstated(lookup))
            ]
        for count, lookup in enumerate(missed):
            self._traces[lookup.figure] = self._last_look(lookup, thorough=count < _MOST_MISSES)
        too_many = Fault("unsupported", f"It has over {MOST_FIGURES} figures, which is too many.")
        return [self._traces.get(f) or Trace(f, fault=too_many) for f in self._written.figures]

    @cached_property
    def _evidence(self) -> list[Source]:
        return list(evidence_figures(self._case))

    def _first_look(self, lookup: Lookup, *, thorough: bool) -> Trace | None:
        figure = lookup.figure
        if figure.denied:
            return None
        if self._is_convention(figure):
            return Trace(figure)
        if found := self._from_working(lookup):
            return found
        if not self._case.settings.facts:
            return in_evidence(figure, self._evidence, by_value=self._case.settings.unit_aware)
        if not thorough:
            return None
        if figure.is_change and (found := self._unstated(lookup)):
            return found
        return (
            lookup.in_statements()
            or lookup.among(s for s in lookup.references if self._recompute or s.origin != "worked")
            or lookup.in_notes()
            or self._unstated(lookup)
        )

    def _from_working(self, lookup: Lookup) -> Trace | None:
        if lookup.figure.denied:
            return None
        one = self._sums.get(lookup.figure)
        if one and (operands := self._operands(one)):
            return _redo(lookup, one, operands)
        return lookup.among((*reversed(self._stated), *self._known, *self._pieces))

    def _unstated(self, lookup: Lookup) -> Trace | None:
        if lookup.figure.denied or not (self._recompute and self._case.settings.facts):
            return None
        return lookup.among(unstated_results(lookup.figure, self._stated, self._case))

    def _last_look(self, lookup: Lookup, *, thorough: bool) -> Trace:
        figure, case = lookup.figure, self._case
        fault = Fault("unsupported", f"{figure.text} is not in the evidence.")
        if figure.denied:
            fault = Fault(
                "unsupported", f"It denies {figure.text}, where it should assert a figure."
            )
        elif thorough and case.settings.facts:
            fault = diagnose(lookup, (*self._stated, *self._known))
        is_given = any(figure.quantity.amount == given.amount for given in case.question.given)
        if (is_given or _is_rule_of_thumb(figure)) and not (fault.contradicts and figure.periods):
            return Trace(figure)
        return Trace(figure, fault=fault)

    def _settle(self, trace: Trace | None) -> bool:
        """Keep a trace, and make what it found a source for the rest of the answer."""
        if trace is None:
            return False
        self._traces[trace.figure] = trace
        if source := trace.source:
            is_repeat = any(source is stated for stated in self._stated)
            label = source.label if is_repeat else f"{source.label} ; {trace.figure.naming}"
            self._stated.append(replace(source, label=label, is_at_hand=True))
        for one in list(self._unworked):
            if trace.figure in one.operands and (operands := self._operands(one)):
                self._unworked.remove(one)
                self._pieces += (r for part in one.parts() for r in results_of(part, operands))
        return True

    def _operands(self, one: Sum) -> list[Trace]:
        """Its operands' traces, once all of them are borne out."""
        traces = [self._traces.get(figure) for figure in one.operands]
        sound = [trace for trace in traces if trace and not trace.fault]
        return sound if len(sound) == len(traces) else []

    def _is_convention(self, figure: Figure) -> bool:
        quantity = figure.quantity
        if quantity.scale != 1 or quantity.unit not in (None, "percent", "days"):
            return False
        if not self._recompute:
            return False
        if quantity.amount in self._constants and not figure.periods:
            return True
        if not (is_in_formula(figure) or self._written.is_operand(figure)):
            return quantity.unit != "percent" and quantity.amount in (360, 365) and not figure.keys
        if quantity.unit == "percent":
            return quantity.amount == 100
        counts = cue("counting").search(f"{self._case.text} {self._written.text}")
        given = any(quantity.amount == one.amount for one in self._case.question.given)
        is_count = bool(counts) and is_small_count(quantity.amount)
        return given or is_count or is_usual_constant(quantity.amount)


def _redo(lookup: Lookup, one: Sum, operands: list[Trace]) -> Trace | None:
    """The stated result of a sum, held against the sum."""
    figure, results = lookup.figure, results_of(one.expression, operands)
    if not results:
        return None
    is_bare = figure.quantity.unit is None
    for result in results:
        # A bare result may be a percentage whose sign was left off.
        readings = [result, replace(result, amount=result.amount * 100, unit="percent")]
        for reading in readings if is_bare and result.unit == "ratio" else readings[:1]:
            factor = factor_between(figure.leniently, reading, unscaled=True)
            if factor and (
                sign_agrees(figure, reading) or (figure.quantity.amount > 0 and reading.amount > 0)
            ):
                return Trace(figure, reading, factor)
    right = results[0]
    if figure.quantity.unit == "percent" and right.unit == "ratio":
        right = replace(right, amount=right.amount * 100, unit="percent")
    is_slip = is_slip_of_scale(figure, right)
    return Trace(figure, fault=contradiction(lookup, right, "scale" if is_slip else "arithmetic"))


def _is_rule_of_thumb(figure: Figure) -> bool:
    """ "A ratio above 1 is healthy" says nothing of the company."""
    quantity, text = figure.quantity, figure.sentence.text
    if figure.digits > 2 or quantity.scale != 1:
        return False
    is_threshold = figure.bound and (
        quantity.amount in (0, 1) or cue("benchmarking").search(figure.label)
    )
    return bool(is_threshold or (cue("generality").search(text) and not figure.periods))
