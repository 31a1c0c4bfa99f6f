"""What a claim is about, and the facts that its words may name."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lazarus.analyst.choosing.statements import Statements, is_in
from lazarus.corpus.sentences import basis_of, period_of
from lazarus.corpus.sentences.stated import Undated
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import ORDINALS, Period, find_periods
from lazarus.judge.case import Case
from lazarus.judge.claims.grammar import any_of, is_past
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.claims.vocabulary import (
    NEGATION,
    unexplained,
    without_names,
    without_periods,
)
from lazarus.judge.proofs.periods import quarter_before, year_before
from lazarus.judge.proofs.readings import (
    as_claimed,
    as_on_statement,
    is_akin,
    is_never_gaap,
    is_other_class,
    is_other_line,
    joined,
    name_words,
    narrowed,
    nouns,
    strong_words,
    with_own_name,
)
from lazarus.question.lines import read_phrase
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, stems_in
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.values.aspects import Basis, Measure
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention

Keep = Callable[[Fact], bool]
_SEQUENTIAL = re.compile(
    r"sequential|quarter.o(?:ver|n).quarter|\bq/?o?q\b|(?:prior|previous|last) quarter", re.I
)
_A_PART = re.compile(r"\b(?:the|this|that) (?:segment|division|unit|region|brand)\b", re.I)
_AS_REPORTED = re.compile(
    r"(?:\b[Oo]n an? )?(?:\b[Aa]s reported|\b(?:reported )?(?<!non-)(?<!non )(?<!Non-)GAAP"
    r"|^Reported|(?<=n a )reported|\b[Uu]nadjusted)\b(?: basis\b,?)?"
)
_NON_GAAP = re.compile(r"(?i)(?:, an? )?\bnon.?gaap(?: (?:financial )?(?:measure|metric))?")
_PART_OF_YEAR = re.compile(r"\b(?:half|quarter|months?)(?:['’]s?)? $")
_SAME_SPAN = re.compile(r"\b(?:same|comparable|corresponding) (?:quarter|period) (?:of|in) $")
_ITS = re.compile(r"\b(?:its|their)\b", re.IGNORECASE)
_A_RATE = re.compile(r"percent|%|\b(?:rate|ratio|margin|share|yield|number)\b", re.IGNORECASE)
#: A change that the reader takes for a level, a base period that it does not place, and a change
#: after "$4 million, or $1 a share", which may be of either.
_UNREAD = re.compile(
    rf"\badded\b|\bfrom (?:in )?the {any_of(ORDINALS)} quarter(?! of)"
    r"|, or \S+ (?:a|per) (?:diluted )?share, (?:[^,]+, )?(?:up|down) \d"
)
_RISE = re.compile(r"\bto \S+(?: \w+illion)?,? from \S+(?: \w+illion)? in\b")
_SHORTLIST = 6
_LONGEST_PHRASE = 300


@dataclass(eq=False)
class Subject:
    """A claim, read as being about one company."""

    claim: FigureClaim
    company: CompanyMention
    case: Case
    #: The line of the figure before it, for a claim that names none: "It was $5 million".
    inherited: str = ""

    @cached_property
    def periods(self) -> tuple[Period, ...]:
        """Those that it may be for, the likeliest first; with none named, the newest on file."""
        stated, case = self.claim.stated, self.case
        if earlier := self._same_span:
            return (earlier,)
        if stated.period:
            named = self._as_filed(case.periods(self.company, [stated.period])[:1])
            # In "rose to 4% from 3% in 2024" the year may be that of the rise.
            sentence = self.claim.sentence
            is_shared = stated.comparative and len(find_periods(sentence)) == 1
            is_shared = is_shared and named == self._newest[:1] and bool(_RISE.search(sentence))
            return (*named, *self._bases_of(named[0])) if is_shared else named
        around = case.periods(self.company, self.claim.context.periods) or self._newest
        # A date is inherited as the period that it ends.
        around = self._as_filed([replace(period, end=None) for period in around])
        found = [period_of(stated, self._calendar, period) or period for period in around]
        if stated.comparative and found == list(around):
            found = [base for period in around for base in self._bases_of(period)]
        return tuple(dict.fromkeys(found))

    @property
    def _same_span(self) -> Period | None:
        """For "the same quarter of 2023": the period of its context, a year earlier."""
        claim, year = self.claim, self.claim.stated.period
        if not year or year.months or not _SAME_SPAN.search(claim.sentence, 0, year.span[0]):
            return None
        around = (*self.case.periods(self.company, claim.context.periods), *self._newest)
        # A fiscal year may be named for the calendar year after it.
        return next((year_before(p) for p in around if p.fiscal_year - year.year in (1, 2)), None)

    @property
    def is_dated(self) -> bool:
        """Whether its period is known well enough for another figure to contradict it."""
        claim = self.claim
        is_bare = claim.stated.period is None and claim.stated.undated == Undated()
        is_unread = is_bare and _PART_OF_YEAR.search(claim.sentence, 0, claim.stated.span[0])
        if claim.stated.undated.unclear or is_unread:
            return False
        return bool(claim.stated.period or claim.context.periods or len(self.company.filings) == 1)

    @cached_property
    def is_definite(self) -> bool:
        """Whether all of its words were read, so that a figure of another value contradicts it."""
        claim, stated = self.claim, self.claim.stated
        is_event = (
            stated.period
            and stated.period.month
            and not (stated.period.day or stated.period.months)
        )
        named = [
            word.text
            for line in self.lines[:1]
            for word in line.words
            if word.standing not in ("verb", "hint") or stems_in(word.text) <= NEUTRAL | BENIGN
        ]
        own = without_periods(claim.sentence)[slice(*stated.clause)] if claim.clause else ""
        verbs = [word for word in own.split() if is_past(word) and word not in stated.line]
        known = *named, *verbs, *claim.context.names, stated.whole
        is_read = not unexplained(_AS_REPORTED.sub(" ", f"{own} {stated.line}"), *known)
        is_bare = not stated.unit and abs(stated.amount) < 100 * stated.quantity.precision
        asked = self.case.request.subject
        # A figure with no words of its own answers a formula as a whole, and is none of its lines.
        is_result = asked and len(asked.lines()) > 1 and not (nouns(self.own) or self.inherited)
        return (
            self.is_dated
            and is_read
            and not (self.own.says("balance") and not nouns(self.own))  # of what, it does not say
            and not (is_result and not claim.context.lead)
            and not is_bare
            and not (is_event or NEGATION.search(claim.clause) or _UNREAD.search(claim.sentence))
        )

    @cached_property
    def is_as_reported(self) -> bool:
        """Whether it insists on the statements' own figure, as against an adjusted one."""
        claim = self.claim
        said = claim.sentence[: claim.phrase[1]] if claim.stated.span[0] == claim.opening else ""
        after = claim.sentence[claim.stated.span[1] :].lstrip(", ")
        is_said = _AS_REPORTED.search(said or claim.own_words) or _AS_REPORTED.match(after)
        return bool(is_said) and self.is_dated and not claim.stated.basis

    @cached_property
    def on_face(self) -> Fact | None:
        """The statements' figure, where its words name a line of theirs and no part of one."""
        if not (self.lines and self.filings) or self.is_narrowed:
            return None
        stated = self.claim.stated
        fact = self.on_statement(self.lines[0], self.filings[0], lambda _: True)
        is_alike = fact and len(self.periods) == 1 and fact.cell.unit == stated.unit
        return fact if is_alike and not (stated.component or stated.whole) else None

    @property
    def is_narrowed(self) -> bool:
        words = (word for line in self.lines for word in line.narrowing)
        return any(word.standing == "name" or unexplained(word.text) for word in words)

    def bases(self, period: Period) -> Sequence[Period]:
        """What a change in the period may be measured from, the likeliest first."""
        stated = self.claim.stated
        if stated.compared_with:
            named = self._as_filed(self.case.periods(self.company, [stated.compared_with]))[-1]
            return [
                named
                if named.months or not period.months
                else replace(named, months=period.months, quarter=period.quarter)
            ]
        if stated.period and stated.period.through:
            return self._as_filed(self.case.periods(self.company, [stated.period]))[-1:]
        return self._bases_of(period)

    @cached_property
    def filings(self) -> list[Filing]:
        # A comparative is printed beside the figure that it is compared with.
        around = self.case.periods(self.company, self.claim.context.periods)[:1]
        first = around if self.claim.stated.comparative else ()
        base = self.bases(self.periods[0]) if self.claim.stated.compared_with else ()
        return self.case.filings(self.company, (*first, *self.periods, *base))

    @cached_property
    def own(self) -> Line:
        """The line as the claim itself words it."""
        stated = self.claim.stated
        words = _AS_REPORTED.sub(" ", stated.line)
        if "adjusted" in stated.basis and not re.search(r"(?i)adj|gaap|core|organic|excl", words):
            words = f"adjusted {words}"
        if "average" in stated.basis and "average" not in words.lower():
            words = f"average {words}"
        line = self.line_of(words)
        if is_never_gaap(line):
            line = self.line_of(_NON_GAAP.sub(" ", words))
        return replace(line, words=tuple(map(as_claimed, line.words)))

    @cached_property
    def lines(self) -> list[Line]:
        """The ways to complete its words from their context, the most particular first."""
        context, own = self.claim.context, self.own
        asked = self.case.request.subject.lines() if self.case.request.subject else []
        lead = self.line_of(context.lead)
        if not nouns(own):
            inherited = [self.line_of(self.inherited)]
            givers = [line for line in (lead, *inherited, *asked) if nouns(line)]
            found = [joined(own, giver, nouns(giver)) for giver in givers[:3]]
            return found or [own] * bool(strong_words(own))
        topics = [self.line_of(topic) for topic in context.topics]
        readings = [narrowed(own, giver, name_words(giver)) for giver in (lead, *topics)]
        part = _A_PART.search(self.claim.clause)
        last = [self.line_of(self.inherited)] if part or _ITS.search(self.claim.clause) else []
        if asked[1:]:  # of a question's several lines, only its own can complete it
            asked = [line for line in asked if is_akin(own, line)]
        readings += [narrowed(own, giver, giver.narrowing) for giver in (*last, *asked[:2])]
        if self.inherited and stems_in(self.inherited) <= stems_in(self.claim.sentence):
            first = self.line_of(self.inherited)
            readings += [] if name_words(own) else [narrowed(own, first, name_words(first))]
            readings += [] if own.measure else [narrowed(own, first, ())]
        is_item = lead.measure and not own.measure  # "Europe" in a list of sales is no other figure
        bare = [] if is_item or part else [joined(own, lead, ())]
        return list({strong_words(line): line for line in (*readings, *bare) if line}.values())

    @cached_property
    def binding_lines(self) -> list[Line]:
        """The readings that may contradict it. Where its context names a part, only those do."""
        parts = [line for line in self.lines if len(name_words(line)) > len(name_words(self.own))]
        return parts or self.lines

    @cached_property
    def bases_said(self) -> set[Basis]:
        """Each departure from "as reported" that its words, or those it inherits, give."""
        inherited = (basis for line in self.lines for basis in basis_of(line.text))
        return {*self.claim.stated.basis, *inherited}

    def rank(self, line: Line, filing: Filing, keep: Keep, measure: Measure) -> list[RankedFact]:
        """The facts of one filing that `keep` passes, by how well the line names them."""
        unit = self.claim.stated.unit if measure == self.claim.stated.measure else None
        whole = self.on_statement(line, filing, keep)
        wanted = Wanted(kind_of(unit) if unit else "", measure, whole=whole)
        ranked = self.case.analyst.ranker.rank(
            line, [filing], self.case.corpus, keep=keep, wanted=wanted, neural=False
        )
        unit = (
            line.measure.unit
            if isinstance(line.measure, Concept) and self._is_amount(measure)
            else ""
        )
        alike = (one for one in ranked if not unit or is_in(one.fact.cell.unit, unit))
        said = f"{self.claim.stated.line} {self.claim.own_words}"
        kept = (
            with_own_name(as_on_statement(one, whole), line, filing)
            for one in alike
            if keep(one.fact)
            and not is_other_line(line, one.fact, self.case.catalogue)
            and not is_other_class(said, one.fact)
        )
        return sorted(kept, key=lambda one: -one.score)[:_SHORTLIST]

    def _is_amount(self, measure: Measure) -> bool:
        """Whether it is the line itself that is wanted, and not a rate or a count beside it."""
        stated = self.claim.stated
        is_rate = stated.whole or _A_RATE.search(stated.line)
        is_points = stated.unit == "percent" and stated.measure == "change"
        is_moved = self.claim.is_change and not is_points
        return measure == "level" and not is_rate and (is_moved or not self.own.qualifiers)

    def on_statement(self, line: Line, filing: Filing, keep: Keep) -> Fact | None:
        if not isinstance(line.measure, Concept):
            return None
        statements = Statements.of(filing.sha256, self.case.corpus)
        # A statement may print both "net sales" and "total revenue".
        called = next((" ".join(w.keys) for w in line.words if w.measure is line.measure), "")
        found = [statements.find(line.measure, period, called=called) for period in self.periods]
        facts = [one[0] for one in found if len(one) == 1]
        return next(filter(keep, facts), next(iter(facts), None))

    def _bases_of(self, period: Period) -> list[Period]:
        if _SEQUENTIAL.search(self.claim.sentence):
            return [quarter_before(period)]
        # In a quarterly report, a balance is compared with that of the year end.
        return [
            year_before(period),
            *([Period(period.fiscal_year - 1, None, 0)] * (period.quarter < 4)),
        ]

    def _as_filed(self, periods: Sequence[Period]) -> tuple[Period, ...]:
        """Where one quarterly report is all that there is, a bare year means its column there."""
        filings = self.case.corpus.filings
        if len(filings) > 1 or not (quarter := filings[0].fiscal_quarter):
            return tuple(periods)
        is_bare = [p.months is None and p.quarter == 4 and not p.end for p in periods]
        year, calendar = filings[0].fiscal_year or 0, filings[0].period_end
        shift = year - calendar.year if calendar else 0
        return tuple(
            Period(p.fiscal_year + shift, None, None, quarter)
            if bare and self.claim.is_change
            else p
            for p, bare in zip(periods, is_bare, strict=True)
        )

    @cached_property
    def _newest(self) -> tuple[Period, ...]:
        dated = [filing for filing in self.case.filings(self.company, ()) if filing.fiscal_year]
        newest = [*dated[:1], *(filing for filing in dated if not filing.fiscal_quarter)][:2]
        return tuple(Period(f.fiscal_year or 0, None, None, f.fiscal_quarter or 4) for f in newest)

    @cached_property
    def _calendar(self) -> FiscalCalendar:
        return FiscalCalendar.of(max(self.company.filings, key=lambda f: f.fiscal_year or 0))

    def with_measure_of(self, other: Line) -> Line:
        return narrowed(self.own, other, ()) or self.own

    def line_of(self, words: str) -> Line:
        """Its company's name says whose a figure is. Another company's is part of the line."""
        names = self.claim.context.spellings[self.company.name]
        words = without_names(without_periods(words[:_LONGEST_PHRASE]), names)
        # The reader takes a capital for a name only after the first word.
        return read_phrase(f" {' '.join(words.split())}", self.case.catalogue)


def subjects_of(claim: FigureClaim, case: Case, inherited: str = "") -> Iterator[Subject]:
    """Its likeliest company; then each other, with the first as a word of the line: a customer."""
    for index, company in enumerate(claim.companies):
        if not index:
            yield Subject(claim, company, case, inherited)
        elif claim.companies[0].spans:
            line = f"{claim.context.spellings[claim.companies[0].name][-1]} {claim.stated.line}"
            yield Subject(replace(claim, stated=replace(claim.stated, line=line)), company, case)
