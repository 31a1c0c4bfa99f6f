"""The figures of a text, proved in order, so that each may rest on those before it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus import deadline
from lazarus.judge.case import Case
from lazarus.judge.claims.equations import Equation, find_equations, is_in_formula
from lazarus.judge.claims.statements import FigureClaim, TextStatement
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.arithmetic import Term, is_cut_short, results_of, steps_of
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.calculations import is_conventional
from lazarus.judge.proofs.changes import Movement
from lazarus.judge.proofs.figures import bears_out, prove_figure
from lazarus.judge.proofs.periods import in_time, same_period
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject, subjects_of
from lazarus.judge.proofs.unnamed import find_in_passages, find_unnamed
from lazarus.retrieval.facts.index import NEUTRAL, stems_in

#: How many figures back a restatement may reach. It keeps the time linear in a text's length.
_REACH = 120
_LARGEST_FACTOR = 100
_TOTAL = re.compile(r"\b(?:total(?: of|ing|ling)|in total|combined|together)(?: \w+ly| about)? $")
#: None stands for a number that the question or a convention gives.
Outcome = Proof | Fault | None


class FigureLedger:
    def __init__(
        self,
        text: str,
        statements: Sequence[TextStatement],
        case: Case,
        results: Sequence[Proof],
        steps: Sequence[Proof],
    ) -> None:
        """`results` are proved answers to the question, and `steps` the figures behind them."""
        self._text, self._case = text, case
        self._results, self._given_steps = results, steps
        self._said = frozenset().union(*map(stems_in, f"{case.text}\n{text}".splitlines()))
        equations = find_equations(text, [one for each in statements for one in each.figures])
        self._operand_of = {one: equation for equation in equations for one in equation.operands}
        self._result_of = {equation.result: equation for equation in equations if equation.result}
        self._used = {abs(one.quantity.number) for one in self._operand_of}
        #: Each operation of an equation so far, with the words around it.
        self._steps: deque[tuple[Proof, str]] = deque(maxlen=4 * _REACH)
        self._recent: deque[FigureClaim] = deque(maxlen=_REACH)
        self._line = ""
        self.subjects: dict[FigureClaim, Subject] = {}
        self.outcomes: dict[FigureClaim, Outcome] = {}
        #: The figures that an equation gives, and those that repeat one.
        self.calculated: set[FigureClaim] = set()

    def prove(self, statement: TextStatement) -> None:
        """Levels come first, since a change is worked out from the levels beside it."""

        def is_late(claim: FigureClaim) -> bool:
            return claim.is_change and not self.is_in_equation([claim])

        for claim in sorted(statement.figures, key=is_late):
            deadline.check()
            outcome = self.outcomes[claim] = self._prove(claim, statement)
            if isinstance(outcome, Proof):
                self._recent.append(claim)
            equation = self._operand_of.get(claim)
            if equation and claim is equation.operands[-1] and (terms := self._terms(equation)):
                words = f"{claim.sentence} {claim.context.before} {self._case.text}"
                self._steps += ((step, words) for step in steps_of(equation.expression, terms))
        self._line = next((one.stated.line for one in statement.figures), "")

    def settle(self) -> None:
        """A result may be stated ahead of its working, so what failed is looked for again."""
        for claim, outcome in self.outcomes.items():
            subject = self.subjects.get(claim)
            if subject and isinstance(outcome, Fault) and claim not in self._result_of:
                self.outcomes[claim] = (
                    self._restated(subject) or self._copied(subject, outcome) or outcome
                )

    def _copied(self, subject: Subject, fault: Fault) -> Proof | None:
        """Digits copied from a page without its scale, which the text also gives in full."""
        if fault.type != "scale" or fault.contradicts or not fault.expected:
            return None
        proofs = filter(None, map(self.proof_of, self._recent))
        return next((one for one in proofs if abs(one.amount) == abs(fault.expected.amount)), None)

    def proof_of(self, claim: FigureClaim) -> Proof | None:
        outcome = self.outcomes.get(claim)
        return outcome if isinstance(outcome, Proof) else None

    def is_in_equation(self, claims: Sequence[FigureClaim]) -> bool:
        return any(claim in self._operand_of or claim in self._result_of for claim in claims)

    def _prove(self, claim: FigureClaim, statement: TextStatement) -> Outcome:
        earlier = [one for one in statement.figures if one.span < claim.span and one.stated.line]
        subjects = list(
            subjects_of(claim, self._case, earlier[0].stated.line if earlier else self._line)
        )
        if self._is_constant(claim):
            return None
        if not subjects:
            return Fault("entity", f"No filing is of the company that {claim.text} is claimed for.")
        subject = self.subjects[claim] = subjects[0]
        if claim in self._result_of and self._case.settings.recompute:
            return self._result(subject, self._result_of[claim])
        if not self._case.settings.facts:
            found = self._answer(subject) or find_in_passages(claim.quantity, self._case)
            return found or self._restated(subject) or findings.not_found(subject)
        if claim in self._operand_of:
            return self._operand(subject)
        if claim.stated.bound and self._meets_threshold(subject, statement):
            return None
        known = self._answer(subject) or self._restated(subject)
        if known and not (claim.is_change and claim.stated.unit == "percent"):
            return known
        if claim.stated.undated.unclear and not claim.stated.comparative:
            return findings.not_found(subject)  # only a passage can prove a time that was not read
        alike = (one for one in statement.figures if one.stated.line == claim.stated.line)
        levels = (one for one in alike if not (one.is_change or one.stated.comparative))
        parts = list(filter(None, map(self.proof_of, levels)))
        is_used = abs(claim.quantity.number) in self._used
        outcome = prove_figure(
            subjects, list(self._beside(subject, statement)), parts, unscaled=is_used
        )
        if isinstance(outcome, Fault) and not (outcome.contradicts and outcome.type == "scale"):
            return known or self._total(subject, statement) or outcome
        return outcome

    def _is_constant(self, claim: FigureClaim) -> bool:
        quantity = claim.quantity
        is_known = is_conventional(quantity.amount) or abs(quantity.amount) in self._case.given
        if claim in self._result_of or not is_known:
            return False
        is_bare = not quantity.unit or quantity.amount in (100, 360, 365, *self._case.given)
        is_operand = claim in self._operand_of or is_in_formula(self._text, claim)
        return is_operand and is_bare and quantity.scale == 1

    def _answer(self, subject: Subject) -> Proof | None:
        """A proved answer to the question, if the claim's words add nothing to the question's."""
        case, claim = self._case, subject.claim
        equal = next(
            (
                one
                for one in self._results
                if has_value(subject, one, unscaled=self._has_asked_scale(subject, one))
            ),
            None,
        )
        asked = case.periods(subject.company)
        is_timely = not (claim.stated.period and asked) or any(
            same_period(one, other) or same_period(other, one)
            for one in subject.periods
            for other in asked
        )
        own = {filing.sha256 for filing in subject.company.filings}
        if not (equal and is_timely and any(fact.sha256 in own for fact in equal.facts)):
            return None
        return equal if _adds_nothing(subject, case.text, case) else None

    def _has_asked_scale(self, subject: Subject, proof: Proof) -> bool:
        scale = self._case.request.style.scale
        return bool(scale) and proof.has_size(subject.claim.quantity.scaled(scale or 1))

    def _restated(self, subject: Subject) -> Proof | None:
        """The result of an equation, given again under the same name."""
        for other in reversed(self._recent):
            proof = self.proof_of(other)
            if proof and other in self.calculated and has_value(subject, proof, unscaled=True):
                theirs = self.subjects[other]
                words = f"{other.sentence} {other.context.before} {self._case.text}"
                is_timely = not (subject.claim.stated.period and other.stated.period)
                is_timely = is_timely or subject.periods[0] in theirs.periods
                if is_timely and _adds_nothing(subject, words, self._case):
                    self.calculated.add(subject.claim)
                    return proof
        for step, words in reversed(self._steps) if "=" in subject.claim.sentence else ():
            if has_value(subject, step, unscaled=True) and _adds_nothing(
                subject, words, self._case
            ):
                self.calculated.add(subject.claim)
                return step
        return None

    def _operand(self, subject: Subject) -> Proof | Fault:
        quantity = subject.claim.quantity
        earlier = (self.proof_of(claim) for claim in reversed(self._recent))
        for proof in (*earlier, *(step for step, _ in reversed(self._steps)), *self._given_steps):
            if proof and proof.has_size(quantity, unscaled=True):
                return proof
        if proof := find_unnamed(subject, self._said):
            return proof
        if not quantity.unit and quantity.scale == 1 and abs(quantity.amount) < _LARGEST_FACTOR:
            message = (
                f"The calculation uses {subject.claim.text}, which is neither printed nor given."
            )
            return Fault("invented_constant", message)
        return findings.not_found(subject)

    def _terms(self, equation: Equation) -> list[Term]:
        """Empty if an operand is not proved."""
        if any(isinstance(self.outcomes.get(one), Fault) for one in equation.operands):
            return []
        return [Term(one.quantity, self.proof_of(one)) for one in equation.operands]

    def _result(self, subject: Subject, equation: Equation) -> Proof | Fault:
        claim, terms = subject.claim, self._terms(equation)
        results = results_of(equation.expression, terms) if terms else []
        if not results:
            kinds = (
                o.type for one in equation.operands if isinstance(o := self.outcomes[one], Fault)
            )
            return Fault(
                next(kinds, "unsupported"), f"{claim.text} rests on figures that are not proved."
            )
        # The words before an equation name its result, and give it no sign.
        stated = replace(claim.stated, amount=claim.quantity.amount, measure="level")
        bare = replace(subject, claim=replace(claim, stated=stated))
        proof = next((one for one in results if has_value(bare, one, unscaled=True)), None)
        proof = proof or next((one for one in results if is_cut_short(claim.quantity, one)), None)
        if proof is None:
            return findings.contradiction(subject, results[0], "arithmetic")
        if not self._answer(subject) and subject.own.measure and self._case.settings.facts:
            named = prove_figure([subject], unscaled=True)
            if isinstance(named, Fault) and named.contradicts:  # right arithmetic, wrong formula
                return replace(named, type="wrong_line", contradicts=False)
        self.calculated.add(claim)
        return proof

    def _beside(self, subject: Subject, statement: TextStatement) -> Iterator[Movement]:
        """Two levels of the claim's line that the text gives, in its sentence or just before."""
        claim = subject.claim
        nearby = [one for one in list(self._recent)[-8:] if claim.is_change and not one.is_change]
        words = stems_in(claim.stated.line) - NEUTRAL
        levels = [
            (self.subjects[one], proof)
            for one in nearby
            if (proof := self.proof_of(one)) and self.subjects[one].periods
            if one.companies[:1] == claim.companies[:1] or one not in statement.figures
            if words <= stems_in(one.stated.line) and (words or one in nearby[-2:])
        ]
        for later, now in levels:
            for earlier, then in levels:
                is_pair = (
                    stems_in(later.claim.stated.line) - NEUTRAL
                    == stems_in(earlier.claim.stated.line) - NEUTRAL
                    or not earlier.claim.stated.line
                )
                is_before = in_time(earlier.periods[0]) < in_time(later.periods[0])
                is_then = not claim.stated.period or subject.periods[0] == later.periods[0]
                if is_pair and is_before and is_then and now.unit == then.unit:
                    is_own = later.claim in statement.figures and earlier.claim in statement.figures
                    yield Movement(then, now, is_own and len(levels) == 2)

    def _total(self, subject: Subject, statement: TextStatement) -> Proof | None:
        """ "For a total of" gives the sum of the figures before it in its sentence."""
        claim = subject.claim
        before = [one for one in statement.figures if one.span < claim.span]
        parts = [proof for one in before if (proof := self.proof_of(one))]
        if len(parts) < max(2, len(before)) or not _TOTAL.search(
            claim.sentence[: claim.stated.span[0]]
        ):
            return None
        template = " + ".join(f"{{{index}}}" for index in range(len(parts)))
        amount = sum((abs(part.amount) for part in parts), Decimal(0))
        total = Proof.derived(amount, parts[0].unit, template, parts)
        return (
            total if len({part.unit for part in parts}) == 1 and has_value(subject, total) else None
        )

    def _meets_threshold(self, subject: Subject, statement: TextStatement) -> bool:
        """In "14.6%, which is above 10%", the 10% is the question's, and 14.6% must be above it."""
        proofs = [*map(self.proof_of, statement.figures), *self._results[:1]]
        is_given = abs(subject.claim.quantity.amount) in self._case.given
        return is_given and any(proof and bears_out(subject, proof) for proof in proofs)


def _adds_nothing(subject: Subject, words: str, case: Case) -> bool:
    """Whether each word of the claim's line is among `words`, or names a measure that they name."""
    known = stems_in(words) | NEUTRAL
    keys = {mention.measure.key for mention in case.catalogue.mentioned(words)}
    return all(
        (word.measure and word.measure.key in keys) or stems_in(word.text) <= known
        for word in subject.own.words
        if word.standing in ("name", "head")
    )
