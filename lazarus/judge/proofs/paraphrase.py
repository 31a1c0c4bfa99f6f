"""Whether a claim's words name a row that does not print them all, as the entailment model reads.

The model is shown one figure on both sides, so it judges only the words. Values, periods and
rivals are compared by rule.
"""

from lazarus.judge.claims.voice import company_pattern, in_voice_of
from lazarus.judge.proofs.entailment.terms import spelt_out
from lazarus.judge.proofs.readings import nouns
from lazarus.judge.proofs.subject import Subject
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import column_stems, stems_in
from lazarus.retrieval.facts.ranker import RankedFact

_LEAST_ENTAILMENT = 0.9
_LONGEST_SENTENCE = 700


def paraphrases(subject: Subject, line: Line, ranked: RankedFact) -> bool:
    """ "Acme handled $5 million of invoices" names "Invoice volume". A name is never let slip."""
    missing, features = ranked.match.missing, ranked.match.features
    is_far = line.measure and not features.get("coverage")
    claim, fact = subject.claim, ranked.fact
    is_own = all(stems_in(term.text) <= stems_in(claim.stated.line) for term in missing)
    is_name = any(term.standing == "name" for term in missing)
    if is_far or is_name or subject.company is not claim.companies[0]:
        return False
    if not is_own and nouns(subject.own):
        return False  # another reading of it will do without the words that it inherits
    is_told = ranked.row.in_sentence and len(fact.table.lead) < _LONGEST_SENTENCE
    words = claim.stated.line if is_own and nouns(subject.own) else line.text
    wording = claim.wording if is_own and claim.wording else f"{words} was {{}}."
    if is_told and claim.is_change and fact.cell.measure in ("change", "growth"):
        wording = f"{words} changed by {{}}."
    figure = fact.cell.printed if is_told else claim.text
    premise = f"{', '.join(fact.cell.parents[-1:])}: {fact.table.lead}".lstrip(": ")
    return entails(subject, premise if is_told else _as_sentence(ranked, figure), wording, figure)


def entails(subject: Subject, premise: str, wording: str, figure: str) -> bool:
    """Whether `wording`, with the figure in the place of its "{}", follows from the premise."""
    company = company_pattern(subject.filings, subject.claim.context.names)
    hypothesis = in_voice_of(premise, spelt_out(wording.replace("{}", figure), premise), company)
    return subject.case.infer(premise, hypothesis).entailment >= _LEAST_ENTAILMENT


def _as_sentence(ranked: RankedFact, figure: str) -> str:
    cell, table = ranked.fact.cell, ranked.fact.table
    column = [word for word in cell.heading.split() if stems_in(word) & column_stems(cell.heading)]
    title = "" if table.statement or table.title.isupper() else table.title
    above = ", ".join(filter(None, (title, *cell.parents[-2:])))
    name = " ".join(filter(None, (*column, cell.subject, cell.label)))
    return f"{above}: Our {name} was {figure}.".lstrip(": ")
