"""A model's arithmetic over the right lines, compared with the arithmetic that was asked for."""

from collections.abc import Iterator

from lazarus.analyst.solution import Solution
from lazarus.finance.formulas import Formula
from lazarus.finance.quantities import currency_of
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.references import Reference
from lazarus.question.request import Request
from lazarus.question.subject import Across, Line

_QUOTIENTS = frozenset({"cagr", "ratio", "margin", "share"})


def other_operation(proof: Proof, request: Request, reference: Reference | None) -> str:
    """What shows that it is another calculation, as the end of a sentence; "" if nothing does."""
    asked = request.subject
    operation = asked.operation if isinstance(asked, Across) else None
    measure = asked.measure if isinstance(asked, Line) else None
    if not proof.working:
        return ""
    if reference and reference.results:
        is_backward = proof.amount == -reference.results[0].amount != 0
        is_a_size = request.style.unsigned or request.comparison.supposes == "down"
        return "has its subtraction the wrong way round" if is_backward and not is_a_size else ""
    is_quotient = isinstance(measure, Formula) and not currency_of(measure.unit)
    if (is_quotient or operation in _QUOTIENTS) and currency_of(proof.unit):
        return "is an amount of money, where a ratio was asked for"
    if operation == "total" and len(proof.facts) > 2 and " - " in proof.working:
        return "subtracts a figure, where a total was asked for"
    return ""


def doubts_of_a_small_model(figure: str, proof: Proof, case: Case) -> Iterator[Fault]:
    """Where the analyst has no sure answer. Such a model is too often wrong to stand alone."""
    if proof.working:
        yield Fault("unsupported", f"Nothing shows that {figure} is the calculation asked for.")
        return
    solved = case.analyst.solve(case.request, case.corpus)
    likeliest = solved.proposal.value if isinstance(solved, Solution) else None
    if likeliest and bool(currency_of(likeliest.unit)) != bool(currency_of(proof.unit)):
        yield Fault("wrong_line", f"{figure} is not in the unit of what was asked for.", True)
    elif not likeliest or abs(abs(likeliest.amount) - abs(proof.amount)) > abs(proof.amount) / 200:
        yield Fault("wrong_line", f"The analyst does not take {figure} for what was asked.")
