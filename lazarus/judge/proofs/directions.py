"""That a line rose or fell, where no amount is given for the change, proved by its figures."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from lazarus.corpus.sentences import direction_of, read_figures
from lazarus.finance.quantities import format_quantity
from lazarus.judge.case import Case
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.context import Context
from lazarus.judge.claims.naming import completed
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.claims.vocabulary import MOVES, NEGATION, unexplained
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.proofs.changes import Movement, movement_in, movements
from lazarus.judge.proofs.findings import describe
from lazarus.judge.proofs.pages import cite, in_sentence, where
from lazarus.judge.proofs.periods import in_time
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.references import recomputed_movement
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import FactIndex


def prove_direction(clause: Clause, context: Context, case: Case) -> Proof | Fault | None:
    """None unless the clause says only that one line, which it names clearly, rose or fell."""
    move = MOVES.search(clause.text)
    if not (move and context.companies and case.settings.facts) or clause.role:
        return None
    # The reader of figures finds the line and the periods, given an amount to find them for.
    verb = "rose" if move["up"] else "fell"
    sentence = f"{clause.text[: move.start()]}{verb} 1%{clause.text[move.end() :]}"
    sentence = re.sub(r"\b(?:did|has|have|had|does) not ", "", sentence)
    read = read_figures(sentence)
    figures = completed(read, sentence, [sentence] * len(read), case.catalogue)
    if len(figures) != 1 or unexplained(clause.text, figures[0].line, *context.names):
        return None
    claim = FigureClaim(clause.span, clause.text, figures[0], context, context.companies, sentence)
    subject = Subject(claim, context.companies[0], case)
    movement = next((one for one in movements(subject) if one.is_clear and subject.is_dated), None)
    if movement is None:
        return None
    change = movement.change(claim.stated)
    holds = change.amount > 0 if move["up"] else change.amount < 0
    if holds != bool(NEGATION.search(clause.text)):
        return change
    return _wrong_way(clause.text, movement, case) if change.amount else None


def check_direction(
    subject: Subject, proof: Proof, others: Sequence[tuple[Subject, Proof]]
) -> Fault | None:
    """For "rose to $5 million" and "up from $4 million". `others` are its sentence's figures."""
    claim = subject.claim
    if (
        claim.is_change
        or not claim.stated.direction
        or any(s.claim.is_change and s.claim.stated.line == claim.stated.line for s, _ in others)
    ):
        return None
    line = claim.stated.line
    pairs = [
        sorted(
            [(subject, proof), other],
            key=lambda one: (
                not one[0].claim.stated.comparative,
                [in_time(p) for p in one[0].periods[:1]],
            ),
        )
        for other in others
        if other[0].claim is not claim
        and other[0].claim.stated.line == line
        and other[1].unit == proof.unit
    ]
    signed = (map(_with_stated_sign, pair) for pair in pairs if len(pairs) == 1)
    found = [Movement(earlier, later) for earlier, later in signed]
    if not (pairs or claim.stated.comparative):
        found = [
            one
            for one in movements(subject)
            if abs(one.later.amount) and one.later.has_size(claim.quantity)
        ][:1] or _along_its_row(subject, proof)
    for movement in found:
        change = movement.change(claim.stated).amount
        if change and (change > 0) != (claim.stated.direction == "up"):
            return _wrong_way(claim.sentence[slice(*claim.stated.clause)], movement, subject.case)
    return None if found or pairs or claim.stated.comparative else _unless_told(subject, proof)


def _unless_told(subject: Subject, proof: Proof) -> Fault | None:
    """With no earlier figure to go by, only the filing's own sentence can give the direction."""
    claim, fact = subject.claim, proof.facts[0]
    if in_sentence(fact) and claim.stated.direction in map(direction_of, fact.table.lead.split()):
        return None
    way = "rose" if claim.stated.direction == "up" else "fell"
    return Fault(
        "unsupported", f"No earlier figure was found to show that it {way} to {claim.text}."
    )


def _along_its_row(subject: Subject, proof: Proof) -> list[Movement]:
    """From the figure that its own row, sentence or formula gives for the period before."""
    if proof.working:
        return list(recomputed_movement(subject))
    fact = proof.facts[0]
    rows = FactIndex.of(fact.sha256, subject.case.corpus).rows
    own = (movement_in(subject, row, fact.cell) for row in rows if fact.cell in row.cells)
    return list(filter(None, islice(own, 1)))


def _with_stated_sign(proved: tuple[Subject, Proof]) -> Proof:
    """One table may print a cost in brackets, and another without."""
    subject, proof = proved
    return replace(proof, amount=proof.amount.copy_sign(subject.claim.stated.amount))


def _wrong_way(words: str, movement: Movement, case: Case) -> Fault:
    earlier, later = movement.earlier, movement.later
    then, now = (format_quantity(one.amount, one.unit) for one in (earlier, later))
    fact = later.facts[0]
    line = "it" if later.working else describe(fact)
    message = (
        f"The text says {excerpt(words)}, but {line} went from {then} to {now}, "
        f"on {where(fact, case.corpus)}."
    )
    return Fault("sign", message, True, citations=cite((*later.facts, *earlier.facts), case.corpus))
