"""The row or sentence that a line names: aspects filter, ranking orders, a confidence decides."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.periods import months_of, opening
from lazarus.analyst.choosing.spans import over_span
from lazarus.analyst.choosing.statements import covers, is_bracketed_cost
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, NoFigureError, in_order, printed
from lazarus.corpus.tables import amount_named
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.question.companies.everyday import everyday_words
from lazarus.question.subject import Line
from lazarus.retrieval.facts.features import Wanted, kind_of
from lazarus.retrieval.facts.index import FactIndex, FactRow, stems_in
from lazarus.retrieval.facts.ranker import FactRanker, RankedFact, agree
from lazarus.text.words import label_key
from lazarus.values.facts import Cell, Fact
from lazarus.values.filing import Filing

#: From this confidence a reading goes to the judge. Below `POOR` it is not given at all.
CLEAR, POOR = 0.8, 0.25
#: Below this, a row that lacks one of the asked words is not given.
_LIKELY = 0.45
#: A rival is offered as an alternative from this confidence.
_CLOSE = 0.08
#: Some notes give every amount in thousands, in their sentences too.
_SCALED_TEXT = re.compile(
    r"(?i)\((?:all )?(?:dollars|amounts|dollar amounts) in (?:thousands|millions)"
)
_MOST_FILINGS, _MOST_RIVALS = 3, 3
#: A feature that keeps a reading from being verified however well it ranks, and the reason.
_DOUBTS = {
    "other_entity": "it is not the consolidated company's",
    "other_measure": "it is a {measure}, which is not what was asked",
    "other_unit": "it is not in the unit that was asked for",
    "end_of_range": "it is one end of a range",
    "unnamed": "its own label has none of the question's words",
}


@dataclass
class RowChooser:
    """Chooses within one company's filings, and keeps to the same row across periods."""

    ranker: FactRanker
    ledger: Ledger
    #: The newest period on file, if the question names none: then any period may serve.
    newest: Period | None = None
    #: The only page to look at, or the only currency to take, if the question names one.
    page: int | None = None
    currency: str = ""
    _chosen: dict[object, tuple[RankedFact, Figure]] = field(default_factory=dict)

    def choose(self, line: Line, period: Period, wanted: Wanted, *, neural: bool = True) -> Figure:
        """Raises `NoFigureError`, naming the nearest rows, where none is good enough."""
        key = line.words, line.due, wanted.kind, wanted.measure
        if key in self._chosen and (same := self._same_row(*self._chosen[key], line, period)):
            return same
        found = self.ranked(line, period, wanted, neural=neural)
        figure = self._figure(found, line, period) if _is_fair(found, wanted) else None
        if not (figure and figure.is_clear):
            figure = self._from_other_spans(line, period, wanted, neural) or figure
        if figure is None:
            raise self._refusal(line, period, found)
        is_exact = figure.is_clear and bool(found) and "exact" in found[0].match.features
        if key in self._chosen and not (
            is_exact and "exact" in self._chosen[key][0].match.features
        ):
            return figure.doubted("the periods are not read from the same row")
        if figure.reading and found[0].fact == figure.reading.fact != wanted.whole:
            self._chosen.setdefault(key, (found[0], figure))
        return figure

    def exactly(self, line: Line, period: Period, wanted: Wanted) -> Figure | None:
        """A row that is the line and nothing else, as in a table of selected data."""
        found = self.ranked(line, period, wanted, neural=False)
        if not found or "exact" not in found[0].match.features or found[0].confidence < CLEAR:
            return None
        narrower = {
            "total_of_other",
            "surplus_subject",
            "under_other_line",
            "other_member",
        }
        cell = found[0].fact.cell
        is_named = (
            isinstance(line.measure, Concept)
            and line.measure.rank(label_key(cell.label)) is not None
        )
        is_whole = is_named and not narrower & found[0].match.features.keys()
        return self._figure(found, line, period) if is_whole else None

    def ranked(
        self, line: Line, period: Period, wanted: Wanted, *, neural: bool
    ) -> list[RankedFact]:
        """A line of the catalogue that words alone settle loads no model."""
        ledger = self.ledger
        filings = ledger.sources(self.newest or period)[:_MOST_FILINGS]
        if not filings and period.months is None and not isinstance(line.measure, Formula):
            # A report may give a count as of a day in the quarter after its own.
            filings = ledger.sources(opening(replace(period, months=3)))[:1]
        if self.newest:
            filings = list(dict.fromkeys([*filings[:2], *ledger.sources(period)[:1]]))
            wanted = replace(wanted, newest=self.newest)
        keep = self._filter(line, period, wanted, filings)
        found = self.ranker.rank(
            line, filings, ledger.corpus, keep=keep, wanted=wanted, neural=False
        )
        is_settled = found and found[0].fact == wanted.whole and found[0].confidence >= CLEAR
        return self.ranker.reranked(line, found) if neural and not is_settled else found

    def _filter(
        self, line: Line, period: Period, wanted: Wanted, filings: Sequence[Filing]
    ) -> Callable[[Fact], bool]:
        own = {
            filing.sha256
            for filing in filings
            if not filing.fiscal_year
            or in_order(period) == (filing.fiscal_year, filing.fiscal_quarter or 4)
        }
        entity, is_instant = stems_in(self.ledger.entity), _is_instant(line, wanted)
        on_cash_flows = "cash_flow" in wanted.statements

        def keep(fact: Fact) -> bool:
            cell, table = fact.cell, fact.table
            if "guidance" in (cell.basis or ()) or self.page not in (None, table.page):
                return False
            if (
                cell.period
                and cell.period.months is not None
                and is_instant == bool(cell.period.months)
            ):
                return False
            if table.statement == "cash_flow" and cell.measure == "change" and not on_cash_flows:
                return False  # it is the effect on cash, and has the other sign for an asset
            if line.due and cell.due != line.due:
                return False
            if entity and (table.statement or table.entity) and stems_in(table.entity) != entity:
                return False
            if {wanted.kind, kind_of(cell.unit)} == {"count", "money"} and table.scale_note:
                return False
            if self.currency and currency_of(cell.unit) not in (None, self.currency):
                return False
            if self.newest or cell.period is None:
                return bool(self.newest) or (fact.sha256 in own and not _has_dates(fact))
            return covers(cell, period)

        return keep

    def _figure(self, found: Sequence[RankedFact], line: Line, period: Period) -> Figure:
        best, *others = found
        # A sentence may round what a table prints in full.
        exact = (o for o in others if o.score > best.score - 6 and not o.row.in_sentence)
        fuller = next(
            (o for o in exact if best.row.in_sentence and agree(o.fact.cell, best.fact.cell)), None
        )
        best = (
            replace(fuller, confidence=best.confidence) if fuller and not fuller.missing else best
        )
        figure = replace(self._printed(best.fact, line, period), confidence=best.confidence)
        rivals = [
            replace(self._printed(other.fact, line, period), confidence=other.confidence)
            for other in others
            if other.confidence >= _CLOSE and not agree(other.fact.cell, best.fact.cell)
        ]
        if best.confidence < CLEAR:
            figure = replace(figure, rivals=tuple(rivals[:_MOST_RIVALS]))
        for doubt in self._doubts(best, line, bool(rivals)):
            figure = figure.doubted(doubt)
        return figure

    def _doubts(self, best: RankedFact, line: Line, has_rival: bool) -> Iterator[str]:
        cell, table, features = best.fact.cell, best.fact.table, best.match.features
        row = f"'{row_name(best.fact)}' on page {table.page}"
        if missing := best.missing:
            yield f"{row} is the nearest, and does not mention {' or '.join(missing)}"
        elif best.confidence < CLEAR:
            alone = "" if "reranked" in features else ", going by its words alone with no reranker"
            rest = "another figure fits nearly as well" if has_rival else "is not worded as asked"
            yield f"{row} is the nearest{alone}, and {rest}"
        reasons = [reason for name, reason in _DOUBTS.items() if name in features]
        if "other_entity" in features and self.ledger.entity:
            reasons.remove(_DOUBTS["other_entity"])
        if cell.period is None and not self.newest:
            reasons.append("it has no date")
        is_money = line.measure and line.measure.unit == "usd" and not line.says("ratio", "rate")
        if is_money and "unasked_percent" in features:
            reasons.append("it is a percentage, and not an amount")
        if "other_member" in features and "sole" not in features:
            reasons.append(f"it is for {' and '.join(cell.members or ())}")
        if table.doubt:
            reasons.append(table.doubt)
        elif self._lacks_scale(best):
            reasons.append("its scale is not stated beside it")
        yield from (f"{row} may not serve: {r.format(measure=cell.measure)}" for r in reasons)

    def _lacks_scale(self, best: RankedFact) -> bool:
        cell, table = best.fact.cell, best.fact.table
        if kind_of(cell.unit) != "money" or cell.scale > 1 or cell.tag:
            return False
        if best.row.in_sentence:
            page = self.ledger.corpus.page(best.fact.sha256, table.page).text
            return bool(_SCALED_TEXT.search(page)) and not _is_a_price(cell)
        statements = self.ledger.corpus.statements(best.fact.sha256)
        is_whole = statements and not any(c.scale > 1 for c in statements[0].cells)
        return not (is_whole or table.scale_note or table.statement or _is_a_price(cell))

    def _printed(self, fact: Fact, line: Line, period: Period) -> Figure:
        concept = line.measure if isinstance(line.measure, Concept) else None
        key = concept.key if concept and not line.narrowing else None
        if self.newest and fact.cell.period:
            period = replace(fact.cell.period, months=fact.cell.period.months or None)
        reading = Reading(fact, line.text, key, self.ledger.company, period, _signed(fact, line))
        figure = replace(
            printed(reading), lower_is_better=bool(concept and concept.better == "lower")
        )
        # A column may print its percent sign only on the first row.
        is_percent = concept and concept.unit == "percent" and figure.unit == "ratio"
        return replace(figure, unit="percent") if is_percent else figure

    def _same_row(
        self, chosen: RankedFact, model: Figure, line: Line, period: Period
    ) -> Figure | None:
        """The row that was chosen for another period, here or in a filing that reaches this one."""

        def read(span: Period) -> Figure | None:
            cells = ((row, cell) for row in self._alike(chosen.row, span) for cell in row.cells)
            fact = next((row.fact(cell) for row, cell in cells if covers(cell, span)), None)
            return fact and replace(self._printed(fact, line, span), period=span)

        figure = over_span(read, period)
        kept = {"doubts": model.doubts, "confidence": model.confidence}
        return figure and replace(figure, **kept)  # type: ignore[arg-type]

    def _alike(self, row: FactRow, period: Period) -> Iterator[FactRow]:
        yield row
        title = stems_in(row.table.title)
        for filing in self.ledger.sources(period)[:_MOST_FILINGS]:
            index = FactIndex.of(filing.sha256, self.ledger.corpus)
            alike = [r for r in index.named(row.name) if any(covers(c, period) for c in r.cells)]
            titled = [r for r in alike if stems_in(r.table.title) == title] or alike
            # One label may stand over different things in different tables.
            amounts = {abs(c.amount) for r in titled for c in r.cells if covers(c, period)}
            yield from titled[:1] if len(amounts) == 1 else ()

    def _from_other_spans(
        self, line: Line, period: Period, wanted: Wanted, neural: bool
    ) -> Figure | None:
        """A quarter or a trailing year of a row that is printed only for the year to date."""
        to_date = replace(period, months=3 * period.quarter)
        if self.newest or months_of(period) == to_date.months or wanted.kind not in ("money", ""):
            return None
        found = self.ranked(line, to_date, replace(wanted, whole=None), neural=neural)
        model = self._figure(found, line, to_date) if found else None
        if not (model and model.is_clear) or model.instant:
            return None
        return self._same_row(found[0], model, line, period)

    def _refusal(self, line: Line, period: Period, found: Sequence[RankedFact]) -> NoFigureError:
        is_whole = isinstance(line.measure, Concept) and not line.narrowing
        statement = (
            line.measure.statement if is_whole and isinstance(line.measure, Concept) else None
        )
        error = self.ledger.missing(line.text, period, statement)
        nearest = dict.fromkeys(
            f"'{row_name(r.fact)}' (page {r.fact.table.page})" for r in found[:3]
        )
        if error.reason != "not_disclosed" or not nearest:
            return error
        return NoFigureError(error.reason, f"{error} The nearest rows are {', '.join(nearest)}.")


