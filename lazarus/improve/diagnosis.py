"""Why an answer was wrong, found by comparing it with the filing."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.improve.tracing import Derivation, SearchPlan, is_near, plan_search, trace
from lazarus.store.view import CorpusView
from lazarus.values.answer import Answer
from lazarus.values.base import Frozen

Failure = Literal[
    "scale",
    "sign",
    "wrong_cell",
    "wrong_operation",
    "invented_constant",
    "period",
    "entity",
    "retrieval_miss",
    "untraced",
]
Recommendation = Literal["propose", "park", "not_fix"]

_SLIPS_OF_SCALE = tuple(Decimal(10) ** power for power in (2, -2, 3, -3, 6, -6, 9, -9))
#: Search is outside what a skill may change, and an untraced figure may be a wrong label.
_NOT_PROPOSED: dict[Failure, Recommendation] = {"retrieval_miss": "park", "untraced": "not_fix"}


class Diagnosis(Frozen):
    id: str
    question: str
    failure: Failure
    recommendation: Recommendation
    plan: SearchPlan
    #: How the gold figure is reached, and the cells that it is reached from.
    operation: str = ""
    snippets: tuple[str, ...] = ()
    #: That and any other ways to reach it, in words.
    wordings: tuple[str, ...] = ()


def diagnose(item: Item, result: Result, corpus: CorpusView) -> Diagnosis:
    plan = plan_search(item, corpus)
    derivations = trace(plan, corpus) if plan.targets else []
    found = derivations[0] if derivations else None
    failure = _classify(result, plan, found)
    return Diagnosis(
        id=item.id,
        question=item.question,
        failure=failure,
        recommendation=_NOT_PROPOSED.get(failure, "propose"),
        plan=plan,
        operation=found.operation.name if found else "",
        wordings=tuple(dict.fromkeys(d.wording for d in derivations if d.wording)),
        snippets=found.snippets if found else (),
    )


def ranked_classes(diagnoses: Iterable[Diagnosis], least: int) -> list[list[Diagnosis]]:
    """The classes that a skill could mend and that have `least` cases or more, largest first."""
    classes: dict[Failure, list[Diagnosis]] = defaultdict(list)
    for diagnosis in diagnoses:
        if diagnosis.recommendation == "propose":
            classes[diagnosis.failure].append(diagnosis)
    frequent = (cases for cases in classes.values() if len(cases) >= least)
    return sorted(frequent, key=lambda cases: (-len(cases), cases[0].failure))


def _classify(result: Result, plan: SearchPlan, found: Derivation | None) -> Failure:
    answer = result.answer
    if answer is None:
        return "untraced"
    if slip := _slip(answer, plan):
        return slip
    if any(f.type == "invented_constant" for a in answer.attempts for f in a.findings):
        return "invented_constant"
    needed = {(f.sha256, f.table.page) for f in found.facts} if found else set(result.gold_pages)
    searched = {page for attempt in answer.attempts for page in attempt.pages}
    # A model that was given facts, with no search, cannot have been failed by one.
    by_search = (answer.attempts[-1].reasoner == "llm" and searched) or not plan.targets
    if by_search and needed and not needed & searched:
        return "retrieval_miss"
    return _misreading(answer, plan, found) if found else "untraced"


def _slip(answer: Answer, plan: SearchPlan) -> Failure | None:
    """The right digits with the wrong sign or scale. A withheld answer's slip counts too."""
    value = answer.value or answer.attempts[-1].value
    if value is None or not value.amount:
        return None
    if is_near(-value.amount, plan.targets):
        return "sign"
    if any(is_near(value.amount * factor, plan.targets) for factor in _SLIPS_OF_SCALE):
        return "scale"
    return None


def _misreading(answer: Answer, plan: SearchPlan, found: Derivation) -> Failure:
    used = answer.calculation.operands if answer.calculation else ()
    if answer.abstention in ("company_missing", "company_not_named"):
        return "entity"
    if answer.abstention == "period_missing":
        return "period"
    if not used:
        return "wrong_cell" if len(found.facts) == 1 else "wrong_operation"
    cells = [fact.cell for fact in found.facts]
    if {abs(cell.amount) for cell in cells} & {abs(operand.amount) for operand in used}:
        return "wrong_operation"
    if {operand.label for operand in used} == {cell.label for cell in cells}:
        return "period" if any(operand.sha256 in plan.filings for operand in used) else "entity"
    return "wrong_cell"
