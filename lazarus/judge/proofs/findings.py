"""What to tell the reader of a figure that is not proved: the claim, the filing's figure, where."""

from dataclasses import replace

from lazarus.corpus.sentences import read_figures
from lazarus.finance.quantities import format_quantity
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.aspects import sign_agrees
from lazarus.judge.proofs.pages import cite, in_sentence, where
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.values.answer import FindingType
from lazarus.values.facts import Fact

_WHY: dict[FindingType, str] = {
    "scale": " The scale differs.",
    "sign": " The sign or the direction differs.",
    "period": " The claim's figure is another period's.",
    "entity": " The claim's figure is another company's.",
}


def contradiction(subject: Subject, right: Proof, kind: FindingType | None = None) -> Fault:
    """`right` is what the claim's words name. The type of mistake is worked out if not given."""
    if (
        not right.working
        and right.amount < 0 < subject.claim.stated.amount
        and sign_agrees(subject.claim.stated, right)
    ):
        right = replace(right, amount=-right.amount)  # spending, which is printed in brackets
    kind = kind or _kind(subject, right)
    fact, corpus = right.facts[0], subject.case.corpus
    shown = _shown(subject, right)
    if right.unit == "percent" and subject.claim.stated.measure == "change":
        shown = f"{shown.removesuffix('%')} percentage points"
    source = f"{right.working} comes to" if right.working else f"{describe(fact)} is"
    return Fault(
        kind,
        f"{_claimed(subject)}, but {source} {shown}, on {where(fact, corpus)}.{_WHY.get(kind, '')}",
        contradicts=True,
        expected=right.value,
        citations=cite(right.facts, corpus),
        search_for=subject.claim.stated.line,
    )


def wrong_unit(subject: Subject, right: Proof) -> Fault:
    """Percent for percentage points, or the other way round."""
    is_points = subject.claim.stated.measure == "growth"
    unit = "percentage points, not percent" if is_points else "percent, not percentage points"
    place = where(right.facts[0], subject.case.corpus)
    message = f"{_claimed(subject)}, but {right.working} is in {unit}, on {place}."
    return Fault("scale", message, True, right.value, cite(right.facts, subject.case.corpus))


def near_miss(subject: Subject, fact: Fact, kind: FindingType) -> Fault:
    """The figure is printed, but not as the claim has it."""
    corpus, printed = subject.case.corpus, format_quantity(fact.cell.amount, fact.cell.unit)
    message = f"{_claimed(subject)}. On {where(fact, corpus)}, {printed} is {describe(fact)}."
    return Fault(kind, message, citations=cite([fact], corpus), search_for=subject.own.text)


def not_found(subject: Subject) -> Fault:
    message = f"{_claimed(subject)}, which no filing was found to print or to come to."
    return Fault("unsupported", message, search_for=subject.own.text)


def describe(fact: Fact) -> str:
    cell = fact.cell
    line = ", ".join(dict.fromkeys(filter(None, (cell.subject, *cell.parents[-1:], cell.label))))
    kind = f"the {cell.measure} in " if cell.measure in ("change", "growth") else ""
    return f"{kind}“{line}”" + (f" for {cell.period}" if cell.period else "")


def _shown(subject: Subject, right: Proof) -> str:
    """A rate has as many places as the claim's, so that the two can be told apart."""
    places = -subject.claim.quantity.precision.adjusted()
    if right.unit == "ratio" and subject.claim.quantity.unit == "percent":
        right = replace(right, amount=right.amount * 100, unit="percent")
    is_rate = right.unit in ("percent", "ratio", "days") and places > 1
    return format_quantity(right.amount, right.unit, decimals=places if is_rate else None)


def _claimed(subject: Subject) -> str:
    line = subject.claim.stated.line or (subject.lines[0].text if subject.lines else "")
    return f"The text gives {subject.claim.text}" + (f" for “{line}”" if line else "")


def _kind(subject: Subject, right: Proof) -> FindingType:
    quantity, fact = subject.claim.quantity, right.facts[0]
    if right.has_size(quantity):
        return "sign"
    if any(right.has_size(quantity.scaled(1000**power)) for power in range(5)):
        return "scale"
    if right.working:
        return "arithmetic"
    if in_sentence(fact):
        told = (one for one in read_figures(fact.table.lead) if one.comparative)
        is_base = any(Proof(one.amount, right.unit, ()).has_size(quantity) for one in told)
        return "period" if is_base else "wrong_line"
    row = (cell for cell in fact.table.cells if cell.row == fact.cell.row)
    equal = [c for c in row if Proof(c.amount, c.unit, ()).has_size(quantity)]
    return "period" if any(cell.period != fact.cell.period for cell in equal) else "wrong_line"
