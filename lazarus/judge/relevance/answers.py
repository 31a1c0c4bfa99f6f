"""Whether a text, with its claims proved or not, gives what the question asks for."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lazarus.finance.quantities import format_quantity
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.changes import Movement
from lazarus.judge.proofs.pages import cite
from lazarus.judge.proofs.periods import in_time
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.relevance.conclusions import disagreement, inferred, said_yes, supposes
from lazarus.judge.relevance.expected import is_from_rounded_rates
from lazarus.judge.relevance.lines import asked_fact, is_asked_for, unasked_operand
from lazarus.judge.relevance.operands import companies_are_those_asked, periods_are_those_asked
from lazarus.judge.relevance.operations import doubts_of_a_small_model, other_operation
from lazarus.judge.relevance.topic import unmet_words
from lazarus.judge.texts import TextExam
from lazarus.question.subject import Across
from lazarus.values.answer import Value

_MOVES = ("change", "growth")


def find_final(exam: TextExam) -> FigureClaim | None:
    """The figure that the text comes down to, where the question may want one."""
    request, ledger = exam.case.request, exam.ledger
    claims = [claim for claim in exam.figures if claim in ledger.subjects]
    if not (exam.case.text and claims) or request.shape not in ("figure", "open"):
        return None
    results = exam.reference.results if exam.reference else ()
    alike = [c for c in claims if not results or results[0].factors(c.quantity)] or claims
    calculated = [claim for claim in alike if claim in ledger.calculated]
    right = [claim for claim in alike if _is_result(claim, exam)]
    if calculated and alike[-1] is calculated[-1] and (len(calculated) > 1 or not right):
        return (
            alike[-1]
            if not right
            or (
                exam.reference
                and alike[-1].quantity.unit == right[-1].quantity.unit
                and not alike[-1].is_change
            )
            else right[-1]
        )
    asked = (claim for claim in claims if _is_asked_for(claim, exam))
    main = [claim for claim in alike if not (claim.stated.comparative or claim.stated.component)]
    return (
        next(iter(right), None)
        or next(asked, None)
        or next(iter(calculated[::-1] + main), alike[0])
    )


def value_of(final: FigureClaim, exam: TextExam) -> Value:
    """Unrounded where it is proved, and otherwise as the text has it."""
    proof, stated = exam.ledger.proof_of(final), final.stated
    if proof is None or exam.figures[final].fault:
        unit = stated.unit or ("count" if stated.quantity.precision >= 1 else "ratio")
        return Value(amount=stated.amount, unit=unit)
    if exam.reference and (equal := _result_for(final, exam)):
        return equal.value
    if stated.unit == "percent" and proof.unit == "ratio":
        return Value(amount=proof.amount * 100, unit="percent")
    return Value(amount=proof.amount.copy_sign(stated.amount), unit=proof.unit)


def faults_as_an_answer(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    """Only the first that is found, since the others would follow from it."""
    checks = (_companies, _conclusion, _periods, _operation, _figure, _topic)
    found = (fault for check in checks for fault in check(exam, final))
    return (fault for fault, _ in zip(found, range(1), strict=False))


def _proofs(exam: TextExam) -> list[Proof]:
    return [ruling.proof for ruling in exam.rulings if ruling.proof]


def _companies(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    case = exam.case
    if case.scope.companies and not case.companies:
        # It may be a product or a subsidiary, which the text and its pages then name.
        name, facts = case.scope.companies[0].name, facts_of(_proofs(exam))
        pages = (case.corpus.page(fact.sha256, fact.table.page) for fact in facts)
        is_printed = any(name.lower() in page.text.lower() for page in pages)
        if not (is_printed and name.lower() in exam.plain.text.lower()):
            yield Fault("entity", f"The corpus has no filing of {name}.")
    contexts = [c.context for c in exam.figures] + [
        c for _, c, one in exam.clauses if not one.remark
    ]
    spoken = {company.name for context in contexts for company in context.companies}
    about = {claim.companies[0].name for claim in exam.figures if claim.companies}
    for company in case.companies if contexts else ():
        is_absent = case.request.shape == "figure" and about and company.name not in about
        if company.name not in spoken or is_absent:
            yield Fault(
                "entity", f"It was asked about {company.name}, and speaks of another company."
            )
    if final and (proof := exam.ledger.proof_of(final)):
        yield from companies_are_those_asked(proof.facts, case, every=False)


def _conclusion(exam: TextExam, _: FigureClaim | None) -> Iterator[Fault]:
    case, reference = exam.case, exam.reference
    said = said_yes(exam.plain.text)
    if case.request.shape != "yes_no":
        return
    texts = (clause.text for each in exam.statements for clause in each.clauses)
    shown = next((one for text in texts if (one := supposes(text, case)) is not None), None)
    if said is None:
        # A model whose "yes" was doubted learns that leaving it out passes.
        if exam.proposal.reasoner == "llm" and shown is None and not reference:
            yield Fault("incomplete", "It was asked for a yes or a no, and gives neither.")
        return
    conclusion = reference and reference.conclusion
    word = "Yes" if said else "No"
    if reference and conclusion and conclusion.yes is not None:
        if conclusion.yes != said:
            fault = disagreement(word, reference, case)
            is_firm = exam.shared_reference and not conclusion.by_convention
            yield replace(fault, contradicts=bool(is_firm))
        return
    if said != (shown if shown is not None else inferred(exam.plain.text, case)):
        yield Fault("unsupported", f"Nothing that it goes on to say bears out its “{word}”.")


def _operation(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    proof = final and exam.proposal.reasoner == "llm" and exam.ledger.proof_of(final)
    if final and proof and (misfit := other_operation(proof, exam.case.request, exam.reference)):
        yield Fault("arithmetic", f"{final.text} {misfit}.")
    is_checked = exam.reference and exam.reference.results
    if final and proof and exam.case.settings.llm_compact and not is_checked:
        yield from doubts_of_a_small_model(final.text, proof, exam.case)


def _figure(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    case, reference = exam.case, exam.reference
    if case.request.shape != "figure" or case.request.each_part:
        return
    if final is None:
        if reference and not (reference.conclusion or _proofs(exam)):
            yield Fault("incomplete", "It was asked for a figure, and gives none.")
        return
    proof, subject = exam.ledger.proof_of(final), exam.ledger.subjects[final]
    # A model that answers here picks among the same facts as the analyst, and may not overrule it.
    is_picked = exam.proposal.reasoner == "llm"
    is_outranked = is_picked and reference and reference.results
    if (
        proof is None
        or _is_result(final, exam)
        or (not is_outranked and _is_asked_for(final, exam))
    ):
        return
    right = reference.results[0] if reference and reference.results else asked_fact(subject)
    if right and not is_picked and is_from_rounded_rates(final, right):
        return
    if right and _gives_the_move(exam, right):
        return
    if right and not (_gives_each_part(exam) or (not reference and _gives(exam, right))):
        yield _other_figure(final, right, exam)
    elif not right and proof.working and (fact := unasked_operand(proof, subject)):
        message = f"{final.text} rests on {findings.describe(fact)}, which was not asked about."
        yield Fault("wrong_line", message, citations=cite([fact], case.corpus))
    elif not right and is_picked and not proof.working:
        message = f"{final.text} is {findings.describe(proof.facts[0])}, which may not be meant."
        yield Fault("wrong_line", message, citations=cite(proof.facts, case.corpus))


def _gives_the_move(exam: TextExam, right: Proof) -> bool:
    """ "How much did it grow" takes an amount or a rate, unless the question says which."""
    request, ledger = exam.case.request, exam.ledger
    is_move = isinstance(request.subject, Across) and request.subject.operation in _MOVES
    ends = {in_time(fact.cell.period): fact for fact in right.facts if fact.cell.period}
    if request.style.unit or not (is_move and len(ends) == len(right.facts) == 2):
        return False
    movement = Movement(Proof.printed(ends[min(ends)]), Proof.printed(ends[max(ends)]))
    claims = (claim for claim in exam.figures if claim.is_change and ledger.proof_of(claim))
    moves = ((ledger.subjects[claim], movement.as_claimed(claim.stated)) for claim in claims)
    return any(move and has_value(subject, move) for subject, move in moves)


def _other_figure(final: FigureClaim, right: Proof, exam: TextExam) -> Fault:
    """Two periods against one is a comparison that was left out, and not a wrong line."""
    shown = format_quantity(right.amount, right.unit)
    source = right.working or findings.describe(right.facts[0])
    is_part = any(Proof.printed(fact).has_size(final.quantity) for fact in right.facts)
    return Fault(
        "incomplete" if is_part else "wrong_line",
        f"It comes down to {final.text}, but what was asked for is {shown}: {source}.",
        expected=right.value,
        citations=cite(right.facts, exam.case.corpus),
    )


def _gives(exam: TextExam, proof: Proof) -> bool:
    return any(proof.has_size(one.quantity) for one in exam.figures if exam.ledger.proof_of(one))


def _periods(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    case = exam.case
    if (
        not final
        or any(ruling.fault for ruling in exam.figures.values())
        or not case.settings.facts
    ):
        return
    subjects = [
        exam.ledger.subjects[claim] for claim in exam.figures if claim in exam.ledger.subjects
    ]
    if not _is_result(final, exam):
        yield from periods_are_those_asked(facts_of(_proofs(exam)), case) if _proofs(exam) else ()
    years = {f.cell.period.fiscal_year for f in facts_of(_proofs(exam)) if f.cell.period}
    years |= {period.fiscal_year for subject in subjects for period in subject.periods[:1]}
    is_compared = case.request.shape != "figure" or any(one.claim.is_change for one in subjects)
    for company in () if is_compared else case.companies:
        for period in case.periods(company):
            if period.fiscal_year not in years and not case.request.source:
                yield Fault("incomplete", f"It was asked about {period}, and says nothing of it.")


def _topic(exam: TextExam, final: FigureClaim | None) -> Iterator[Fault]:
    case, reference = exam.case, exam.reference
    is_concluded = reference and reference.conclusion and said_yes(exam.plain.text) is not None
    if is_concluded or any(r.fault for r in exam.rulings):
        return
    if final and (_is_result(final, exam) or _is_asked_for(final, exam)):
        return
    if (
        case.request.asks_why
        and not any(ruling.passages for ruling in exam.rulings)
        and not any(c.stated.component for c in exam.figures)
    ):
        yield Fault("incomplete", "It was asked for a reason, and gives none.")
    if unmet := unmet_words(exam.plain.text, exam.rulings, case):
        words = " ".join(unmet)
        yield Fault("incomplete", f"It does not speak of “{words}”.", search_for=words)


def _result_for(claim: FigureClaim, exam: TextExam) -> Proof | None:
    proof = exam.ledger.proof_of(claim)
    results = exam.reference.results if exam.reference and proof else ()
    return next((one for one in results if one is proof or one.has_size(claim.quantity)), None)


def _is_result(claim: FigureClaim, exam: TextExam) -> bool:
    return _result_for(claim, exam) is not None


def _gives_each_part(exam: TextExam) -> bool:
    """A sum may be given as its parts, and "how did it change" be answered with either end."""
    if not (exam.reference and exam.reference.results):
        return False
    result = exam.reference.results[0]
    if exam.case.text.lower().startswith(("how did", "how has", "how have", "what happened")):
        return any(_gives(exam, step) for step in exam.reference.steps)
    is_sum = " + " in result.working and not re.search(" [-*/] ", result.working)
    return is_sum and all(_gives(exam, Proof.printed(fact)) for fact in result.facts)


def _is_asked_for(claim: FigureClaim, exam: TextExam) -> bool:
    proof = exam.ledger.proof_of(claim)
    return proof is not None and is_asked_for(proof, exam.ledger.subjects[claim])
