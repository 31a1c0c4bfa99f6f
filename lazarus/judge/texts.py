"""A text from a model or a person: each of its claims, with its proof or its fault."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lazarus.judge.case import Case
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.context import Context
from lazarus.judge.claims.grammar import WORD
from lazarus.judge.claims.idioms import with_plain_changes
from lazarus.judge.claims.markup import Plain, to_plain
from lazarus.judge.claims.remarks import is_view, remark_in
from lazarus.judge.claims.statements import FigureClaim, TextStatement, read_statements
from lazarus.judge.claims.vocabulary import (
    EXTREMES,
    METHOD,
    MOVES,
    NEGATION,
    unexplained,
    without_names,
)
from lazarus.judge.claims.voice import LEGAL_FORMS
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.proofs.assertions import has_other_date, praises_a_move, tells_of_a_deed
from lazarus.judge.proofs.binding.narrowing import needs_a_passage
from lazarus.judge.proofs.comparisons import prove_comparison
from lazarus.judge.proofs.directions import check_direction, prove_direction
from lazarus.judge.proofs.entailment import Entailment
from lazarus.judge.proofs.entailment.particulars import particular_terms
from lazarus.judge.proofs.figure_ledger import FigureLedger
from lazarus.judge.proofs.known_amounts import KnownAmounts
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.pages import cite
from lazarus.judge.proofs.paraphrase import restates_rows
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.proofs.references import Reference
from lazarus.judge.proofs.sentence_figures import is_told
from lazarus.judge.relevance.conclusions import restates_conclusion
from lazarus.judge.verdict import Ruling
from lazarus.judge.workings import Workings
from lazarus.text.sentences import Span
from lazarus.values.answer import Citation, Proposal

Progress = Callable[[int, int], None]
#: How many figures around a comparison may be its terms.
_NEARBY = 24
#: How many words of its own a sentence about a calculation may have.
_MOST_WORDS_OF_METHOD = 3
#: Faults that may come of a misread sentence, which a passage that entails the clause outweighs.
_OPEN = ("unsupported", "sign", "period")


@dataclass
class TextExam:
    proposal: Proposal
    case: Case
    workings: Workings
    reference: Reference | None
    figures: dict[FigureClaim, Ruling] = field(default_factory=dict)
    clauses: list[tuple[Clause, Context, Ruling]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        text, reference = self.proposal.text, self.reference
        self.plain: Plain = with_plain_changes(to_plain(text))
        self.statements = list(read_statements(self.plain, text, self.case))
        # A model picks its operands from real facts, so a printed one is proved by its words alone.
        results = [
            *(one for one in self.workings.proofs if one.working),
            *(reference.results if reference else ()),
        ]
        steps = [*self.workings.proofs, *(reference.steps if reference else ())]
        self.ledger = FigureLedger(
            self.plain.text, self.statements, self.case, KnownAmounts(results, steps)
        )

    @property
    def rulings(self) -> list[Ruling]:
        return [*self.figures.values(), *(ruling for _, _, ruling in self.clauses)]

    @property
    def shared_reference(self) -> Reference | None:
        """The analyst's answer, unless the text argues from another measure than it does."""
        first = next(filter(None, map(self.ledger.proof_of, self.ledger.outcomes)), None)
        if not (first and self.reference):
            return self.reference
        sizes = {abs(fact.cell.amount) for fact in facts_of(self.reference.steps)}
        is_shared = any(abs(fact.cell.amount) in sizes for fact in first.facts)
        return self.reference if is_shared else None

    def run(self, progress: Progress | None = None) -> None:
        """Every figure is proved before any clause, since words may rest on later figures."""
        total = 2 * len(self.statements)
        report = progress or (lambda *_: None)
        for done, statement in enumerate(self.statements, 1):
            self.ledger.prove(statement)
            report(done, total)
        self.ledger.settle()
        proved = self._proved([one for each in self.statements for one in each.figures])
        seen = 0
        for done, statement in enumerate(self.statements, len(self.statements) + 1):
            own = self._proved(statement.figures)
            seen += len(own)
            self._rule_on_figures(statement, own)
            nearby = proved[max(0, seen - _NEARBY) : seen + _NEARBY]
            for clause in statement.clauses:
                if ruling := self._rule_on_clause(clause, statement, nearby):
                    self.clauses.append((clause, statement.context, ruling))
            report(done, total)

    def _proved(self, claims: Sequence[FigureClaim]) -> list[Proved]:
        proofs = ((claim, self.ledger.proof_of(claim)) for claim in claims)
        return [(self.ledger.subjects[claim], proof) for claim, proof in proofs if proof]

    def _rule_on_figures(self, statement: TextStatement, proved: Sequence[Proved]) -> None:
        for claim in statement.figures:
            self.figures[claim] = self._ruling(
                claim.span, self.ledger.outcomes[claim], is_figure=True
            )
        faults: dict[str, Fault] = {}
        for subject, proof in proved if self.case.settings.facts else ():
            claim = subject.claim
            fault = check_direction(subject, proof, proved) or self._of_a_stranger(claim, proof)
            if fault and not any(one.citations == fault.citations for one in faults.values()):
                faults[fault.message] = fault
                self.figures[claim] = replace(self.figures[claim], fault=fault)

    def _of_a_stranger(self, claim: FigureClaim, proof: Proof) -> Fault | None:
        """A figure is not proved for a company that its filing never names."""
        for name in (one for one in claim.context.strangers if one not in self.case.text):
            pages = self.case.corpus.pages(proof.facts[0].sha256)
            words = re.findall(r"\w+", re.sub(f"{LEGAL_FORMS}$", "", name).lower())
            is_named = any(word in page.text.lower() for page in pages for word in words)
            if name[0].isupper() and not is_named:
                return Fault("entity", f"{claim.text} is from a filing that never names {name}.")
        return None

    def _rule_on_clause(
        self, clause: Clause, statement: TextStatement, nearby: Sequence[Proved]
    ) -> Ruling | None:
        start, end = clause.span
        within = (one for one in statement.figures if start <= one.span[0] < end)
        if claims := [one for one in within if self.ledger.outcomes[one]]:
            return self._words_around(clause, claims, statement.context)
        if clause.kind in ("heading", "opinion", "method"):
            return replace(self._ruling(clause.span, None), remark=clause.kind)
        context, case = statement.context, self.case
        is_given = any(start <= one.span[0] < end and one.stated.bound for one in statement.figures)
        if is_given and not unexplained(clause.text, case.text, *context.names):
            return None  # it compares a figure with the question's, and that is proved already
        found = (
            prove_direction(clause, context, case)
            or restates_conclusion(clause, context, self.shared_reference, case)
            or prove_comparison(clause, context, nearby, case)
        )
        if found:
            return self._ruling(clause.span, found)
        if self._is_method(clause, context):
            return replace(self._ruling(clause.span, None), remark="method")
        told = self._entail(clause, context, None)
        # A view may rest on a fact, so one with a cause, a name or a date is still checked.
        is_bare = not (clause.role or particular_terms(without_names(clause.text, context.names)))
        sentence = self.plain.text[slice(*statement.span)]
        if told.status == "unsupported" and is_bare and is_view(sentence, context.headings):
            return replace(self._ruling(clause.span, None), remark="opinion")
        return self._entailed(clause, told)

    def _is_method(self, clause: Clause, context: Context) -> bool:
        """It speaks of a calculation, and has no words but those and the names of lines."""
        text = clause.text
        if clause.role or any(cue.search(text) for cue in (NEGATION, MOVES, EXTREMES)):
            return False
        if remark_in(text) == "method" or not unexplained(text, *context.names, reporting=False):
            return True
        lines = [text[slice(*one.span)] for one in self.case.catalogue.mentioned(text)]
        is_working = self.case.request.shape == "figure" or self.ledger.calculated
        known = self.case.text, *context.names, *lines
        most = _MOST_WORDS_OF_METHOD if METHOD.search(text) else 0
        return bool(is_working) and len(unexplained(text, *known, reporting=False)) <= most

    def _words_around(
        self, clause: Clause, claims: Sequence[FigureClaim], context: Context
    ) -> Ruling | None:
        """What a clause says besides its figures. A passage may also prove those, as a whole."""
        if faults := {claim: fault for claim in claims if (fault := self.figures[claim].fault)}:
            if not self.ledger.is_in_equation(claims):
                self._prove_as_a_whole(clause, faults, context)
            return None
        proofs = {claim: proof for claim in claims if (proof := self.ledger.proof_of(claim))}
        rebound = [self.ledger.rebound[one] for one in claims if one in self.ledger.rebound]
        cited = cite(facts_of(proofs.values()), self.case.corpus)
        unread = {word for one in rebound for word in one.unread}
        named = (claim.stated.line for claim in claims if not self.ledger.is_in_equation([claim]))
        lines = [word for line in named for word in WORD.findall(line) if word not in unread]
        lines += (clause.text[slice(*m.span)] for m in self.case.catalogue.mentioned(clause.text))
        known = self.case.text, *context.names, *lines
        is_worked = self.ledger.is_in_equation(claims)
        has_deed = not is_worked and tells_of_a_deed(clause.text, (*known, *unread))
        if (
            has_deed
            or any(map(needs_a_passage, rebound))
            or praises_a_move(clause.text, claims)
            or has_other_date(clause.text, proofs, cited)
        ):
            clause = replace(clause, kind="statement")
        elif not (clause.role or NEGATION.search(clause.text)) and (
            len(unexplained(clause.text, *known)) <= _MOST_WORDS_OF_METHOD * is_worked
        ):
            return None
        found = self._entail(clause, context, cited)
        subjects = [(self.ledger.subjects[claim], proof) for claim, proof in proofs.items()]
        if found.status == "unsupported" and has_deed and restates_rows(clause, subjects):
            return None
        return None if found.by == "figures" else self._entailed(clause, found)

    def _prove_as_a_whole(
        self, clause: Clause, faults: Mapping[FigureClaim, Fault], context: Context
    ) -> None:
        """Clears the faults of a clause's figures, if one passage has them and entails it."""
        if any(fault.type not in _OPEN or fault.contradicts for fault in faults.values()):
            return
        bindings = filter(None, map(self.ledger.bindings.get, faults))
        # A denied figure is no row's, so the row that its words come nearest says nothing of it.
        if not NEGATION.search(clause.text) and any(one.means_another for one in bindings):
            return
        found = self._entail(replace(clause, kind="figures"), context, None)
        told = found.citation if found.status == "entailed" else None
        subjects = (self.ledger.subjects[claim] for claim in faults)
        if told and all(is_told(one, told.quote, told.sha256) for one in subjects):
            for claim in faults:
                self.figures[claim] = replace(self.figures[claim], fault=None, passages=(told,))

    def _entail(
        self, clause: Clause, context: Context, proved: Sequence[Citation] | None
    ) -> Entailment:
        """By the filings of its likeliest company, or else of the next."""
        case, first = self.case, None
        for company in context.companies[:2]:
            filings = case.filings(company, case.periods(company, context.periods))
            names = context.spellings[company.name]
            found = case.entailer.prove(
                clause,
                filings,
                case.corpus,
                names=names,
                cited=self.proposal.citations,
                proved=proved,
            )
            self.notes += filter(None, [found.note])
            if found.status != "unsupported":
                return found
            first = first or found
        reason = f"No filing is of the company that {excerpt(clause.text)} is about."
        return first or Entailment("unsupported", reason=reason)

    def _entailed(self, clause: Clause, found: Entailment) -> Ruling:
        cited = tuple(filter(None, [found.citation]))
        if found.status == "entailed":
            return replace(self._ruling(clause.span, None), passages=cited)
        is_denied = found.status == "contradicted"
        return self._ruling(
            clause.span, Fault("unsupported", found.reason, is_denied, citations=cited)
        )

    def _ruling(
        self, span: Span, outcome: Proof | Fault | None, *, is_figure: bool = False
    ) -> Ruling:
        place = self.plain.written_span(span)
        proof, fault = (None, outcome) if isinstance(outcome, Fault) else (outcome, None)
        return Ruling(self.proposal.text[slice(*place)], place, proof, fault, is_figure=is_figure)
