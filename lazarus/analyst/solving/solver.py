"""Working a subject out: each node gives a figure for every company and period in its scope."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from lazarus import deadline
from lazarus.analyst.choosing.companies import CompanyBooks
from lazarus.analyst.choosing.formulas import margin_of
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.lines import LineChooser
from lazarus.analyst.choosing.periods import as_one_span, newest
from lazarus.analyst.choosing.splits import on_one_basis
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.definitions import as_defined
from lazarus.analyst.solving.figures import Figure, NoFigureError, best_of, combine, in_order
from lazarus.analyst.solving.operations import Operations, over_whole, span_of
from lazarus.analyst.solving.printed import can_stand_for, settles, sort_of_row, turn_of_row
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period, PeriodMention
from lazarus.finance.quantities import currency_of
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Group, Line, Node, Number
from lazarus.retrieval.facts.ranker import FactRanker
from lazarus.store.view import CorpusView
from lazarus.text.words import Key
from lazarus.values.search import CompanyMention


@dataclass(frozen=True)
class Frame:
    """The companies, periods and definitions in force at a node."""

    companies: tuple[CompanyMention, ...]
    periods: tuple[PeriodMention, ...] | tuple[Period, ...]
    definitions: Mapping[Key, Node]
    #: Inside arithmetic a line has one period: the last, unless it names its own.
    single: bool = False

    def at(self, node: Node) -> "Frame":
        periods = node.periods or (self.periods[-1:] if self.single else self.periods)
        return Frame(node.companies or self.companies, periods, self.definitions)


@dataclass
class Solver:
    request: Request
    catalogue: Catalogue
    ranker: FactRanker
    corpus: CorpusView
    _books: dict[str, CompanyBooks] = field(default_factory=dict)

    def solve(
        self, node: Node, companies: Sequence[CompanyMention] = (), periods: Sequence[Period] = ()
    ) -> list[Figure]:
        """In the request's own companies and periods, unless others are given."""
        scope = self.request.scope
        frame = Frame(
            tuple(companies) or scope.companies,
            tuple(periods) or scope.periods,
            self.request.definitions,
        )
        node = replace(node, companies=()) if companies else node
        return self._figures(replace(node, periods=()) if periods else node, frame)

    def books(self, company: CompanyMention) -> CompanyBooks:
        fresh = CompanyBooks(company, self.request, self.ranker, self.corpus)
        return self._books.setdefault(company.name, fresh)

    def chooser(self, company: CompanyMention, frame: Frame | None = None) -> LineChooser:
        def defined(key: str, period: Period) -> Figure:
            assert frame
            return self._figure(
                Line.of(self.catalogue.measure(key)), replace(frame, periods=(period,))
            )

        known = self.catalogue.concepts.keys() | self.catalogue.formulas.keys()
        keys = (
            key[0]
            for key in (frame.definitions if frame else ())
            if len(key) == 1 and key[0] in known
        )
        overrides = {key: partial(defined, key) for key in keys}
        return LineChooser(self.catalogue, self.request, self.books(company).rows, overrides)

    def may_be_one_row(self, group: Group) -> bool:
        """Whether a list may be one row's name, as "selling and distribution costs" is."""
        named = ([w.keys for w in line.words if w.standing != "hint"] for line in group.lines())
        nouns = [words[-1] for words in named if words]
        is_repeated = len(set(nouns)) < len(nouns)  # "card fees and late fees" are two
        is_open = any(line.measure is None for line in group.lines()) or group.shares_a_noun
        return bool(group.whole) and is_open and not is_repeated

    def comparable(self, found: Sequence[Figure]) -> list[Figure]:
        """With each company's series of a per-share figure adjusted for its splits."""
        adjusted = list(found)
        for company in self.request.scope.companies:
            for name in dict.fromkeys(figure.name for figure in found):
                own = [
                    at for at, f in enumerate(found) if (f.company, f.name) == (company.name, name)
                ]
                series = on_one_basis([found[at] for at in own], company.filings, self.corpus)
                for at, figure in zip(own, series, strict=True):
                    adjusted[at] = figure
        return adjusted

    @cached_property
    def _operations(self) -> Operations:
        return Operations(self.catalogue, self.request.style.unit, self.request.comparison)

    def _periods(self, company: CompanyMention, frame: Frame) -> list[Period]:
        resolved = [period for period in frame.periods if isinstance(period, Period)]
        mentions = [period for period in frame.periods if isinstance(period, PeriodMention)]
        return resolved or self.books(company).periods(mentions)

    def _figures(self, node: Node, outer: Frame) -> list[Figure]:
        deadline.check()
        frame = outer.at(node)
        worked = partial(self._worked, node, frame)
        if not node.whole or any(line.identity in frame.definitions for line in node.lines()):
            return worked()
        periods = len(self._periods(frame.companies[0], frame))
        turn = turn_of_row(node, self.request, periods, is_operand=frame.single)
        as_printed = cache(partial(self._as_printed, node, frame))
        if turn != "first":
            return best_of([worked] if turn == "never" else [worked, as_printed])
        try:
            is_settled = all(settles(node, figure) for figure in as_printed())
        except NoFigureError as error:
            return best_of([partial(_raise, error), worked])
        return as_printed() if is_settled else _despite(best_of([as_printed, worked]), as_printed())

    def _as_printed(self, node: Node, frame: Frame) -> list[Figure]:
        assert node.whole
        measure, kind = sort_of_row(node, self.request.style.unit)
        is_move = isinstance(node, Across) and node.operation in OVER_TIME
        found = []
        for company in frame.companies:
            periods = self._periods(company, frame)
            for period in [max(periods, key=in_order)] if is_move else periods:
                found.append(self.chooser(company).figure(node.whole, period, measure, kind))
        if not all(can_stand_for(node, figure) for figure in found):
            raise NoFigureError("not_disclosed", f"No row gives {node.whole.text}.")
        return found

    def _worked(self, node: Node, frame: Frame) -> list[Figure]:
        match node:
            case Number(amount=amount, unit=unit):
                return [figures.constant(amount, "" if unit in ("days", "ratio") else unit)]
            case Group(parts=parts):
                return [figure for part in parts for figure in self._figures(part, frame)]
            case Across():
                return self._across(node, frame)
        inner = [
            part
            for each in self._with_definitions(node, frame)
            for part in each.walk()
            if part is not node
        ]
        found = []
        # Where its parts name their own companies or periods, the node is worked out only once.
        for company in frame.companies[:1] if any(p.companies for p in inner) else frame.companies:
            periods = self._periods(company, frame)
            if any(part.periods for part in inner) and not node.periods:
                periods = [max(periods, key=in_order)]
            found += [
                self._figure(node, Frame((company,), (p,), frame.definitions)) for p in periods
            ]
        return found

    def _with_definitions(self, node: Node, frame: Frame) -> Iterator[Node]:
        yield node
        yield from filter(None, (frame.definitions.get(line.identity) for line in node.lines()))

    def _figure(self, node: Node, frame: Frame) -> Figure:
        """A line or a formula, for one company and period."""
        (company,), (period,) = frame.companies, frame.periods
        assert isinstance(period, Period)
        if isinstance(node, Line):
            if formula := frame.definitions.get(node.identity):
                others = {key: n for key, n in frame.definitions.items() if key != node.identity}
                figure = self._operand(formula, replace(frame, definitions=others))
                if figure.unit == "usd" and margin_of(
                    node, self.catalogue
                ):  # "gross margin: sales less costs"
                    revenue = Line.of(self.catalogue.measure("Revenues"), node.narrowing)
                    whole = self.chooser(company).figure(revenue, period)
                    figure = figures.as_percent(combine("/", figure, whole))
                return as_defined(figure, node, formula, period, self.request.style)
            return self.chooser(company, frame).figure(node, period)
        assert isinstance(node, Arithmetic)
        left, right = (self._operand(part, frame) for part in node.parts)
        if node.operator == "%":
            return self._operations.share(left, right)
        if (
            node.operator == "/"
            and left.unit == "usd"
            and right.unit in ("ratio", "percent")
            and right.label
        ):
            left = left.doubted("the formula, as read, divides an amount by a rate")
        if node.operator in "+-" and {_timing(left), _timing(right)} == {"balance", "flow"}:
            left = left.doubted("the formula, as read, adds a balance to a flow")
        return combine(node.operator, left, right)

    def _operand(self, node: Node, frame: Frame) -> Figure:
        found = self._figures(node, replace(frame, single=True))
        if len(found) > 1 and not isinstance(node, Group):
            raise NoFigureError("not_understood", "One term of the formula names several periods.")
        return self._operations.total(found)

    def _across(self, node: Across, frame: Frame) -> list[Figure]:
        (part,), operation = node.parts, node.operation
        if operation in ("margin", "share"):
            return self._figures(over_whole(node, self.catalogue), frame)
        is_list = isinstance(part, Group) and operation not in OVER_TIME
        several = len(self._periods(frame.companies[0], frame)) > 1 or bool(node.years)
        if operation in ("excess", "shortfall") and len(frame.companies) > 1:
            several = False
        if operation in OVER_TIME or (several and not is_list):
            return [f for company in frame.companies for f in self._over_time(node, company, frame)]
        if is_list and len(frame.companies) > 1 and not any(p.companies for p in part.parts):
            return [
                f
                for c in frame.companies
                for f in self._across(node, replace(frame, companies=(c,)))
            ]
        found = self._figures(part, frame)
        if operation in ("total", "average") and not is_list and self.request.shape != "figure":
            return found  # "who spent more in total" does not add the companies up
        if len(found) > 1:
            return [self._operations.apply(operation, found)]
        if operation == "average" and (columns := self._operations.columns_averaged(found[0])):
            return self._over_time(node, frame.companies[0], replace(frame, periods=tuple(columns)))
        if is_list and operation in ("difference", "excess", "shortfall"):
            raise NoFigureError("not_understood", "The things to compare were read as one figure.")
        if operation in ("difference", "excess", "shortfall") or (
            operation == "average" and self._operations.averages_two_years(found[0])
        ):
            return self._over_time(node, frame.companies[0], frame)
        return [self._operations.of_one(operation, found[0])]

    def _over_time(self, node: Across, company: CompanyMention, frame: Frame) -> list[Figure]:
        named, timing = self._periods(company, frame), self.request.timing
        own = replace(frame, companies=(company,))
        if timing.since and len(named) == 1:
            is_opening = any(getattr(period, "opens", False) for period in frame.periods)
            ends = [newest(company.filings, self.corpus)] if is_opening else []
            named = [*named, *(ends or self.books(company).periods(()))]
        periods = span_of(node, named, timing)
        ledger = self.books(company).rows.ledger
        span = as_one_span(periods) if node.operation == "total" else None
        if span and not all(map(ledger.has_report, periods)):
            with suppress(NoFigureError):  # quarters that are not printed apart may be together
                return self._figures(node.parts[0], replace(own, periods=(span,)))

        if len(named) == 1 and node.operation in OVER_TIME and not (timing.against or node.years):
            (last,) = named
            if (
                last.quarter < 4
                and self._figures(node.parts[0], replace(own, periods=(last,)))[0].instant
            ):
                # A 10-Q compares its balances with the year's end, and not with a year before.
                periods = [Period(last.fiscal_year - 1) if timing.year_end else last.opening, last]
        # The last period is read first, so that the others keep to the row that it chose.
        columns = {
            p: self._figures(node.parts[0], replace(own, periods=(p,)))
            for p in sorted(periods, key=in_order, reverse=True)
        }
        found = []
        for row in zip(*(columns[period] for period in periods), strict=True):
            comparable = on_one_basis(
                self._with_restatements(row, ledger), company.filings, self.corpus
            )
            found += self._operations.over_time(node.operation, _as_losses(comparable, node))
        return found

    def _with_restatements(self, row: Sequence[Figure], ledger: Ledger) -> list[Figure]:
        """Disclose a restatement of any figure in a series that no one filing prints."""
        if len({figure.reading.fact.sha256 for figure in row if figure.reading}) < 2:
            return list(row)
        concepts = [
            self.catalogue.concepts.get(f.reading.concept or "") if f.reading else None for f in row
        ]
        return [
            ledger.with_restatement(f, c) if c else f for f, c in zip(row, concepts, strict=True)
        ]


