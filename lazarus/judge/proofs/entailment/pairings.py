"""A clause set beside each of the passages that might prove it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from lazarus.finance.periods import find_periods
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import (
    any_of,
    find_verb,
    is_negated,
    listed,
    subject_of,
    without_figures,
)
from lazarus.judge.claims.vocabulary import without_any_period
from lazarus.judge.claims.voice import in_first_person, in_voice_of
from lazarus.judge.proofs.entailment.objections import ClauseAndWindow
from lazarus.judge.proofs.entailment.particulars import (
    NUMBER_WORDS,
    implied_periods,
    missing_particular,
    names_in,
    particular_terms,
    with_plain_start,
)
from lazarus.judge.proofs.entailment.quotation import is_quotation
from lazarus.judge.proofs.entailment.terms import spelt_out, terms_of
from lazarus.judge.proofs.entailment.windows import Window, nearest_windows, sentence_index
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing

_INTENSIFIER = re.compile(rf"\b{any_of(listed('words', 'intensifiers'))} (?!all|doubt|deficienc)")
_DIMINISHER = re.compile(rf"\b{any_of(listed('words', 'diminishers'))}\b")
_NUMBERS = terms_of(" ".join(NUMBER_WORDS))
_WINDOWS_SEEN, _RIVALS_SEEN = 12, 3
_LEAST_COVERAGE = 0.45


@dataclass(frozen=True, slots=True)
class Pairing:
    window: Window
    #: The clause in the window's voice, and then perhaps another wording of it.
    hypotheses: tuple[str, ...]
    #: Why the window cannot prove the clause, whatever a model says; "" if it may.
    objection: str
    is_quoted: bool

    @property
    def is_miscounted(self) -> bool:
        """Whether the window has nearly all of the clause, with another number in words."""
        said, printed = (terms_of(text) for text in (self.hypotheses[0], self.window.text))
        is_near = len(said - printed - _NUMBERS) * 5 <= len(said)
        return bool(_NUMBERS & said - printed and _NUMBERS & printed - said) and is_near


@dataclass(frozen=True)
class ClauseSearch:
    """The search for one clause's proof."""

    clause: Clause
    #: Matches the company's names.
    company: re.Pattern[str]
    #: Whether its figures are proved already, which leaves only its words.
    only_words: bool
    corpus: CorpusView

    def pairings(self, filings: Sequence[Filing], cited: Sequence[Citation]) -> list[Pairing]:
        """The nearest windows, best first."""
        clause = self.clause
        text = self._left_to_prove(clause.text)
        words, context = self._terms(text), self._terms(f"{clause.context} {clause.sentence}")
        if clause.role and clause.effect:  # how the text tells of the change is proved already
            words = self._terms(
                self._left_to_prove(f"{subject_of(clause.effect) or clause.effect} {clause.factor}")
            )
        scope = _same_period(filings, cited) if clause.role else filings
        near = (
            window
            for window in nearest_windows(words, context, scope, self.corpus, cited)
            if window.coverage >= _LEAST_COVERAGE and (window.is_prose or not self.has_figures)
        )
        pairings = [self._pairing(window) for window in islice(near, _WINDOWS_SEEN)]
        particulars = particular_terms(self._for_rules(text, scope[0])) if pairings else frozenset()
        if not words & particulars:
            return pairings
        rest = words - particulars
        rivals = nearest_windows(rest, context - particulars, scope, self.corpus, ())
        rivals = [rival for rival in rivals if len(rival.sentences) == 1][:_RIVALS_SEEN]
        return [self._against(rivals, pairing, rest, particulars) for pairing in pairings]

    @property
    def has_figures(self) -> bool:
        return self.clause.kind == "figures" and not self.only_words

    def _left_to_prove(self, text: str) -> str:
        return text if self.has_figures else without_figures(text)

    def _terms(self, text: str) -> frozenset[str]:
        """A filing seldom repeats its own name or year."""
        text = self.company.sub(" ", text)
        return terms_of(without_any_period(text, (p for p in find_periods(text) if not p.month)))

    def _pairing(self, window: Window) -> Pairing:
        clause, company = self.clause, self.company
        text = self._worded_for(window, clause.text)
        hypotheses = [in_voice_of(window.premise, text, company)]
        if find_verb(text) is None and clause.context.endswith("?"):
            hypotheses = [f"{in_voice_of(window.premise, clause.context, company)} {text}"]
        elif clause.role in ("cause", "main cause"):
            # What it is the cause of is compared by rule, so the model need only read the cause.
            cause = self._worded_for(window, f"This was due to {clause.factor}.")
            hypotheses.append(in_voice_of(window.premise, cause, company))
        printed = in_first_person(window.text, company)
        whole = is_quotation(in_first_person(clause.sentence, company), printed)
        index = sentence_index(self.corpus, window.filing.sha256)
        ruled = self._for_rules(text, window.filing)
        objection = ClauseAndWindow(clause, ruled, window, index, company).objection
        if whole and not _leans_on_context(clause):
            objection = ""
        is_quoted = whole or is_quotation(in_first_person(text, company), printed)
        return Pairing(window, tuple(hypotheses), objection, is_quoted)

    def _worded_for(self, window: Window, text: str) -> str:
        text = self._left_to_prove(text)
        # How large a thing is felt to be is the writer's own view, unless the filing has another.
        if not (is_negated(f"{text} {window.premise}") or _DIMINISHER.search(window.premise)):
            text = _INTENSIFIER.sub("", text)
        text = without_any_period(text, implied_periods(text, window.premise, window.filing))
        return spelt_out(text, window.premise)

    def _against(
        self,
        rivals: Sequence[Window],
        pairing: Pairing,
        rest: frozenset[str],
        particulars: frozenset[str],
    ) -> Pairing:
        """A sentence that says the rest more closely, of another name or date, outranks it."""
        if pairing.objection or pairing.is_quoted:
            return pairing
        window = pairing.window
        text = self._for_rules(self._worded_for(window, self.clause.text), window.filing)
        own = window.shared - particulars
        said = terms_of(f"{self.clause.context} {self.clause.sentence}")
        for rival in rivals:
            is_closer = rival.shared >= own & rest and len(rival.shared) > len(own)
            missing = is_closer and missing_particular(text, rival.surroundings)
            if missing and _is_same_event(missing, rival, own, said):
                objection = f'has "{missing}", but a closer passage on page {rival.page} does not'
                return replace(pairing, objection=objection)
        return pairing

    def _for_rules(self, text: str, filing: Filing) -> str:
        common = sentence_index(self.corpus, filing.sha256).common
        return with_plain_start(self.company.sub("it", text), common)


def _is_same_event(missing: str, rival: Window, own: frozenset[str], said: frozenset[str]) -> bool:
    """Whether the rival has another date, or else another name and the sentence's own figure."""
    if find_periods(missing):
        return any(period.month for period in find_periods(rival.text))
    has_figure = any(term[0].isdigit() and not find_periods(term) for term in rival.shared - own)
    return has_figure and not said.issuperset(terms_of(" ".join(names_in(rival.text))))


def _leans_on_context(clause: Clause) -> bool:
    return bool(clause.effect) and clause.effect not in clause.sentence


def _same_period(filings: Sequence[Filing], cited: Sequence[Citation]) -> list[Filing]:
    """Last year's reason for a change is no proof of this year's."""
    named = {citation.sha256 for citation in cited}
    leading = [*filings[:1], *(filing for filing in filings if filing.sha256 in named)]
    periods = {(filing.fiscal_year, filing.fiscal_quarter or 4) for filing in leading}
    return [f for f in filings if (f.fiscal_year, f.fiscal_quarter or 4) in periods]