def row_name(fact: Fact) -> str:
    """The row with the heading above it, and its column where that is more than a date."""
    cell = fact.cell
    column = " ".join(
        word for word in (cell.members or ()) if word not in (cell.label, *cell.parents)
    )
    parts = dict.fromkeys(filter(None, (cell.subject, *cell.parents[-1:], cell.label, column)))
    return ", ".join(part.strip(" :") for part in parts)[:160]


def _signed(fact: Fact, line: Line) -> Decimal:
    """Spending and costs are positive, however the page prints them."""
    cell, concept = fact.cell, line.measure
    # A roll-forward prints the options that were exercised in brackets.
    is_counted = cell.unit == "count" and not line.says("net")
    is_spent = (
        is_counted or line.spending or (isinstance(concept, Concept) and concept.sign == "spending")
    )
    if cell.measure in ("change", "growth"):
        return cell.amount
    return (
        abs(cell.amount) if is_spent or is_bracketed_cost(fact) else amount_named(cell, line.text)
    )


def _is_fair(found: Sequence[RankedFact], wanted: Wanted) -> bool:
    """Another line is never given for the one asked, nor the whole company's figure for a part."""
    if not found or found[0].confidence < POOR:
        return False
    best = found[0]
    missing = [term for term in best.match.missing if term.standing in ("name", "head")]
    if any(term.is_main for term in missing):
        return False
    names = any(t.standing == "name" or t.text.lower() not in everyday_words() for t in missing)
    is_whole = best.fact.cell.label.lower().startswith("total") or (
        wanted.whole is not None and agree(best.fact.cell, wanted.whole.cell)
    )
    return not (names and (is_whole or best.confidence < _LIKELY))


def _is_instant(line: Line, wanted: Wanted) -> bool | None:
    """Whether it is a balance; None unless a statement's line is the last word that names it."""
    concept = line.measure
    if line.spending and not line.due and not line.says("rate", "price"):
        return False
    is_head = not any(word.standing == "attached" for word in line.words)
    if isinstance(concept, Concept) and concept.statement and is_head and wanted.measure == "level":
        return True if concept.statement == "balance" else False if not line.narrowing else None
    return None


def _has_dates(fact: Fact) -> bool:
    return any(cell.period for cell in fact.table.cells)


def _is_a_price(cell: Cell) -> bool:
    """Only a price or a pay packet is printed to the cent, or to seven digits."""
    return len(cell.printed.partition(".")[2].strip(" )")) == 2 or abs(cell.amount) >= 10**6
