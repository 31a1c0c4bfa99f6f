"""What sort of figure a line asks for: its unit, and whether it is a level, a change or a count."""

from dataclasses import replace

from lazarus.finance.concepts import Concept
from lazarus.question.request import Request
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.text.words import phrase_key
from lazarus.values.aspects import Measure

#: With one of these, a year that is yet to come is the year in which the line falls due.
TO_COME = ("scheduled", "schedule", "estimated", "expected", "future", "maturity", "payment")
#: What something did to a line is printed as a change in it as often as not.
_EFFECTS = ("add", "impact", "effect", "headwind", "tailwind")
_DEBTS = frozenset({"total_debt", "LongTermDebtNoncurrent"})
_RATES = ("rate", "yield", "percentage", "margin")
_ON_MARGIN = {("margin", noun) for noun in ("loan", "debt", "call", "deposit", "account")}
#: A run rate, a daily rate and fixed-rate debt are amounts.
_NO_RATES = ("run", "daily", "room", "hourly", "fixed", "floating", "variable")


def as_wanted(line: Line, request: Request, measure: Measure, kind: str) -> tuple[Line, Wanted]:
    """The line as it is to be looked up, and what else is known of its figure."""
    if isinstance(line.measure, Concept) and line.measure.growth:
        measure = "growth"
    if line.due:
        line = replace(line, words=tuple(map(_in_schedule, line.words)))
    wanted = Wanted(
        kind or _kind(line, request, measure),
        measure,
        request.statements,
        instant=request.timing.instant and measure == "level" and not line.spending,
        spending=line.spending,
    )
    if measure == "growth" and line.says("organic", "organically", "constant", "comparable"):
        return line, replace(wanted, measure=None)  # in percent, these can only be rates of growth
    if (
        measure == "change"
        and request.style.unit != "currency"
        and any(w.is_basis for w in line.words)
    ):
        return line, replace(wanted, kind="")
    if line.says(*_EFFECTS):
        kind = kind_of(line.measure.unit) if line.measure else ""
        return line, replace(wanted, measure=None, kind=kind)
    is_counted = wanted.kind == "count" and line.measure and line.measure.unit != "count"
    return _as_counted(line) if is_counted else line, wanted


def _kind(line: Line, request: Request, measure: Measure) -> str:
    unit = request.style.unit
    if measure in ("growth", "share"):
        return "percent"
    rates = (
        w for w in line.words if w.keys not in _ON_MARGIN and not set(_RATES).isdisjoint(w.keys)
    )
    if any(rates) and not line.says(*_NO_RATES) and unit != "currency":
        return "percent" if line.measure is None or line.measure.unit != "ratio" else ""
    if line.says("ratio"):
        return "ratio"
    if any(word.keys[:1] == ("per",) and "share" in word.keys for word in line.words):
        return "per_share"
    is_alone = request.subject is not None and len(request.subject.lines()) == 1
    if unit == "count" and (is_alone or line.says("unit", "number", "count")):
        return "count"
    if line.says("price"):
        return ""
    is_head = not any(word.standing == "attached" for word in line.words)
    if line.measure and is_head and (unit, line.measure.unit) != ("currency", "percent"):
        return kind_of(line.measure.unit)
    return "money" if unit == "currency" or line.spending else ""


def _as_counted(line: Line) -> Line:
    """ "How many shares did it buy back" wants no amount, so only the measure's words serve."""
    assert line.measure
    named = [Wording(key, (key,), "head") for key in phrase_key(line.measure.name)]
    others = [word for word in line.words if word.measure is not line.measure]
    return replace(line, measure=None, words=(*others, *named))


def _in_schedule(word: Wording) -> Wording:
    """Any schedule is of payments to come, and may call debt borrowings or principal."""
    if word.measure and word.measure.key in _DEBTS:
        return replace(word, keys=("debt", "due"))
    return replace(word, standing="hint") if word.keys[0] in TO_COME else word
