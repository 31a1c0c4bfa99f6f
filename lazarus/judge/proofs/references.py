"""Figures that the analyst works out, each proved from its working before it is relied on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lazarus.analyst.solution import Conclusion, Solution
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import find_periods
from lazarus.judge.case import Case
from lazarus.judge.proofs.aspects import basis_agrees
from lazarus.judge.proofs.changes import Movement
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.judge.workings import prove_workings
from lazarus.question.subject import Line

#: "The share of A in B is", in front of a figure: the claim names its own arithmetic.
_DEFINITION = re.compile(
    r"\W*the (?P<words>.{8,300}?) (?:is|was|were|are|equal(?:s|ed)|amount(?:s|ed) to)"
    r"(?: (?:approximately|about|roughly|around|precisely|an? \w+ of))* $",
    re.IGNORECASE,
)
_ARITHMETIC = re.compile(r"\b(?:combined|sum|together|ratio|average|difference|percentage of)\b")


@dataclass(frozen=True)
class Reference:
    """The analyst's answer to a question, with no doubt left open and its working proved."""

    #: The proof of its value, and then that value under other accepted conventions.
    results: tuple[Proof, ...]
    #: Each operand, step and other figure of the answer.
    steps: tuple[Proof, ...]
    conclusion: Conclusion | None
    text: str


def reference_for(case: Case) -> Reference | None:
    """None where the analyst has no sure answer to the case's question."""
    if not case.settings.facts:
        return None
    solution = case.analyst.solve(case.text, case.corpus, reread=False)
    if not isinstance(solution, Solution) or solution.proposal.doubts:
        return None
    workings = prove_workings(solution.proposal, case)
    if not (workings.is_sound and workings.proofs):
        return None
    results = [workings.result] if workings.result else []
    for other in solution.alternatives if results else ():
        results.append(replace(results[0], amount=other.value.amount, working=other.label))
    return Reference(tuple(results), workings.proofs, solution.conclusion, solution.proposal.text)


def recomputed(subject: Subject) -> tuple[list[Proof], bool]:
    """What the words of a level come to, and whether they could come to nothing else."""
    for question in _questions(subject):
        results = _results(subject, question)
        is_of_rates = any(f.cell.unit == "percent" for r in results if r.working for f in r.facts)
        if results and not (subject.claim.stated.whole and is_of_rates):
            return results, subject.is_definite and not has_conventions(subject.lines[0])
    return [], False


def recomputed_movement(subject: Subject) -> Iterator[Movement]:
    """The two ends of a change in a measure that no row prints, such as a margin."""
    if _is_plain(subject) and subject.lines[0].measure:
        later = subject.periods[0]
        asked = (
            f"What was {subject.lines[0].text} in {p}?" for p in (subject.bases(later)[0], later)
        )
        ends = [results[0] for question in asked if (results := _results(subject, question))]
        if len(ends) == 2 and ends[0].unit == ends[1].unit:
            yield Movement(ends[0], ends[1], not has_conventions(subject.lines[0]))


def _results(subject: Subject, question: str) -> list[Proof]:
    case, company = subject.case, subject.company
    key = company.name, question
    if key not in case.references:
        own = case.corpus.memo(("only", company.name), lambda: case.corpus.only(company.filings))
        reference = reference_for(replace(case, text=question, corpus=own))
        case.references[key] = list(reference.results) if reference else []
    found = case.references[key]
    return [one for one in found if one.working or basis_agrees(subject, one.facts[0])]


def _is_plain(subject: Subject) -> bool:
    stated = subject.claim.stated
    is_qualified = stated.component or set(stated.basis) - {"average"}
    return bool(subject.lines and subject.periods) and not is_qualified


def has_conventions(line: Line) -> bool:
    """Whether careful people work the measure out in different ways."""
    measure = line.measure
    if not isinstance(measure, Formula):
        return False
    return bool(measure.variants) or not measure.expression.endswith("/ Revenues")


def _questions(subject: Subject) -> Iterator[str]:
    """The claim as a question, where it names a measure, a share or arithmetic of its own."""
    if not _is_plain(subject):
        return
    claim, stated = subject.claim, subject.claim.stated
    line, period = subject.lines[0], subject.periods[0]
    defined = _DEFINITION.fullmatch(claim.sentence[: stated.span[0]])
    if defined and _ARITHMETIC.search(defined["words"]):
        dated = "" if find_periods(defined["words"]) else f" in {period}"
        yield f"What was the {defined['words']}{dated}?"
    elif stated.whole:
        yield f"What was {stated.line} as a percentage of {stated.whole} in {period}?"
    elif line.measure and not subject.own.says("average"):
        yield f"What was {line.text} in {period}?"
