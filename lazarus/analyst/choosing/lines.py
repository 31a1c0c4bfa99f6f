"""The figure for a line as the asker worded it: from the catalogue, or else by ranking."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from lazarus.analyst.choosing.formulas import Evaluator, margin_of
from lazarus.analyst.choosing.industries import check_industry
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.periods import newest, year_before
from lazarus.analyst.choosing.riders import with_riders
from lazarus.analyst.choosing.rows import CLEAR, RowChooser
from lazarus.analyst.choosing.selected_data import from_movements, from_selected_data
from lazarus.analyst.choosing.spans import over_span
from lazarus.analyst.choosing.totals import all_classes, both_terms, with_both_terms
from lazarus.analyst.choosing.wanted import TO_COME, as_wanted
from lazarus.analyst.solving.figures import (
    Figure,
    NoFigureError,
    as_percent,
    best_of,
    combine,
    magnitude,
)
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula, names_in
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of, format_quantity
from lazarus.question.request import Request
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.index import BENIGN
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.values.aspects import Measure
from lazarus.values.facts import Cell, Fact, Table

_REPORTS = ("report", "reported", "disclose")
_OWN_NOUNS = ("cost", "expense", "charge", "fee", "payment", "unit")
_Thunk = Callable[[], Figure]


@dataclass(frozen=True)
class LineChooser:
    catalogue: Catalogue
    request: Request
    rows: RowChooser
    #: The asker's own formulas for the catalogue's measures, by key.
    overrides: Mapping[str, Callable[[Period], Figure]] = field(default_factory=dict)

    @property
    def ledger(self) -> Ledger:
        return self.rows.ledger

    def figure(
        self, line: Line, period: Period, measure: Measure = "level", kind: str = ""
    ) -> Figure:
        """`measure` and `kind` say what sort of printed figure is wanted, such as a growth rate."""
        last = newest(self.ledger.filings, self.ledger.corpus) if line.says(*TO_COME) else period
        if period.fiscal_year > last.fiscal_year and not line.due:
            line, period = replace(line, due=period.fiscal_year), last
        readings = (partial(self._read, each, period, measure, kind) for each in _readings(line))
        worked = [lambda: with_riders(best_of(readings), line, period, self)]
        name = line.measure.name if line.measure and not line.narrowing else ""
        for other in line.included if name else ():
            # The catalogue may have the two as one line, which is printed where they are not.
            if both := self.catalogue.named(f"{name} including {other.text}"):
                worked.append(partial(self._read, Line.of(both), period, measure, kind))
        if line.excluded and measure == "level" and (profit := margin_of(line, self.catalogue)):
            worked = [partial(self._margin_excluding, line, profit, period)]
        as_printed = [partial(self._excluding, line, period, measure, kind)] * bool(line.excluded)
        is_known = measure == "level" and all(other.measure for other in line.excluded)
        figure = best_of([*worked, *as_printed] if is_known else [*as_printed, *worked])
        if line.opening and (not line.narrowing or _is_rolled_forward(figure)):
            earlier = period.opening if figure.instant else year_before(period)
            return self.figure(replace(line, opening=False), earlier, measure, kind)
        return figure

    def variants(self, formula: Formula, period: Period) -> Iterator[Figure]:
        """The formula under each of its accepted conventions."""
        for variant in ("", *formula.variants):
            try:
                yield self._evaluator().formula(formula, period, variant)
            except NoFigureError:
                continue

    def _read(self, line: Line, period: Period, measure: Measure, kind: str) -> Figure:
        line, wanted = as_wanted(line, self.request, measure, kind)
        is_level = wanted.measure in ("level", None) and measure == "level"
        if is_level and (summed := both_terms(line, period, self.ledger)):
            return summed
        concept = line.measure if isinstance(line.measure, Concept) else None
        if line.spending and concept and concept.statement == "balance":
            return self._spent(line, concept, period, wanted)
        if line.measure is None or line.due or not is_level or self.rows.page:
            return self.rows.choose(line, period, wanted)
        if not line.qualifiers:
            return self._whole(line, period, wanted)
        return best_of(self._narrowed(line, period, wanted))

    def _margin_excluding(self, line: Line, profit: Concept | Formula, period: Period) -> Figure:
        """A cost that is left out raises the profit, and leaves the revenue as it was."""
        top = self.figure(replace(Line.of(profit, line.narrowing), excluded=line.excluded), period)
        revenue = self.figure(Line.of(self.catalogue.measure("Revenues"), line.narrowing), period)
        label = f"{line.text} excluding {' and '.join(other.text for other in line.excluded)}"
        figure = replace(as_percent(combine("/", top, revenue)), label=label, period=period)
        is_added = " + " in top.template
        return figure if is_added else figure.doubted("what is left out may be part of the revenue")

    def _spent(self, line: Line, asset: Concept, period: Period, wanted: Wanted) -> Figure:
        """What was paid for an asset is a cash flow, and not its balance."""
        bought = self.catalogue.named(f"purchases of {asset.name.removeprefix('net ')}")
        if bought and not line.narrowing:
            return self.figure(Line.of(bought), period)
        return self.rows.choose(line, period, wanted)

    def _excluding(self, line: Line, period: Period, measure: Measure, kind: str) -> Figure:
        """A row that says in its own words what it leaves out."""
        left_out = [replace(w, measure=None) for other in line.excluded for w in other.words]
        words = (
            *line.words,
            Wording("excluding", ("excluding",), "name", is_basis=True),
            *left_out,
        )
        _, wanted = as_wanted(line, self.request, measure, kind)
        return self.rows.choose(replace(line, words=words, excluded=()), period, wanted)

    def _whole(self, line: Line, period: Period, wanted: Wanted) -> Figure:
        """A measure of the whole company."""
        measure = line.measure
        if isinstance(measure, Formula) and measure.key not in self.overrides:
            return self._formula(line, measure, period, wanted)
        assert measure
        figure = self._evaluator(line).figure(measure, period)
        if self.rows.currency and currency_of(figure.unit) not in (None, self.rows.currency):
            # A convenience translation. In a sentence, "$" may be the filer's own dollar.
            other = self.rows.exactly(line, period, wanted)
            return (
                other if other and other.reading and other.reading.fact.table.cells[1:] else figure
            )
        if figure.amount < 0 and line.says("benefit") and not line.says("expense", "provision"):
            return replace(magnitude(figure), label=line.text, period=period)
        return figure

    def _narrowed(self, line: Line, period: Period, wanted: Wanted) -> Iterable[_Thunk]:
        """Its other words may name a part of the company, or may be no more than talk."""
        assert line.measure
        try:
            whole = self._whole(replace(line, words=Line.of(line.measure).words), period, wanted)
        except NoFigureError:
            whole = None
        stand_in = _as_fact(whole, period) if whole else None

        def ranked() -> Figure:
            own = self._despite(whole, line, period, wanted)
            found = own or self.rows.choose(line, period, replace(wanted, whole=stand_in))
            if own or not (whole and found.reading and found.reading.fact == stand_in):
                return found
            doubts = (*whole.doubts, *found.doubts)
            label = line.text if line.narrowing and found.is_clear else whole.label
            return replace(
                whole, label=label, doubts=doubts, confidence=found.confidence, rivals=found.rivals
            )

        def by_parts() -> Figure:
            assert line.measure
            figure = self._part_evaluator(line).figure(line.measure, period)
            return replace(figure, label=line.text)

        def in_full() -> Figure:
            """A margin that is printed to the whole percent is worked out to more digits."""
            theirs = ranked()
            if theirs.reading and theirs.amount == round(theirs.amount):
                with suppress(NoFigureError):
                    ours = by_parts()
                    is_as_sure = ours.is_clear or not theirs.is_clear
                    return ours if is_as_sure and round(ours.amount) == theirs.amount else theirs
            return theirs

        is_plain = all(word.standing == "aside" for word in line.qualifiers)
        if whole and is_plain and not self.rows.heeds(line, period, wanted):
            return [lambda: whole]
        if not line.narrowing or not (isinstance(line.measure, Formula) or line.measure.identities):
            return [ranked]
        if line.measure.unit == "usd" and any(word.is_basis for word in line.narrowing):
            return [ranked]  # only the company can say what it adjusts
        is_standard = isinstance(line.measure, Formula) and line.measure.standard
        return [in_full if is_standard and wanted.kind == "percent" else ranked, by_parts]

    def _despite(
        self, whole: Figure | None, line: Line, period: Period, wanted: Wanted
    ) -> Figure | None:
        """Where the whole is only a guess, its doubts are not those of a row with every word."""
        if whole and not whole.is_clear and line.narrowing:
            with suppress(NoFigureError):
                own = self.rows.choose(line, period, wanted)
                return own if own.is_clear else None
        return None

    def _formula(self, line: Line, formula: Formula, period: Period, wanted: Wanted) -> Figure:
        """What the company prints outranks our formula, unless the asker steers the formula."""
        check_industry(formula, self.catalogue, self.ledger, period)
        request = self.request
        ours, failure = None, None
        try:
            ours = self._evaluator().formula(formula, period, self._variant(formula))
        except NoFigureError as error:
            failure = error
        is_steered = request.using or request.balances or self.overrides
        asks_theirs = line.says(*_REPORTS)
        is_settled = formula.standard and not asks_theirs
        if ours and (is_steered or (is_settled and ours.is_clear)):
            return ours
        theirs = None if is_steered else self._reported(line, period, wanted, is_needed=not ours)
        if theirs and ours and currency_of(ours.unit) and ours.instant and not theirs.instant:
            return ours  # a flow under like words is no print of a balance
        if theirs and ours and _is_an_operand(theirs, ours):
            theirs = None  # "Debt, net" is not net debt
        found = theirs or ours
        if theirs and ours:
            is_wanted = asks_theirs and theirs.confidence >= 1 / 2
            found = theirs if is_wanted and not theirs.is_clear else _reconciled(theirs, ours)
        if found is None:
            assert failure
            raise failure
        is_unconfirmed = found is ours and not (theirs and theirs.is_clear)
        if is_unconfirmed and asks_theirs and not formula.standard:
            return found.doubted("it is worked out here, and the company's own may differ")
        return found

    def _reported(
        self, line: Line, period: Period, wanted: Wanted, *, is_needed: bool
    ) -> Figure | None:
        assert line.measure
        kind = kind_of(line.measure.unit)
        try:
            return self.rows.choose(line, period, replace(wanted, kind=kind), neural=is_needed)
        except NoFigureError:
            return None

    def _variant(self, formula: Formula) -> str:
        """The convention that the asker chose by naming a balance or a line to use."""
        if self.request.balances == "average" and "average(" not in formula.expression:
            return next((name for name, text in formula.variants.items() if "average(" in text), "")
        own = {formula.key, *names_in(formula.expression)}
        wanted = {line.measure.key for line in self.request.using if line.measure} - own
        return next((n for n, text in formula.variants.items() if wanted & set(names_in(text))), "")

    def _evaluator(self, line: Line | None = None) -> Evaluator:
        used = (line.measure for line in self.request.using if isinstance(line.measure, Concept))
        return Evaluator(
            self.catalogue,
            partial(self._on_statements, line),
            self.ledger.prints,
            partial(self._in_notes, line),
            self.overrides,
            {concept.instead_of: concept for concept in used if concept.instead_of},
            self.request.balances,
        )

    def _part_evaluator(self, line: Line) -> Evaluator:
        """Each line of a formula, narrowed by the same words."""

        def read(concept: Concept, period: Period) -> Figure | None:
            if concept is line.measure:
                return None
            # An adjusted margin is an adjusted profit over revenue as reported.
            words = [w for w in line.narrowing if not (w.is_basis and concept.key == "Revenues")]
            part = Line.of(concept, tuple(words))
            whole = self._on_statements(None, concept, period)
            if not words:
                return whole
            wanted = Wanted(kind_of(concept.unit), whole=_as_fact(whole, period) if whole else None)
            try:
                found = self.rows.choose(part, period, wanted)
            except NoFigureError:
                return None
            return None if found.reading and found.reading.fact == wanted.whole else found

        def refuse(concept: Concept, period: Period) -> Figure:
            raise self.ledger.missing(Line.of(concept, line.narrowing).text, period)

        named = names_in(line.measure.expression) if isinstance(line.measure, Formula) else ()
        formulas = (self.catalogue.formulas.get(key) for key in named)
        inner = {f.key: partial(self.figure, Line.of(f, line.narrowing)) for f in formulas if f}
        return Evaluator(self.catalogue, read, lambda *_: False, refuse, inner)

    def _on_statements(self, line: Line | None, concept: Concept, period: Period) -> Figure | None:
        if not concept.statement:
            return None
        named = next((w for w in line.words if w.measure is concept), None) if line else None
        called = " ".join(named.keys) if named else ""
        newest = self.rows.newest if concept.statement == "balance" else None
        if newest and period == self.ledger.anchor and self.ledger.prints("balance", newest):
            period = newest if line else period
        statements = (
            [*self.request.statements[:1], concept.statement]
            if concept.either_statement
            else [concept.statement]
        )
        for statement in statements:
            read = partial(self.ledger.on_statements, concept, called=called, statement=statement)
            if found := over_span(read, period):
                is_split = concept.both_terms
                return (
                    with_both_terms(found, concept, period, self.ledger.corpus)
                    if is_split
                    else found
                )
        return None

    def _in_notes(self, line: Line | None, concept: Concept, period: Period) -> Figure:
        """A balance of a year whose balance sheet is absent is not made up from other tables."""
        asked = line if line and line.measure is concept else Line.of(concept)
        wanted = Wanted(kind_of(concept.unit), "growth" if concept.growth else "level")
        is_shares = concept.key == "CommonStockSharesOutstanding"
        if is_shares and (
            found := all_classes(period, self.ledger, is_undated=bool(self.rows.newest))
        ):
            return found
        is_balance = concept.statement == "balance" or is_shares
        is_earlier = is_balance and not (self.rows.newest or self.ledger.prints("balance", period))
        if is_earlier and (found := from_movements(concept, self.ledger, period)):
            return found
        if not (concept.statement and self.ledger.company):
            return self.rows.choose(asked, period, wanted)
        if found := self.rows.exactly(asked, period, wanted):
            return found
        is_absent = not self.ledger.prints(concept.statement, period)
        selected = partial(from_selected_data, concept, self.ledger)
        if is_absent and (found := over_span(selected, period)):
            return found
        if is_absent and concept.unit == "usd":
            return self._told(asked, concept, period, wanted)
        found = self.rows.choose(asked, period, wanted)
        return found if line else found.doubted(f"no statement has a row for {concept.name}")

    def _told(self, line: Line, concept: Concept, period: Period, wanted: Wanted) -> Figure:
        """With no statement on file, the text of the period's own report may still give it."""
        best = next(iter(self.rows.ranked(line, period, wanted, neural=False)), None)
        is_own = best and self.ledger.has_report(period) and not best.match.surplus - BENIGN
        is_told = best and (
            (best.row.in_sentence and best.fact.cell.period)
            or not self.ledger.corpus.statements(best.fact.sha256)
        )
        if not (best and is_own and is_told and best.confidence >= CLEAR - 0.2):
            raise self.ledger.missing(concept.name, period, concept.statement)
        return self.rows.choose(line, period, wanted, neural=False)


