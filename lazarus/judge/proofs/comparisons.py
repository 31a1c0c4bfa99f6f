"""That one thing is the largest, or larger than another, proved by the text's own figures."""

from collections.abc import Sequence

from lazarus.judge.case import Case
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.context import Context
from lazarus.judge.claims.vocabulary import EXTREMES, NEGATION, unexplained
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import NEUTRAL, stems_in


def prove_comparison(
    clause: Clause, context: Context, proved: Sequence[Proved], case: Case
) -> Proof | None:
    """The proof that the clause's subject has the extreme figure among its peers, if it has."""
    extreme = EXTREMES.search(clause.text)
    if not extreme or NEGATION.search(clause.text) or clause.role:
        return None
    head, levels = (
        stems_in(clause.text[: extreme.start()]),
        [p for p in proved if not p[0].claim.is_change],
    )
    known = [extreme[0], case.text, context.lead, *context.names]
    if unexplained(clause.text, *known, *(subject.claim.stated.line for subject, _ in levels)):
        return None
    for subject, proof in levels:
        peers = [other for other in levels if _is_peer((subject, proof), other)]
        name = _name(subject) - frozenset().union(*(_name(s) for s, _ in peers))
        if peers and name & head:
            sign = 1 if extreme["highest"] else -1
            if all(sign * (_size(subject, proof) - _size(*peer)) > 0 for peer in peers):
                facts = facts_of([proof, *(peer for _, peer in peers)])
                return Proof(proof.amount, proof.unit, facts, f"the {extreme[0].lower()} of them")
            return None
    return None


def _size(subject: Subject, proof: Proof) -> float:
    return float(proof.amount.copy_sign(subject.claim.stated.amount))


def _name(subject: Subject) -> frozenset[str]:
    own = subject.claim.context.spellings[subject.company.name]
    return stems_in(" ".join((subject.claim.stated.line, *own))) - NEUTRAL


def _is_peer(one: Proved, other: Proved) -> bool:
    """Of one kind and time: two companies' figures, or two rows of one table."""
    (first, a), (second, b) = one, other
    if first is second or a.unit != b.unit or a.amount == b.amount:
        return False
    if [p.fiscal_year for p in first.periods[:1]] != [p.fiscal_year for p in second.periods[:1]]:
        return False
    if first.company.name != second.company.name:
        return [line.measure for line in first.lines[:1]] == [
            line.measure for line in second.lines[:1]
        ]
    fact, peer = a.facts[0], b.facts[0]
    is_listed = fact.table is peer.table and fact.cell.column == peer.cell.column
    is_total = "total" in peer.cell.label.lower() and "total" not in fact.cell.label.lower()
    return (
        is_listed
        and not is_total
        and (bool(fact.table.statement) or fact.cell.parents == peer.cell.parents)
    )
