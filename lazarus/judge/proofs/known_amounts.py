"""Amounts that are proved already, which a figure may only repeat."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.paraphrase import entails
from lazarus.judge.proofs.periods import same_period
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.readings import name_words
from lazarus.judge.proofs.subject import Subject
from lazarus.question.subject import Group, Line
from lazarus.retrieval.facts.index import NEUTRAL, stems_in

#: How many amounts back a figure may reach. It keeps the time linear in a text's length.
REACH = 120


class KnownAmounts:
    def __init__(self, results: Sequence[Proof], steps: Sequence[Proof]) -> None:
        """`results` are proved answers to the question, and `steps` the figures behind them."""
        self.results, self._steps = results, steps
        #: What the text's own equations come to, each with the claim that gives it its name.
        self._worked: deque[tuple[Proof, Subject]] = deque(maxlen=4 * REACH)
        self._stated: deque[tuple[Proof, Subject]] = deque(maxlen=REACH)

    def add_steps(self, proofs: Iterable[Proof], subject: Subject) -> None:
        self._worked += ((proof, subject) for proof in proofs)

    def add_result(self, proof: Proof, subject: Subject) -> None:
        self._stated.append((proof, subject))

    def operands(self) -> Iterator[Proof]:
        yield from (proof for proof, _ in reversed(self._worked))
        yield from self._steps

    def answer(self, subject: Subject) -> Proof | None:
        """A proved answer, or a step to it, if the claim's words add nothing to the question's."""
        case, claim = subject.case, subject.claim
        if "guidance" in claim.stated.basis:
            return None
        own = {filing.sha256 for filing in subject.company.filings}
        asked, scale = case.periods(subject.company), case.request.style.scale
        # Where several lines are asked for, a printed figure must be proved for its own.
        is_one = not isinstance(case.request.subject, Group)
        results = (proof for proof in self.results if proof.working or is_one)
        for proof in (*results, *(step for step in self._steps if step.working)):
            printed = [fact.cell.period for fact in proof.facts if fact.cell.period]
            # Where several periods are asked for, a printed figure is for its own alone.
            is_answer = proof in self.results[:1] and (len(asked) == 1 or proof.working)
            periods = asked if is_answer and asked else printed
            is_timely = not claim.stated.period or any(
                same_period(one, other) or same_period(other, one)
                for one in subject.periods
                for other in periods
            )
            is_like = not claim.is_change or proof.working or proof.facts[0].cell.measure != "level"
            # A loss that "grew" is a result that fell, so such a change is proved by its own row.
            is_like = is_like and not (claim.is_change and _is_of_losses(proof))
            is_scaled = scale is not None and proof.has_size(claim.quantity.scaled(scale))
            is_own = any(fact.sha256 in own for fact in proof.facts)
            if is_timely and is_like and is_own and has_value(subject, proof, unscaled=is_scaled):
                is_named = adds_nothing(subject, case.text)
                is_named = is_named or (proof in self.results and rewords_question(subject))
                return proof if is_named else None
        return None

    def restated(self, subject: Subject) -> Proof | None:
        """The result of an equation, or of a step in one, given again under the same name."""
        claim = subject.claim
        steps = self._worked if "=" in claim.sentence else ()
        for proof, source in (*reversed(self._stated), *reversed(steps)):
            if has_value(subject, proof, unscaled=True):
                other = source.claim
                is_dated = claim.stated.period and other.stated.period
                words = f"{other.sentence} {other.context.before} {subject.case.text}"
                is_timely = not is_dated or subject.periods[0] in source.periods
                if is_timely and adds_nothing(subject, words):
                    return proof
        return None


def _is_of_losses(proof: Proof) -> bool:
    return len(proof.facts) == 2 and all(fact.cell.amount < 0 for fact in proof.facts)


def rewords_question(subject: Subject) -> bool:
    """Whether the claim names, in other words, the one line that the question asks for."""
    asked, claim = subject.case.request.subject, subject.claim
    said = stems_in(subject.case.text)
    is_other = any(not stems_in(word.text) <= said for word in name_words(subject.own))
    if not (isinstance(asked, Line) and claim.wording) or is_other:
        return False
    return entails(subject, f"Our {asked.text} was {claim.text}.", claim.wording, claim.text)


def adds_nothing(subject: Subject, words: str) -> bool:
    """Whether each word of the claim's line is among `words`, or names a measure that they name."""
    known = stems_in(words) | NEUTRAL
    keys = {mention.measure.key for mention in subject.case.catalogue.mentioned(words)}
    return all(
        word.measure.key in keys or stems_in(word.text) <= known
        if word.measure
        else stems_in(word.text) <= known
        or (word.standing == "attached" and not unexplained(word.text))
        for word in subject.own.words
        if word.standing in ("name", "head", "attached")
    )
