"""Looking for one figure: among the sources at hand, then in tables, then in sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.judge.arithmetic import change_between
from lazarus.judge.figures import Figure
from lazarus.judge.lines import DISTINCTIVE, is_exact, keys_of, likeness, line_agrees, words_for
from lazarus.judge.matching import factor_between, has_same_digits, period_agrees, sign_agrees
from lazarus.judge.printed import in_sentences, in_tables
from lazarus.judge.sources import Source, from_solution
from lazarus.judge.traces import Trace
from lazarus.judge.wording import cue, stems, terms
from lazarus.judge.working import is_in_formula
from lazarus.judge.written import Written
from lazarus.values.answer import FindingType
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention


@dataclass(eq=False)
class Lookup:
    figure: Figure
    written: Written
    #: Sources with the figure's value, each with the one way in which it is not the figure.
    misses: list[tuple[FindingType, Source]] = field(default_factory=list)

    @cached_property
    def owner(self) -> CompanyMention | None:
        return self.written.owner(self.figure.sentence, self.figure.span[0])

    @cached_property
    def company(self) -> CompanyMention | None:
        """Whose filings to look in. One that has none may be spoken of in the asker's."""
        asked = self.written.case.companies
        return self.owner if self.owner and self.owner.filings else next(iter(asked), None)

    @cached_property
    def periods(self) -> tuple[Period, ...]:
        return self.written.case.periods(self.company, self.figure.periods)

    @cached_property
    def filings(self) -> list[Filing]:
        case = self.written.case
        companies = dict.fromkeys((self.company, *case.companies))
        found = (f for company in companies for f in case.filings(company, self.periods))
        return list({filing.sha256: filing for filing in found}.values())

    @cached_property
    def is_exact(self) -> bool:
        return is_exact(self.figure, self.written.case)

    @cached_property
    def references(self) -> list[Source]:
        """What the analyst makes of the line that the figure names; its own choice comes first."""
        case, figure = self.written.case, self.figure
        periods = self.periods or case.periods(self.company)
        if not (self.company and periods and figure.measures and self.owner is self.company):
            return []
        if not figure.is_change:
            earlier = [_year_before(periods[0])] if not self.periods else []
            return [source for period in (*periods[:5], *earlier) for source in self._of(period)]
        ordered = sorted(periods, key=lambda period: (period.fiscal_year, period.quarter))
        first = ordered[0] if len(ordered) > 1 else _year_before(ordered[0])
        pairs = zip(self._of(first), self._of(ordered[-1]), strict=False)
        return [change for pair in pairs for change in change_between(*pair)]

    def among(self, sources: Iterable[Source]) -> Trace | None:
        """Of the sources that are this figure in every respect, the most like it in its words."""
        case = self.written.case
        traces = [trace for source in sources if (trace := self._trace(source))]
        if len(traces) < 2:
            return next(iter(traces), None)
        return max(traces, key=lambda t: likeness(self.figure, t.source, case) if t.source else 0)

    def in_statements(self) -> Trace | None:
        return self.among(filter(self._is_same_figure, self._cells(statements=True)))

    def in_notes(self) -> Trace | None:
        """In the other tables and in the text, which is not read if a row names it outright."""
        figure, case = self.figure, self.written.case
        found = self.among(filter(self._is_same_figure, self._cells(statements=False)))
        cell = [found.source] if found and found.source else []
        if cell and figure.digits >= DISTINCTIVE:
            return found
        sentences = in_sentences(figure, self.filings, case)
        return self.among((*cell, *filter(self._is_same_figure, sentences)))

    def _cells(self, *, statements: bool) -> Iterator[Source]:
        case, quantity = self.written.case, self.figure.quantity
        quantity = quantity if case.settings.unit_aware else quantity.scaled(1)
        for filing in self.filings:
            yield from in_tables(quantity, filing, case.corpus, statements=statements)

    def _trace(self, source: Source) -> Trace | None:
        figure = self.figure
        if source.origin == "worked" or self.written.case.settings.unit_aware:
            read = figure.leniently if source.origin == "worked" else figure.quantity
            factor = factor_between(read, source, unscaled=self._may_omit_scale)
        else:
            is_same = has_same_digits(figure.quantity, source)
            factor = Decimal(source.scale) / figure.quantity.scale if is_same else None
        if factor is None and not self._is_within_bound(source):
            return None
        faults = list(self._differences(source))
        if len(faults) == 1:
            self.misses.append((faults[0], source))
        return None if faults else Trace(figure, source, factor or Decimal(1))

    def _differences(self, source: Source) -> Iterator[FindingType]:
        figure, case = self.figure, self.written.case
        fits = line_agrees(figure, source, case)
        if fits is False or (fits is None and not self._is_unmistakable(source)):
            yield "wrong_line"
        if not period_agrees(self.periods, source, case):
            yield "period"
        if (
            figure.is_change
            and source.origin == "statement"
            and not source.is_change
            and figure.digits < DISTINCTIVE
            and not figure.keys & keys_of(source, case)
        ):
            yield "wrong_line"
        if not sign_agrees(figure, source):
            yield "sign"
        if not self.is_owners(source):
            yield "entity"

    def _is_unmistakable(self, source: Source) -> bool:
        """A figure that is called nothing must be one at hand, or too long to be a coincidence."""
        if source.is_at_hand or source.origin == "worked":
            return True
        around = self.figure.wider_terms | self.written.case.question.terms
        return self.figure.digits >= DISTINCTIVE or bool(
            around & terms(source.fact.cell.label if source.fact else source.label)
        )

    def is_owners(self, source: Source) -> bool:
        owner, corpus = self.owner, self.written.case.corpus
        if owner is None or not owner.name:
            return True
        own = {filing.sha256 for filing in owner.filings}
        if any(leaf.sha256 in own for leaf in source.leaves):
            return True
        # One company's filing may give a figure of another, such as one that it has bought.
        name = self.written.name_of(owner).lower()
        pages = (corpus.page(leaf.sha256, leaf.page) for leaf in source.leaves)
        return owner not in self.written.case.companies and any(
            name in p.text.lower() for p in pages
        )

    def _is_same_figure(self, source: Source) -> bool:
        """ "Revenue" alone is the company's, and not that of a segment whose row has that label."""
        figure, case = self.figure, self.written.case
        if not self.is_exact or factor_between(figure.quantity, source, unscaled=True) is None:
            return True
        measure, fact = figure.measures[0], source.fact
        on_face = (
            fact and isinstance(measure, Concept) and fact.table.statement == measure.statement
        )
        if (
            fact
            and on_face
            and fact.table.statement
            and measure.key in case.keys_in(fact.cell.label)
        ):
            return True
        if not self.references or any(
            factor_between(figure.quantity, one, unscaled=True) for one in self.references
        ):
            return True
        narrowing = source.wider_terms - words_for(measure.key, case.catalogue)
        narrowing -= stems("working", "neutral") | case.company_terms
        start = figure.span[0]
        said = terms(self.written.text[max(0, start - 300) : start]) | figure.wider_terms
        return bool(narrowing & (said | case.question.terms)) or not narrowing

    def _is_within_bound(self, source: Source) -> bool:
        """ "More than $30 billion" is true of a named figure that is a little more."""
        figure, quantity = self.figure, self.figure.quantity
        if not (figure.bound and quantity.amount and source.is_at_hand):
            return False
        wide = replace(quantity, precision=abs(quantity.amount) / 2)
        beyond = (abs(source.amount) - abs(quantity.amount)) * figure.bound > 0
        return beyond and factor_between(wide, source, unscaled=False) == 1

    @cached_property
    def _may_omit_scale(self) -> bool:
        """Working may drop the scale, and so may a copied table; a plain statement may not."""
        written, figure = self.written, self.figure
        if figure.quantity.unit is None or is_in_formula(figure) or written.is_operand(figure):
            return True
        return bool(written.sums or cue("scales").search(f"{written.text} {written.case.text}"))

    def _of(self, period: Period) -> list[Source]:
        found: list[Source] = []
        for measure in self.figure.measures[:2]:
            solution = self.company and self.written.case.reference(measure, self.company, period)
            if solution and solution.parts:
                results = {s.value.amount for s in (solution.parts[0], *solution.alternatives)}
                results |= {reading.amount for reading in solution.mentions}
                chosen = [s for s in from_solution(solution) if s.amount in results]
                chosen.sort(key=lambda source: source.amount != solution.parts[0].value.amount)
                unique = {source.amount: source for source in reversed(chosen)}
                found += (
                    replace(s, key=measure.key, periods=(period,))
                    for s in reversed(unique.values())
                )
        return found


def _year_before(period: Period) -> Period:
    return Period(period.fiscal_year - 1, None, period.months, period.quarter)
