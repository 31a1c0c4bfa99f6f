"""Proves a clause by its nearest passages. A model proposes, and the particulars must agree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple, Protocol

from lazarus import deadline
from lazarus.errors import ModelError
from lazarus.finance.periods import find_periods
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import find_verb, without_figures
from lazarus.judge.claims.voice import company_pattern, in_first_person, in_voice_of
from lazarus.judge.proofs.entailment import particulars
from lazarus.judge.proofs.entailment.quotation import is_quotation
from lazarus.judge.proofs.entailment.reporting import only_reports
from lazarus.judge.proofs.entailment.windows import Window, nearest_windows
from lazarus.models.entailment import EntailmentModel, Inference
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing

_WINDOWS_SEEN, _WINDOWS_INFERRED, _WINDOWS_READ = 12, 4, 2
_LEAST_COVERAGE, _LEAST_ENTAILMENT = 0.45, 0.8
#: A right statement called wrong does more harm than a wrong one left unproved.
_COVERAGE_TO_CONTRADICT, _LEAST_CONTRADICTION = 0.85, 0.99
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


class _Trial(NamedTuple):
    window: Window
    #: The clause in the window's voice.
    hypothesis: str
    #: Why the window cannot prove the clause, whatever a model says; "" if it may.
    objection: str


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
        text = clause.text if proved is None else without_figures(clause.text)
        words, context = (_search_words(part, company) for part in (text, clause.context))
        scope = _same_period(filings, cited) if clause.role else filings
        windows = nearest_windows(words, context, scope, corpus, (*cited, *(proved or ())))
        has_figures = clause.kind == "figures" and proved is None
        near = (w for w in windows if w.coverage >= _LEAST_COVERAGE)
        near = (w for w in near if not has_figures or all(s.is_prose for s in w.sentences))
        trials = [_trial(clause, text, w, company) for w in islice(near, _WINDOWS_SEEN)]
        return self._decide(clause, trials, company, None if has_figures else self.reader)

    def _decide(
        self,
        clause: Clause,
        trials: list[_Trial],
        company: re.Pattern[str],
        reader: PassageReader | None,
    ) -> Entailment:
        allowed = [trial for trial in trials if not trial.objection]
        for window, hypothesis, _ in allowed:
            quoted = in_first_person(hypothesis, company)
            if is_quotation(quoted, in_first_person(window.text, company)):
                return Entailment("entailed", window.citation, by="quotation")
        inferred, note = [], ""
        try:
            for trial, inference in self._inferences(allowed[:_WINDOWS_INFERRED]):
                if inference.entailment >= _LEAST_ENTAILMENT:
                    return Entailment("entailed", trial.window.citation, by="model")
                inferred.append((trial, inference))
        except ModelError as error:
            note = str(error) if reader else f"{error} {_NO_MODEL}"
        if inferred and inferred[0][0] is trials[0] and _is_denied(*inferred[0]):
            citation = trials[0].window.citation
            reason = f'"{clause.text}" The filing says otherwise, {_quoted(citation)}'
            return Entailment("contradicted", citation, reason, by="model")
        for window, hypothesis, _ in allowed[:_WINDOWS_READ]:
            if reader and reader.entails(window.premise, hypothesis):
                return Entailment("entailed", window.citation, by="reader", note=note)
        return replace(_unsupported(clause, trials), note=note)

    def _inferences(self, trials: list[_Trial]) -> Iterator[tuple[_Trial, Inference]]:
        """One at a time, since the first is most often enough."""
        for trial in trials:
            if self.model is None:
                raise ModelError("No entailment model is set.")
            yield trial, self.model.infer([(trial.window.premise, trial.hypothesis)])[0]


def _search_words(text: str, company: re.Pattern[str]) -> set[str]:
    """A filing seldom repeats its own name or year."""
    text = company.sub(" ", text)
    years = [period for period in find_periods(text) if not period.month]
    return set(stems(particulars.spelt_out(particulars.without_periods(text, years))))


def _same_period(filings: Sequence[Filing], cited: Sequence[Citation]) -> list[Filing]:
    """Last year's reason for a change is no proof of this year's."""
    named = {citation.sha256 for citation in cited}
    leading = [*filings[:1], *(filing for filing in filings if filing.sha256 in named)]
    periods = {(filing.fiscal_year, filing.fiscal_quarter or 4) for filing in leading}
    return [f for f in filings if (f.fiscal_year, f.fiscal_quarter or 4) in periods]


def _trial(clause: Clause, text: str, window: Window, company: re.Pattern[str]) -> _Trial:
    passage = window.premise
    implied = particulars.implied_periods(text, passage, window.filing)
    text = particulars.spelt_out(particulars.without_periods(text, implied), passage)
    hypothesis = in_voice_of(passage, text, company)
    if find_verb(text) is None and clause.context.endswith("?"):
        hypothesis = f"{in_voice_of(passage, clause.context, company)} {hypothesis}"
    objection = ""
    if missing := particulars.missing_particular(company.sub("it", text), passage):
        objection = f'does not have "{missing}"'
    elif particulars.drops_a_hedge(text, passage):
        objection = "says only that it may be so"
    elif particulars.plays_another_role(clause, passage):
        objection = (
            f"does not give that as {'an' if clause.role == 'offset' else 'a'} {clause.role}"
        )
    return _Trial(window, hypothesis, objection)


def _is_denied(trial: _Trial, inference: Inference) -> bool:
    """Whether the nearest sentence says the same thing, but for a "not" in one of the two."""
    window = trial.window
    return (
        inference.contradiction >= _LEAST_CONTRADICTION
        and window.coverage >= _COVERAGE_TO_CONTRADICT
        and len(window.sentences) == 1
        and particulars.is_negated(trial.hypothesis) != particulars.is_negated(window.text)
    )


def _unsupported(clause: Clause, trials: list[_Trial]) -> Entailment:
    reason = f'No passage was found that says "{clause.text}"'
    if not trials:
        return Entailment("unsupported", reason=reason)
    window, _, objection = trials[0]
    nearest = f"The nearest {objection}," if objection else "The nearest is"
    return Entailment(
        "unsupported", window.citation, f"{reason} {nearest} {_quoted(window.citation)}"
    )


def _quoted(citation: Citation) -> str:
    cut = "…" if len(citation.quote) > _LONGEST_QUOTE else ""
    return (
        f'on page {citation.page} of {citation.document}: "{citation.quote[:_LONGEST_QUOTE]}{cut}"'
    )
