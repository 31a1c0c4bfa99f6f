"""An answer's yes, no or pick, compared with the one that the figures give."""

import re

from lazarus.judge.case import Case
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.context import Context
from lazarus.judge.claims.grammar import AUXILIARIES, any_of
from lazarus.judge.claims.vocabulary import EXTREMES, MOVES, NEGATION, unexplained
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.proofs.pages import cite
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.proofs.references import Reference
from lazarus.retrieval.facts.index import NEUTRAL, stems_in

_YES_OR_NO = re.compile(
    r"(?:^\W*|\banswer is\W*|^[^.]{0,80}, )(?:(?P<yes>yes)|no)(?=\s*(?:[.,;:!—–-]|\*\*|$))", re.I
)
#: A question less its opening verb reads, to the entailment model, as the statement.
_ASKING = re.compile(rf"(?i)\b{any_of(AUXILIARIES)} ([^?]+)")
_LEAST_CHANCE, _LONGEST_PREMISE = 0.8, 600


def said_yes(text: str) -> bool | None:
    """True or False where the text answers with a yes or a no in so many words."""
    found = _YES_OR_NO.search(text)
    return bool(found["yes"]) if found else None


def restates_conclusion(
    clause: Clause, context: Context, reference: Reference | None, case: Case
) -> Proof | Fault | None:
    """For a clause that answers in the question's own words; None for any other."""
    conclusion = reference and reference.conclusion
    if not (reference and conclusion) or clause.role:
        return None
    picked = (conclusion.winner or "", *conclusion.losers)
    if unexplained(
        clause.text, case.request.focus, *context.names, *picked, "most more higher highest"
    ):
        return None
    if conclusion.winner:
        agrees = _picks(clause, context, conclusion.winner, conclusion.losers, case)
    else:
        said = supposes(clause.text, case)
        agrees = None if said is None or conclusion.yes is None else said == conclusion.yes
    if agrees is None or (not agrees and conclusion.by_convention):
        return None
    if not agrees:
        return disagreement(clause.text, reference, case)
    first = (*reference.results, *reference.steps)[0]
    return Proof(first.amount, first.unit, facts_of(reference.steps), first.working or "compared")


def supposes(words: str, case: Case) -> bool | None:
    """Whether words say what the question supposes, or deny it. None if they do not speak of it."""
    asked = unexplained(case.request.focus, *(n for c in case.companies for n in case.names_of(c)))
    way, move = case.request.comparison.supposes, MOVES.search(words)
    if len(asked & stems_in(words)) * 2 < len(asked) or (way in ("up", "down") and not move):
        return None
    if move and way not in ("up", "down"):
        return None
    is_opposed = bool(move) and bool(move and move["up"]) != (way == "up")
    is_denied = bool(NEGATION.search(words))
    return None if is_opposed and is_denied else not (is_opposed or is_denied)


def inferred(text: str, case: Case) -> bool | None:
    """Whether what follows its yes or no entails what the question supposes, or rules it out."""
    answer, asked = _YES_OR_NO.search(text), _ASKING.search(case.request.focus)
    if not (answer and asked):
        return None
    found = case.infer(text[answer.end() :].lstrip(" .,;:!—–-*")[:_LONGEST_PREMISE], f"{asked[1]}.")
    if max(found) < _LEAST_CHANCE:
        return None
    return found.entailment > found.contradiction


def disagreement(words: str, reference: Reference, case: Case) -> Fault:
    shown = reference.text.partition("\n")[0]
    message = f"The text says {excerpt(words)}, but the figures give: {shown}"
    return Fault("sign", message, True, citations=cite(facts_of(reference.steps), case.corpus))


def _picks(
    clause: Clause, context: Context, winner: str, losers: tuple[str, ...], case: Case
) -> bool | None:
    """Whether the first of the candidates that it names is the winner."""
    extreme, order = EXTREMES.search(clause.text), case.request.comparison.order
    is_other_end = (
        extreme and order in ("higher", "lower") and bool(extreme["highest"]) != (order == "higher")
    )
    if NEGATION.search(clause.text) or is_other_end:
        return None
    names = {
        name: stems_in(" ".join((name, *context.spellings.get(name, ()))))
        for name in (winner, *losers)
    }
    shared = frozenset.intersection(*names.values()) if losers else frozenset()
    for word in clause.text.split():
        named = [name for name, own in names.items() if stems_in(word) & own - shared - NEUTRAL]
        if len(named) == 1:
            return named[0] == winner
    return None
