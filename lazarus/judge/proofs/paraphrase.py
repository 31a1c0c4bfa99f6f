"""Whether a claim's words name a row that does not print them all, as the entailment model reads.

The model is shown one figure on both sides, so it judges only the words. Values, periods and
rivals are compared by rule.
"""

from collections.abc import Sequence

from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import PREPOSITIONS, is_negated
from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.claims.voice import company_pattern, in_voice_of
from lazarus.judge.proofs.entailment.terms import spelt_out
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import FactRow, column_stems, stems_in
from lazarus.values.facts import Fact

_LEAST_ENTAILMENT = 0.9
_LONGEST_SENTENCE = 700


def paraphrases(subject: Subject, words: str, fact: Fact, row: FactRow) -> bool:
    """ "Acme handled $5 million of invoices" names "Invoice volume".

    The claim is tried as it is worded, and then as a plain statement about `words`.
    """
    claim, cell = subject.claim, fact.cell
    is_told = row.in_sentence and len(fact.table.lead) < _LONGEST_SENTENCE
    is_moved = is_told and claim.is_change and cell.measure in ("change", "growth")
    plain = f"{words or claim.stated.line} {'changed by' if is_moved else 'was'} {{}}."
    figure = cell.printed if is_told else claim.text
    told = f"{', '.join(cell.parents[-1:])}: {fact.table.lead}".lstrip(": ")
    premise = told if is_told else _as_sentence(fact, figure)
    return any(entails(subject, premise, one, figure) for one in (claim.wording, plain) if one)


def restates_rows(clause: Clause, proved: Sequence[Proved]) -> bool:
    """Whether a clause adds to its rows only a verb that they imply: "Acme carried debt of $5"."""
    if clause.role or is_negated(clause.text) or not proved:
        return False
    subject, proof = proved[0]
    claim, lines = subject.claim, (one.claim.stated.line for one, _ in proved)
    if proof.working or not claim.wording:
        return False
    row = _as_sentence(proof.facts[0], claim.text)
    added = unexplained(clause.text, row, *claim.context.names, *lines, *PREPOSITIONS)
    return added <= unexplained(claim.wording) and entails(subject, row, claim.wording, claim.text)


def entails(subject: Subject, premise: str, wording: str, figure: str) -> bool:
    """Whether `wording`, with the figure in the place of its "{}", follows from the premise."""
    company = company_pattern(subject.filings, subject.claim.context.names)
    hypothesis = in_voice_of(premise, spelt_out(wording.replace("{}", figure), premise), company)
    return subject.case.infer(premise, hypothesis).entailment >= _LEAST_ENTAILMENT


def _as_sentence(fact: Fact, figure: str) -> str:
    cell, table = fact.cell, fact.table
    column = [word for word in cell.heading.split() if stems_in(word) & column_stems(cell.heading)]
    title = "" if table.statement or table.title.isupper() else table.title
    above = ", ".join(filter(None, (title, *cell.parents[-2:])))
    name = " ".join(filter(None, (*column, cell.subject, cell.label)))
    return f"{above}: Our {name} was {figure}.".lstrip(": ")
