"""The figures of a text, proved in order, so that each may rest on those before it."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lazarus import deadline
from lazarus.corpus.sentences import read_figures
from lazarus.judge.case import Case
from lazarus.judge.claims.equations import Equation, find_equations, is_in_formula
from lazarus.judge.claims.statements import FigureClaim, TextStatement
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.arithmetic import Term, is_cut_short, results_of, steps_of
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.binding.binder import Binding
from lazarus.judge.proofs.binding.candidates import Candidate
from lazarus.judge.proofs.by_value import find_coupon, find_in_passages, find_unnamed
from lazarus.judge.proofs.calculations import is_conventional
from lazarus.judge.proofs.doubts import is_back_in_the_present, is_out_of_scale, may_be_misread
from lazarus.judge.proofs.figures import bears_out, prove_figure
from lazarus.judge.proofs.known_amounts import REACH, KnownAmounts
from lazarus.judge.proofs.lookalikes import fault_of_lookalike, is_lookalike
from lazarus.judge.proofs.neighbours import Proved, movements_beside, parts_beside, total_beside
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.readings import nouns
from lazarus.judge.proofs.subject import Subject, subjects_of
from lazarus.judge.proofs.sums import prove_by_working
from lazarus.retrieval.facts.index import stems_in

_NEARBY = 8
_LARGEST_FACTOR = 100
#: None stands for a number that the question or a convention gives.
FigureOutcome = Proof | Fault | None


class FigureLedger:
    def __init__(
        self, text: str, statements: Sequence[TextStatement], case: Case, known: KnownAmounts
    ) -> None:
        self._text, self._case, self._known = text, case, known
        self._said = frozenset().union(*map(stems_in, f"{case.text}\n{text}".splitlines()))
        equations = find_equations(text, [one for each in statements for one in each.figures])
        self._operand_of = {one: equation for equation in equations for one in equation.operands}
        self._result_of = {equation.result: equation for equation in equations if equation.result}
        self._used = {abs(one.quantity.number) for one in self._operand_of}
        self._recent: deque[Proved] = deque(maxlen=REACH)
        self._line = ""
        self.subjects: dict[FigureClaim, Subject] = {}
        self.outcomes: dict[FigureClaim, FigureOutcome] = {}
        #: The second reading of each figure that its line did not prove.
        self.bindings: dict[FigureClaim, Binding] = {}
        #: The row that it found, where it proved the figure.
        self.rebound: dict[FigureClaim, Candidate] = {}
        #: The figures that an equation gives, and those that repeat one.
        self.calculated: set[FigureClaim] = set()

    def prove(self, statement: TextStatement) -> None:
        """Levels come first, since a change is worked out from the levels beside it."""
        first = next((one for one in statement.figures if one.stated.line), None)

        def is_late(claim: FigureClaim) -> bool:
            return claim.is_change and not self.is_in_equation([claim])

        for claim in sorted(statement.figures, key=is_late):
            deadline.check()
            inherited = first.stated.line if first and first.span < claim.span else self._line
            outcome = self.outcomes[claim] = self._prove(claim, inherited)
            if isinstance(outcome, Proof):
                self._recent.append((self.subjects[claim], outcome))
            equation = self._operand_of.get(claim)
            if equation and claim is equation.operands[-1] and (terms := self._terms(equation)):
                named = next(filter(None, map(self.subjects.get, equation.operands)), None)
                if named:
                    self._known.add_steps(steps_of(equation.expression, terms), named)
        self._line = first.stated.line if first else ""
        if self._case.settings.recompute:
            self._work_out(statement.figures)

    def settle(self) -> None:
        """A result may be stated ahead of its working, so what failed is looked for again.

        Then each contradiction is weighed against the rest of its sentence.
        """
        for claim, outcome in self.outcomes.items():
            subject = self.subjects.get(claim)
            if subject and isinstance(outcome, Fault) and claim not in self._result_of:
                self.outcomes[claim] = self._restated(subject) or self._copied(outcome) or outcome
        found = sorted(self.outcomes.items(), key=lambda pair: pair[0].span)
        for at, (claim, outcome) in enumerate(found):
            if isinstance(outcome, Fault) and claim not in self._result_of:
                around = dict(found[max(0, at - _NEARBY) : at + _NEARBY])
                self.outcomes[claim] = self._weighed(claim, outcome, around)

    def is_meant(self, claim: FigureClaim, right: Proof) -> bool:
        """Whether the second reading of an unproved figure takes its words to mean that one."""
        return claim in self.bindings and self.bindings[claim].means(right)

    def _weighed(
        self, claim: FigureClaim, fault: Fault, around: Mapping[FigureClaim, FigureOutcome]
    ) -> Fault:
        """The second reading may find a contradiction, confirm one, or put one in doubt."""
        binding, subject = self.bindings.get(claim), self.subjects.get(claim)
        failed = (one for one in around if one is not claim and not self.proof_of(one))
        beside = [self.bindings[one] for one in failed if one in self.bindings]
        is_swapped = bool(binding and binding.is_swapped(beside))
        found: Fault | None = fault
        if binding and not fault.contradicts:
            found = binding.contradiction(is_swapped=is_swapped)
        if not (subject and found and found.contradicts) or claim in self.calculated:
            return fault
        right = found.expected and Proof(found.expected.amount, found.expected.unit, ())
        is_confirmed = right and found.type != "period" and self.is_meant(claim, right)
        is_misnamed = found.type in ("wrong_line", "scale") and not (is_swapped or claim.is_change)
        if is_misnamed and binding and right and binding.is_plausible(right):
            # Two rows answer to its words, which no passage that entails it can settle.
            return replace(findings.not_found(subject), type="wrong_line")
        is_doubted = (
            is_out_of_scale(claim, found)
            or is_back_in_the_present(subject, found)
            or (not (is_confirmed or is_swapped) and may_be_misread(claim, found, around))
        )
        if not is_doubted:
            return found
        return findings.not_found(subject) if fault.contradicts else fault

    def _work_out(self, figures: Sequence[FigureClaim]) -> None:
        """The first or last figure of a sentence may have the others as its working.

        A first one that is contradicted is not what it is said to be, however it is worked out.
        """
        for claim in (*figures[:1], *figures[1:][-1:]):
            fault, subject = self.outcomes[claim], self.subjects.get(claim)
            is_open = isinstance(fault, Fault) and not (fault.contradicts and claim is figures[0])
            if not (subject and is_open):
                continue
            proofs = {one: proof for one in figures if (proof := self.proof_of(one))}
            if outcome := prove_by_working(subject, figures, proofs):
                self.outcomes[claim] = outcome
                self.calculated.add(claim)

    def proof_of(self, claim: FigureClaim) -> Proof | None:
        outcome = self.outcomes.get(claim)
        return outcome if isinstance(outcome, Proof) else None

    def is_in_equation(self, claims: Sequence[FigureClaim]) -> bool:
        return any(claim in self._operand_of or claim in self._result_of for claim in claims)

    def _prove(self, claim: FigureClaim, inherited: str) -> FigureOutcome:
        if self._is_constant(claim):
            return None
        subjects, settings = list(subjects_of(claim, self._case, inherited)), self._case.settings
        if not subjects:
            return Fault("entity", f"No filing is of the company that {claim.text} is claimed for.")
        subject = self.subjects[claim] = subjects[0]
        if claim in self._result_of and settings.recompute:
            return self._result(subject, self._result_of[claim])
        if not settings.facts:
            found = self._known.answer(subject) or find_in_passages(claim.quantity, self._case)
            return found or self._restated(subject) or findings.not_found(subject)
        if claim in self._operand_of:
            return self._misnamed(subject) or self._operand(subject)
        return None if self._is_threshold(subject) else self._stated(subjects)

    def _stated(self, subjects: Sequence[Subject]) -> Proof | Fault:
        subject, claim = subjects[0], subjects[0].claim
        known = self._known.answer(subject) or self._restated(subject) or find_coupon(subject)
        # A known amount does not say whether it is in percent or in points.
        if known and not (claim.is_change and claim.stated.unit == "percent"):
            return known
        is_of_a_rate = any(one.measure and one.measure.unit == "percent" for one in subject.lines)
        known = None if is_of_a_rate and claim.stated.measure == "growth" else known
        if claim.stated.undated.unclear and not claim.stated.comparative:
            return findings.not_found(subject)  # only a passage can prove a time that was not read
        nearby = list(self._recent)[-_NEARBY:]
        beside, parts = list(movements_beside(subject, nearby)), parts_beside(subject, nearby)
        is_used = abs(claim.quantity.number) in self._used
        total = total_beside(subject, nearby)
        if total and has_value(subject, total):
            return total
        outcome = prove_figure(subjects, beside, parts, unscaled=is_used)
        if total and isinstance(outcome, Fault):  # its line is no more than the last part's
            is_whole = len(read_figures(claim.sentence)) == len(total.facts) + 1
            is_far = abs(total.amount - claim.quantity.amount) > claim.quantity.precision
            wrong = findings.contradiction(subject, total)
            return known or (wrong if is_whole and is_far else findings.not_found(subject))
        if isinstance(outcome, Proof):
            fact = outcome.facts[0]
            is_other = not outcome.working and is_lookalike(subject, fact)
            return fault_of_lookalike(subject, fact) if is_other else outcome
        binding = self.bindings[claim] = Binding(subject, nearby)
        if outcome.contradicts and outcome.type == "scale":
            return outcome
        return known or self._rebound(binding, outcome)

    def _rebound(self, binding: Binding, fault: Fault) -> Proof | Fault:
        claim = binding.subject.claim
        is_seen = fault.type == "sign" or not fault.contradicts or binding.subject.is_as_reported
        if fault.expected and is_seen:
            return fault  # the rules have found its value, and seen what is wrong with it
        found = binding.proved(is_contradicted=fault.contradicts)
        if not found:
            return fault
        self.rebound[claim] = found
        return found.proof

    def _is_constant(self, claim: FigureClaim) -> bool:
        quantity, given = claim.quantity, self._case.given
        is_known = is_conventional(quantity.amount) or abs(quantity.amount) in given
        is_bare = quantity.scale == 1 and (
            not quantity.unit or quantity.amount in (100, 365, *given)
        )
        if claim in self._result_of or not (is_known and is_bare):
            return False
        is_count = not claim.stated.unit and bool(self._operand_of) and "=" in claim.sentence
        return is_count or claim in self._operand_of or is_in_formula(self._text, claim)

    def _is_threshold(self, subject: Subject) -> bool:
        """In "14.6%, which is above 10%", the 10% is the question's, and 14.6% must be above it."""
        claim, amount = subject.claim, abs(subject.claim.quantity.amount)
        if amount == self._case.request.comparison.tolerance:
            return True
        if not (claim.stated.bound and amount in self._case.given):
            return False
        beside = [proof for one, proof in self._recent if one.claim.context is claim.context]
        return any(bears_out(subject, proof) for proof in (*beside, *self._known.results[:1]))

    def _restated(self, subject: Subject) -> Proof | None:
        if proof := self._known.restated(subject):
            self.calculated.add(subject.claim)
        return proof

    def _copied(self, fault: Fault) -> Proof | None:
        """Digits copied from a page without its scale, which the text also gives in full."""
        if fault.type != "scale" or fault.contradicts or not fault.expected:
            return None
        size = abs(fault.expected.amount)
        return next((proof for _, proof in self._recent if abs(proof.amount) == size), None)

    def _misnamed(self, subject: Subject) -> Fault | None:
        """An operand is found by its value, but one that has its name beside it must be that."""
        claim = subject.claim
        phrase = stems_in(claim.own_words)
        if "=" in claim.sentence or not (
            nouns(subject.own) and stems_in(claim.stated.line) <= phrase
        ):
            return None
        named = prove_figure([subject], unscaled=True)
        return named if isinstance(named, Fault) and named.contradicts else None

    def _operand(self, subject: Subject) -> Proof | Fault:
        quantity, text = subject.claim.quantity, subject.claim.text
        for proof in (*(proof for _, proof in reversed(self._recent)), *self._known.operands()):
            if proof.has_size(quantity, unscaled=True) or is_cut_short(quantity, proof):
                return proof
        if found := find_unnamed(subject, self._said):
            return found
        if not quantity.unit and abs(quantity.amount) < _LARGEST_FACTOR:
            message = f"The calculation uses {text}, which is neither printed nor given."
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
            return Fault("unsupported", f"{claim.text} rests on figures that are not proved.")
        # The words before an equation name its result, and give it no sign.
        stated = replace(claim.stated, amount=claim.quantity.amount, measure="level")
        bare = replace(subject, claim=replace(claim, stated=stated))
        equal = (one for one in results if has_value(bare, one, unscaled=True))
        cut = (one for one in results if is_cut_short(claim.quantity, one))
        proof = next(equal, None) or next(cut, None)
        if proof is None:
            return findings.contradiction(subject, results[0], "arithmetic")
        if subject.own.measure and self._case.settings.facts and not self._known.answer(subject):
            named = prove_figure([subject], unscaled=True)
            is_rounded = (
                isinstance(named, Fault)
                and named.expected
                and abs(named.expected.amount) == abs(results[0].amount)
            )
            if isinstance(named, Fault) and named.contradicts and not is_rounded:
                return replace(named, type="wrong_line", contradicts=False)  # the wrong formula
        self.calculated.add(claim)
        self._known.add_result(proof, subject)
        return proof
