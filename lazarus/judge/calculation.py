"""A model's calculation: each operand on the page that it cites, and the arithmetic redone."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from lazarus.errors import InputError, NotFoundError
from lazarus.finance.calculator import evaluate
from lazarus.finance.periods import find_periods
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.lines import keys_of
from lazarus.judge.matching import period_agrees
from lazarus.judge.printed import sentences_of, sources_in
from lazarus.judge.sources import Source, cite, from_fact, worked
from lazarus.judge.wording import terms
from lazarus.judge.working import invented_constants
from lazarus.values.answer import FindingType, Operand, Proposal
from lazarus.values.facts import Fact
from lazarus.values.search import CompanyMention

_WRONG: dict[FindingType, str] = {
    "scale": "at another scale",
    "period": "for another period",
    "sign": "with the other sign",
    "wrong_line": "for another line",
}


def check_calculation(proposal: Proposal, case: Case) -> tuple[list[Source], list[Fault]]:
    """The operands and the result, as sources for the answer's text, and their faults."""
    calculation, value = proposal.calculation, proposal.value
    if not (calculation and value):
        return [], []
    found = [_find(operand, case) for operand in calculation.operands]
    sources = [one for one in found if isinstance(one, Source)]
    faults = [one for one in found if isinstance(one, Fault)]
    if case.settings.recompute:
        faults += arithmetic_faults(proposal, {given.amount for given in case.question.given})
    if faults or not sources:
        return sources, faults
    if len(sources) == 1 and abs(sources[0].amount) == abs(value.amount):
        return sources, []
    result = worked(value.amount, value.unit, sources)
    is_change = "-" in calculation.expression and len(result.periods) > 1
    result = replace(result, working=calculation.expression, is_change=is_change, is_at_hand=True)
    return [result, *sources], []


def arithmetic_faults(proposal: Proposal, given: set[Decimal]) -> Iterator[Fault]:
    calculation, value = proposal.calculation, proposal.value
    if not (calculation and calculation.expression and value):
        return
    try:
        amount = evaluate(calculation.expression, {o.name: o.amount for o in calculation.operands})
        constants = list(
            invented_constants(calculation.expression, given | {g / 100 for g in given})
        )
    except InputError as error:
        yield Fault("arithmetic", str(error))
        return
    if abs(amount - value.amount) > abs(amount) / 10**9:
        message = f"Its calculation comes to {amount:,.6g}, not {value.amount:,.6g}."
        yield Fault("arithmetic", message, True, value.model_copy(update={"amount": amount}))
    for constant in constants:
        message = f"Its calculation uses {constant}, which is neither printed nor given."
        yield Fault("invented_constant", message)


def _find(operand: Operand, case: Case) -> Source | Fault:
    name = f"{operand.printed or operand.amount} ({operand.label}, {operand.period})"
    try:
        digits = [
            s
            for s in _on_page(operand, case)
            if abs(s.amount) / s.scale == abs(operand.amount) / operand.scale
        ]
    except NotFoundError:
        digits = []
    if not digits:
        message = f"The operand {name} is not on page {operand.page}, which it cites."
        return Fault("bad_citation", message, search_for=operand.label)
    differences, source = min(
        ((list(_differences(operand, s, case)), s) for s in digits), key=lambda pair: len(pair[0])
    )
    if not differences:
        label = f"{source.label} ; {operand.label}"
        return replace(source, amount=operand.amount, label=label, is_at_hand=True)
    kind = differences[0]
    return Fault(
        kind,
        f"The operand {name} is printed on page {operand.page} {_WRONG[kind]}.",
        contradicts=kind != "wrong_line" and source.fact is not None,
        expected=source.value if kind in ("scale", "sign") else None,
        citations=cite([source], case.corpus),
        search_for=operand.label,
    )


def _on_page(operand: Operand, case: Case) -> Iterator[Source]:
    """Its cells, and then its text."""
    corpus, sha256 = case.corpus, operand.sha256
    page, size = corpus.page(sha256, operand.page), abs(operand.amount) / operand.scale
    tables = (
        [t for t in corpus.tables(sha256) if t.page == operand.page] if case.settings.facts else []
    )
    cells = [
        from_fact(Fact(sha256, table, cell))
        for table in tables
        for cell in table.cells
        if abs(cell.amount) / cell.scale == size
    ]
    yield from cells
    for sentence in sentences_of(page, sha256, corpus):
        if any(letter.isdigit() for letter in sentence.text):
            yield from sources_in(sentence, page, corpus.filing(sha256), case)


def _differences(operand: Operand, source: Source, case: Case) -> Iterator[FindingType]:
    is_noted = source.scale > 1 or source.fact is None or bool(source.fact.table.scale_note)
    if (
        case.settings.unit_aware
        and source.scale != operand.scale
        and (is_noted or case.corpus.filing(source.sha256).company)
    ):
        yield "scale"
    if not case.settings.facts:
        return
    filing = case.corpus.filing(source.sha256)
    claimed = case.periods(CompanyMention("", (), (filing,)), find_periods(operand.period))
    if not period_agrees(claimed, source, case):
        yield "period"
    if operand.amount * source.amount < 0 and not source.either_sign:
        yield "sign"
    words = terms(operand.label)
    if (
        words
        and source.wider_terms
        and not (words & source.wider_terms or case.keys_in(operand.label) & keys_of(source, case))
    ):
        yield "wrong_line"
