"""The working that a proposal carries: its calculation, its asides and its table's cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.calculations import Working, prove_calculation, with_statuses
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.proofs.rereading import misreadings
from lazarus.judge.relevance.operands import (
    companies_are_those_asked,
    kinds_are_those_asked,
    periods_are_those_asked,
)
from lazarus.judge.verdict import Outcome
from lazarus.values.answer import AnswerTable, Calculation, Proposal, Value

#: A table from more filings than this is a screen, which cannot afford to load their pages.
_MOST_FILINGS_REREAD = 8


@dataclass(frozen=True)
class Workings:
    #: The proof of the proposal's value.
    result: Proof | None
    #: Every amount that the working proves, the results first.
    proofs: tuple[Proof, ...]
    outcomes: tuple[Outcome, ...]
    table: AnswerTable | None

    @property
    def is_sound(self) -> bool:
        return not any(outcome.faults for outcome in self.outcomes)


def prove_workings(proposal: Proposal, case: Case) -> Workings:
    """Prove each calculation, and compare what it rests on with the question."""
    main = _prove(proposal.calculation, proposal.value, case) if proposal.calculation else None
    cells = [
        _prove(cell.calculation, Value(amount=cell.amount, unit=cell.unit), case)
        for cell in (proposal.table.cells if proposal.table else ())
    ]
    asides = [_prove(aside, None, case) for aside in proposal.asides]
    every = [*filter(None, [main]), *cells, *asides]
    if len({fact.sha256 for one in every for fact in one.facts}) <= _MOST_FILINGS_REREAD:
        cells = [_reread(one, case) for one in cells]
        main = main and _reread(main, case)
        every = [*filter(None, [main]), *cells, *asides]
    proofs = (*(one.result for one in every if one.result), *(s for w in every for s in w.steps))
    if not case.settings.recompute:  # then only what is printed can be proved
        proofs = tuple(proof for proof in proofs if not proof.working)
    outcomes = [Outcome("calculation", "numeric", tuple(f for w in every for f in w.faults))]
    if case.text and case.settings.facts:
        outcomes += _fit_the_question(proposal, main, proofs, case)
    return Workings(
        main.result if main and main.result in proofs else None,
        proofs,
        tuple(outcomes) if every else (),
        proposal.table and with_statuses(proposal.table, cells),
    )


def _prove(calculation: Calculation | None, value: Value | None, case: Case) -> Working:
    if calculation is None:
        return Working(None, (), (Fault("unsupported", "A cell of its table has no working."),))
    settings = case.settings
    return prove_calculation(
        calculation,
        value,
        case.corpus,
        case.given,
        facts=settings.facts,
        unit_aware=settings.unit_aware,
        recompute=settings.recompute,
    )


def _reread(working: Working, case: Case) -> Working:
    faults = tuple(fault for fact in working.facts for fault in misreadings(fact, case.corpus))
    return replace(working, result=None, faults=working.faults + faults) if faults else working


def _fit_the_question(
    proposal: Proposal, main: Working | None, proofs: tuple[Proof, ...], case: Case
) -> Iterator[Outcome]:
    facts = facts_of(proofs)
    every = not proposal.table  # a table shows its own gaps
    yield Outcome("company", "numeric", tuple(companies_are_those_asked(facts, case, every=every)))
    yield Outcome("period", "numeric", tuple(periods_are_those_asked(facts, case)))
    # A table may be a whole statement, with rows of every kind.
    operands = main.facts if main and not proposal.table else ()
    yield Outcome("basis", "numeric", tuple(kinds_are_those_asked(operands, case)))
