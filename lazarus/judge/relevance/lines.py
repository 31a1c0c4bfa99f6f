"""The facts behind a figure, compared with the lines that the question names."""

from lazarus.finance.formulas import Formula
from lazarus.judge.proofs.periods import same_period
from lazarus.judge.proofs.printed import is_best_for, is_clear, rankings
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.question.subject import Group, Line
from lazarus.values.facts import Fact


def is_asked_for(proof: Proof, subject: Subject) -> bool:
    """Whether it is printed, for a period asked about, under the name that the question uses."""
    case, asked = subject.case, subject.case.request.subject
    if proof.working or not (asked and case.settings.facts) or case.request.definitions:
        return False
    periods = case.periods(subject.company)
    cell = proof.facts[0].cell
    own = [cell.period] if cell.period and not cell.due else subject.periods[:1]
    if periods and not any(same_period(p, one) for p in periods for one in own):
        return False
    lines = asked.lines() if isinstance(asked, Line | Group) else []
    due = (line for line in (asked.whole, *lines) if line and line.due in (None, cell.due))
    return any(is_best_for(line, proof.facts[0], subject) for line in due)


def asked_fact(subject: Subject) -> Proof | None:
    """The one printed figure that the question names clearly, where it asks for one line."""
    asked, periods = subject.case.request.subject, subject.case.periods(subject.company)
    if subject.case.scope.companies and not subject.case.companies:
        return None  # the name that was taken for a company is part of the line
    if not (isinstance(asked, Line) and len(periods) == 1 and subject.case.settings.facts):
        return None

    def keep(fact: Fact) -> bool:
        cell = fact.cell
        is_then = cell.period is not None and same_period(periods[0], cell.period)
        return is_then and cell.measure in ("level", None)

    ranked = next(rankings(subject, keep, "level", [asked]), [])
    return Proof.printed(ranked[0].fact) if is_clear(ranked) else None


def unasked_operand(proof: Proof, subject: Subject) -> Fact | None:
    """A fact of a calculation that is no line of the question's, nor of its formulas."""
    case, request = subject.case, subject.case.request
    if not case.settings.facts:
        return None
    nodes = filter(None, (request.subject, *request.definitions.values()))
    lines = [*(line for node in nodes for line in node.lines()), *request.using]
    for line in list(lines):
        if isinstance(line.measure, Formula):
            concepts = case.catalogue.expand(line.measure)
            lines += (Line.of(concept, line.narrowing) for concept in concepts)
    unasked = (f for f in proof.facts if not any(is_best_for(one, f, subject) for one in lines))
    return next(unasked, None)