def _as_losses(row: Sequence[Figure], node: Across) -> Sequence[Figure]:
    """A loss that widens grows, though the income that it is read from falls."""
    line = node.parts[0]
    is_loss = isinstance(line, Line) and line.says("loss", "deficit", "burn")
    if not (is_loss and node.operation in OVER_TIME and all(each.amount < 0 for each in row)):
        return row
    assert isinstance(line, Line)
    return [replace(figures.magnitude(f), label=line.text, lower_is_better=True) for f in row]


def _despite(found: list[Figure], printed: list[Figure]) -> list[Figure]:
    """A row that has all of the phrase may be what was meant, and not its arithmetic."""
    figure, rival = found[0], printed[0]
    if found[1:] or printed[1:] or not rival.reading or rival.confidence < 1 / 2:
        return found
    divisor = figure.parts[-1].reading if " / " in figure.template else None
    if divisor and divisor.fact == rival.reading.fact:
        return printed  # "revenue per user" was found again as what to divide by
    if abs(rival.amount - figure.amount) > abs(figure.amount) / 50:
        doubt = "the filing prints another figure under much the same words"
        figure = replace(figure.doubted(doubt), rivals=(rival,))
    return [figure]


def _timing(figure: Figure) -> str:
    """For one amount of a statement, whether it is a "balance" or a "flow"."""
    if not (figure.reading and figure.reading.fact.table.statement and currency_of(figure.unit)):
        return ""
    return "balance" if figure.instant else "flow"


def _raise(error: NoFigureError) -> list[Figure]:
    raise error
