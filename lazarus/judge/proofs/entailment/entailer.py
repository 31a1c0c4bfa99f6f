"""Proves a clause by its nearest passages. A model proposes, and the particulars must agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from lazarus import deadline
from lazarus.errors import ModelError
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import HEDGES, is_negated, words_of
from lazarus.judge.claims.voice import company_pattern
from lazarus.judge.proofs.entailment.pairings import ClauseSearch, Pairing
from lazarus.judge.proofs.entailment.reporting import only_reports
from lazarus.models.entailment import EntailmentModel, Inference
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing

_WINDOWS_INFERRED, _WINDOWS_READ = 3, 2
LEAST_ENTAILMENT = 0.8
#: A right statement called wrong does more harm than a wrong one left unproved.
_COVERAGE_TO_CONTRADICT, LEAST_CONTRADICTION = 0.85, 0.99
#: In characters. The model would not read to the end of a longer one.
_LONGEST_CLAUSE = 800
#: A passage further off than this would only mislead the reader of a finding.
_COVERAGE_TO_SHOW = 0.55
_LONGEST_QUOTE = 300
_NO_MODEL = "Only statements that repeat a filing's own words could be supported."


class PassageReader(Protocol):
    """A language model, or anything else that can stand in for the entailment model."""

    def entails(self, passage: str, clause: str) -> bool:
        """Whether all that the clause says follows from the passage. False where unsure."""


@dataclass(frozen=True, slots=True)
class Entailment:
    status: Literal["entailed", "contradicted", "unsupported"]
    #: The passage that decided it, or else the nearest one.
    citation: Citation | None = None
    reason: str = ""
    by: Literal["figures", "quotation", "model", "reader", ""] = ""
    #: For the reply, where the model was needed and could not run.
    note: str = ""


@dataclass(frozen=True)
class Entailer:
    model: EntailmentModel | None
    reader: PassageReader | None = None

    def with_reader(self, reader: PassageReader | None) -> "Entailer":
        return replace(self, reader=reader)

    def prove(
        self,
        clause: Clause,
        filings: Sequence[Filing],
        corpus: CorpusView,
        *,
        names: Sequence[str] = (),
        cited: Sequence[Citation] = (),
        proved: Sequence[Citation] | None = None,
    ) -> Entailment:
        """Whether one company's filings, given best first, bear a clause out.

        `names` are the text's own names for the company. Pages in `cited` are tried first.
        `proved` cites the facts that proved the clause's figures, and leaves only its words to
        check. Without it, one passage of prose must print each figure and entail the whole.
        """
        deadline.check()
        company = company_pattern(filings, names)
        if proved is not None and only_reports(clause, proved, company, corpus):
            return Entailment("entailed", next(iter(proved), None), by="figures")
        if len(clause.text) > _LONGEST_CLAUSE:
            return Entailment("unsupported", reason="A sentence is too long to check. Split it.")
        search = ClauseSearch(clause, company, proved is not None, corpus)
        pairings = search.pairings(filings, (*cited, *(proved or ())))
        allowed = [pairing for pairing in pairings if not pairing.objection]
        if quoted := next((pairing for pairing in allowed if pairing.is_quoted), None):
            return Entailment("entailed", quoted.window.citation, by="quotation")
        reader = None if search.has_figures else self.reader
        denied: set[Pairing] = set()
        try:
            found, note = self._by_model(clause, allowed, pairings[:1], denied), ""
        except ModelError as error:
            found, note = None, "" if reader else f"{error} {_NO_MODEL}"
        if reader and not found:
            found = _by_reader(reader, [pairing for pairing in allowed if pairing not in denied])
        return replace(found or _unsupported(clause, pairings), note=note)

    def _by_model(
        self,
        clause: Clause,
        allowed: Sequence[Pairing],
        nearest: Sequence[Pairing],
        denied: set[Pairing],
    ) -> Entailment | None:
        """Passages are tried one at a time, since the first is most often enough.

        Those that the model is sure say otherwise are added to `denied`.
        """
        miscounted = [pairing for pairing in nearest if pairing.is_miscounted]
        for pairing in (*allowed[:_WINDOWS_INFERRED], *miscounted):
            if self.model is None:
                raise ModelError("No entailment model is set.")
            citation = pairing.window.citation
            for hypothesis in pairing.hypotheses:
                inference = self.model.infer([(pairing.window.premise, hypothesis)])[0]
                if inference.entailment >= LEAST_ENTAILMENT and not pairing.objection:
                    return Entailment("entailed", citation, by="model")
                if pairing in nearest and _is_denied(pairing, inference):
                    reason = f'"{clause.text}" The filing says otherwise, {_quoted(citation)}'
                    return Entailment("contradicted", citation, reason, by="model")
                if inference.contradiction >= LEAST_CONTRADICTION:
                    denied.add(pairing)
                    break
        return None


def _by_reader(reader: PassageReader, allowed: Sequence[Pairing]) -> Entailment | None:
    for pairing in allowed[:_WINDOWS_READ]:
        if reader.entails(pairing.window.premise, pairing.hypotheses[0]):
            return Entailment("entailed", pairing.window.citation, by="reader")
    return None


def _is_denied(pairing: Pairing, inference: Inference) -> bool:
    """Whether the sentence says the same thing as a fact, but for a "not" or a number."""
    window = pairing.window
    return (
        inference.contradiction >= LEAST_CONTRADICTION
        and (window.coverage >= _COVERAGE_TO_CONTRADICT or pairing.is_miscounted)
        and len(window.sentences) == 1
        and window.text.endswith(".")
        and not window.text.isupper()
        and HEDGES.isdisjoint(words_of(f"{window.text} {pairing.hypotheses[0]}"))
        and (pairing.is_miscounted or is_negated(pairing.hypotheses[0]) != is_negated(window.text))
    )


def _unsupported(clause: Clause, pairings: Sequence[Pairing]) -> Entailment:
    reason = f'No passage was found that says "{clause.text}"'
    if not pairings or pairings[0].window.coverage < _COVERAGE_TO_SHOW:
        return Entailment("unsupported", reason=reason)
    citation, objection = pairings[0].window.citation, pairings[0].objection
    nearest = f"The nearest {objection}. It is" if objection else "The nearest is"
    return Entailment("unsupported", citation, f"{reason} {nearest} {_quoted(citation)}")


def _quoted(citation: Citation) -> str:
    cut = "…" if len(citation.quote) > _LONGEST_QUOTE else ""
    return (
        f'on page {citation.page} of {citation.document}: "{citation.quote[:_LONGEST_QUOTE]}{cut}"'
    )