def _is_rolled_forward(figure: Figure) -> bool:
    """An opening row is dated by the day before, so the one that covers a year opens the next."""
    return bool(figure.instant and figure.reading and mark_of(figure.reading.fact.cell.label))


def _readings(line: Line) -> Iterator[Line]:
    """With what it may share with its neighbour, as "iPhone" does in "iPhone and Mac sales"."""
    if beside := line.beside:
        if line.measure is None:
            if line.says(*_OWN_NOUNS):
                yield line
                return
            named = [word for word in beside.words if word.measure is beside.measure]
            yield replace(line, measure=beside.measure, words=(*line.words, *named))
        else:
            yield replace(line, words=(*beside.narrowing, *line.words))
    yield line


def _as_fact(figure: Figure, period: Period) -> Fact:
    """A figure that was worked out stands among the ranked rows under its own name."""
    if figure.reading:
        return figure.reading.fact
    first = next(part.reading.fact for part in figure.walk() if part.reading)
    text = format_quantity(figure.amount, figure.unit or "ratio")
    cell = Cell(0, 0, figure.label, (), "", figure.amount, figure.unit, 1, text, period, members=())
    return Fact(first.sha256, Table(first.table.page, "", (cell,), first.table.statement), cell)


def _is_an_operand(figure: Figure, result: Figure) -> bool:
    read = (part.reading.fact for part in result.walk() if part.reading)
    return bool(figure.reading and figure.reading.fact in read)


def _reconciled(theirs: Figure, ours: Figure) -> Figure:
    """The company's figure, and ours beside it where they differ."""
    is_rounded = theirs.unit == "percent" and theirs.amount == round(theirs.amount)
    amount = ours.amount * (100 if (theirs.unit, ours.unit) == ("percent", "ratio") else 1)
    if abs(theirs.amount - amount) <= abs(amount) / 2000 or (
        is_rounded and ours.unit == "ratio" and round(amount) == theirs.amount
    ):
        return ours if ours.is_clear else theirs
    shown = format_quantity(ours.amount, ours.unit or "ratio")
    if theirs.is_clear:
        note = f"That is the company's own figure. Taken as {ours.convention}, it is {shown}."
        return theirs.noted(note, ours) if ours.is_clear else theirs
    if theirs.confidence >= CLEAR - 0.1:
        return theirs.noted(f"Taken as {ours.convention}, it is {shown}.", ours)
    if theirs.confidence >= CLEAR - 0.25:
        doubt = "the company may print a figure of its own for this"
        return replace(ours.doubted(doubt), rivals=(theirs,))
    return ours
