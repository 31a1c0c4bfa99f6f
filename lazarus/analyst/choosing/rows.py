"""The row or sentence that a line names: aspects filter, ranking orders, a confidence decides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from lazarus.analyst.choosing.aspects import AspectFilter, wants_balance
from lazarus.analyst.choosing.cautions import Cautions
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.periods import months_of
from lazarus.analyst.choosing.signs import signed_amount, unit_meant
from lazarus.analyst.choosing.spans import over_span
from lazarus.analyst.choosing.stand_ins import stand_in_doubts
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, NoFigureError, in_order, printed
from lazarus.finance.catalogue import Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.label_words import LABEL_WORDS
from lazarus.finance.periods import Period
from lazarus.question.companies.everyday import everyday_words
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.index import NEUTRAL, FactIndex, FactRow, stems_in
from lazarus.retrieval.facts.ranker import FactRanker, RankedFact, agree
from lazarus.retrieval.facts.wanted import Wanted
from lazarus.text.words import label_key
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

#: From this confidence a reading goes to the judge. Below `POOR` it is not given at all.
CLEAR, POOR = 0.85, 0.25
#: Below this, a row that lacks one of the asked words is not given.
_LIKELY = 0.45
#: A rival is offered as an alternative from this confidence.
_CLOSE = 0.08
_MOST_FILINGS, _MOST_RIVALS, _LONGEST_NAME = 3, 3, 80
_UNFIT = {"other_unit", "other_measure", "unasked_share", "undated"}
_NARROWER = {"total_of_other", "surplus_subject", "under_other_line", "other_member"}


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
            raise self.refusal(line, period, found)
        if found and _is_the_whole_again(found[0], line, wanted):
            figure = figure.doubted("it is the figure of the whole company, and not of a part")
        is_exact = figure.is_clear and bool(found) and "exact" in found[0].match.features
        if key in self._chosen and not (
            is_exact and "exact" in self._chosen[key][0].match.features
        ):
            return figure.doubted("the periods are not read from the same row")
        if figure.reading and found[0].fact == figure.reading.fact != wanted.whole:
            self._chosen.setdefault(key, (found[0], figure))
        return figure

    def heeds(self, line: Line, period: Period, wanted: Wanted) -> bool:
        """Whether a row for the line has enough of the words that stand loosely around it."""
        found = (each.match.features for each in self.ranked(line, period, wanted, neural=False))
        return any(
            "covers" in features
            and features.get("has_aside", 0) > features.get("missing_unknown", 0) / 2
            for features in found
        )

    def is_part(self, name: Wording, measure: Measure, period: Period) -> bool:
        """Whether a table gives the measure for a part of the company that has this name."""
        line = Line.of(measure, (replace(name, standing="name"),))
        found = self.ranked(line, period, Wanted("money"), neural=False)
        return any(
            "covers" in each.match.features and name.text in each.match.found
            for each in found
            if not each.row.in_sentence
        )

    def exactly(self, line: Line, period: Period, wanted: Wanted) -> Figure | None:
        """A row that is the line and nothing else, as in a table of selected or quarterly data."""
        found = self.ranked(line, period, wanted, neural=False)
        if _is_the_line(found, line):
            return self._figure(found, line, period)
        quarter = replace(period, months=3)
        if self.newest or months_of(period) == 3 or wants_balance(line, wanted):
            return None
        found = self.ranked(line, quarter, wanted, neural=False)
        if not _is_the_line(found, line):
            return None
        return self._same_row(found[0], self._figure(found, line, quarter), line, period)

    def ranked(
        self, line: Line, period: Period, wanted: Wanted, *, neural: bool
    ) -> list[RankedFact]:
        """A line of the catalogue that words alone settle loads no model."""
        ledger = self.ledger
        filings = ledger.sources(self.newest or period)[:_MOST_FILINGS]
        if not filings and period.months is None and not isinstance(line.measure, Formula):
            # A report may give a count as of a day in the quarter after its own.
            filings = ledger.sources(replace(period, months=3).opening)[:1]
        if not (filings or line.measure or self.newest):
            filings = ledger.nearest(period)
        if self.newest:
            filings = list(dict.fromkeys([*filings[:2], *ledger.sources(period)[:1]]))
        wanted = replace(wanted, newest=self.newest, period=None if self.newest else period)
        keep = self._filter(line, period, wanted, filings)
        found = self.ranker.rank(
            line, filings, ledger.corpus, keep=keep, wanted=wanted, neural=False
        )
        is_settled = found and found[0].fact == wanted.whole and found[0].confidence >= CLEAR
        return self.ranker.reranked(line, found) if neural and not is_settled else found

    def _filter(
        self, line: Line, period: Period, wanted: Wanted, filings: Sequence[Filing]
    ) -> AspectFilter:
        own = frozenset(
            filing.sha256
            for filing in filings
            if not filing.fiscal_year
            or in_order(period) == (filing.fiscal_year, filing.fiscal_quarter or 4)
        )
        asked = None if self.newest else period
        named = self.ledger.entity, self.page, self.currency
        has_statements = any(self.ledger.corpus.statements(f.sha256) for f in filings)
        return AspectFilter(line, wanted, asked, own, *named, has_statements, tuple(filings))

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
        figure = replace(self.printed(best.fact, line, period), confidence=best.confidence)
        rivals = [
            replace(self.printed(other.fact, line, period), confidence=other.confidence)
            for other in others
            if other.confidence >= _CLOSE and not agree(other.fact.cell, best.fact.cell)
        ]
        if best.confidence < CLEAR:
            figure = replace(figure, rivals=tuple(rivals[:_MOST_RIVALS]))
        for doubt in self._doubts(best, line, period, has_rival=bool(rivals)):
            figure = figure.doubted(doubt)
        return figure

    def _doubts(
        self, best: RankedFact, line: Line, period: Period, *, has_rival: bool
    ) -> Iterator[str]:
        row = f"'{row_name(best.fact)}' on page {best.fact.table.page}"
        if missing := best.missing:
            yield f"{row} is the nearest, and does not mention {' or '.join(missing)}"
        elif best.confidence < CLEAR:
            is_reranked = "reranked" in best.match.features
            alone = "" if is_reranked else ", going by its words alone with no reranker"
            rest = "another figure fits nearly as well" if has_rival else "is not worded as asked"
            yield f"{row} is the nearest{alone}, and {rest}"
        cautions = (
            *Cautions(best, line, self.ledger, bool(self.newest), period),
            *stand_in_doubts(best, line, self.ranker.catalogue),
        )
        yield from (f"{row} may not serve: {caution}" for caution in cautions)

    def printed(self, fact: Fact, line: Line, period: Period) -> Figure:
        concept = line.measure if isinstance(line.measure, Concept) else None
        key = concept.key if concept and not line.narrowing else None
        if fact.cell.period and (self.newest or not covers(fact.cell, period)):
            period = replace(fact.cell.period, months=fact.cell.period.months or None)
        amount = signed_amount(fact, line)
        if not line.measure and self.ranker.catalogue.choice("bracketed_amounts") == "magnitude":
            amount = abs(amount)
        reading = Reading(fact, line.text, key, self.ledger.company, period, amount)
        return replace(
            printed(reading, _name(fact, line)),
            unit=unit_meant(fact, line),
            lower_is_better=bool(concept and concept.better == "lower"),
        )

    def _same_row(
        self, chosen: RankedFact, model: Figure, line: Line, period: Period
    ) -> Figure | None:
        """The row that was chosen for another period, here or in a filing that reaches this one."""

        def read(span: Period) -> Figure | None:
            cells = ((row, cell) for row in self._alike(chosen.row, span) for cell in row.cells)
            fact = next((row.fact(cell) for row, cell in cells if covers(cell, span)), None)
            return replace(self.printed(fact, line, span), period=span) if fact else None

        figure = over_span(read, period)
        return figure and replace(figure, doubts=model.doubts, confidence=model.confidence)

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
        """A span that the row lacks, from its year to date, its quarters or its year."""
        if self.newest or wanted.kind not in ("money", "") or wanted.instant:
            return None
        # Where its own report is absent, the next quarter's has the year to date and that quarter.
        quarter = period.quarter + (period.quarter < 3 and not self.ledger.has_own_report(period))
        spans = [(3 * quarter, quarter)]
        if not self.ledger.has_report(period) or months_of(period) > 3 * period.quarter:
            spans += [(3, period.quarter), (12, 4)]
        for months, last in dict.fromkeys(spans):
            if (months, last) == (months_of(period), period.quarter):
                continue
            span = Period(period.fiscal_year, None, months, last)
            found = self.ranked(line, span, replace(wanted, whole=None), neural=neural)
            model = self._figure(found, line, span) if found else None
            is_fit = model and model.is_clear and not model.instant
            if model and is_fit and (figure := self._same_row(found[0], model, line, period)):
                return figure
        return None

    def refusal(self, line: Line, period: Period, found: Sequence[RankedFact]) -> NoFigureError:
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


def _name(fact: Fact, line: Line) -> str:
    """The asker's words, unless they lie scattered over the question and the row's say it all."""
    spans = [word.span for word in line.narrowing + tuple(w for w in line.words if w.measure)]
    spans = sorted(set(spans))
    is_scattered = any(after[0] - before[1] > 2 for before, after in pairwise(spans))
    is_scattered = is_scattered or any(word.standing == "verb" for word in line.words)
    label = fact.cell.label.strip(" :")
    shared = stems_in(label) & stems_in(line.text) - NEUTRAL
    is_whole = len(shared) > 1 and not (fact.cell.members or any(map(str.isdigit, label)))
    is_in_table = len(fact.table.cells) > 1 and len(label) < _LONGEST_NAME
    if not (is_scattered and is_whole and is_in_table):
        return line.text
    return label if label[1:2].isupper() or label.istitle() else label[0].lower() + label[1:]


def _is_fair(found: Sequence[RankedFact], wanted: Wanted) -> bool:
    """Another line is never given for the one asked, nor the whole company's figure for a part."""
    if not found:
        return False
    best, features = found[0], found[0].match.features
    if best.confidence < (_LIKELY if _UNFIT & features.keys() else POOR):
        return False
    missing = [term for term in best.match.missing if term.standing in ("name", "head")]
    if "unnamed" in features and best.missing:
        return False
    is_balance = best.fact.table.statement == "balance"
    if any(term.is_main for term in missing) or (is_balance and wanted.measure == "change"):
        return False
    names = any(t.standing == "name" or t.text.lower() not in everyday_words() for t in missing)
    is_whole = best.fact.cell.label.lower().startswith("total") or (
        wanted.whole is not None and agree(best.fact.cell, wanted.whole.cell)
    )
    if is_whole and any(
        term.spellings[0] <= LABEL_WORDS for term in best.match.missing if term.standing != "verb"
    ):
        return False  # filings use that word to name a part
    is_unlikely = best.confidence < _LIKELY and features.get("name_above", 0) < 1
    return not (
        (names and (is_whole or is_unlikely)) or (best.missing and is_whole and is_unlikely)
    )


def _is_the_whole_again(best: RankedFact, line: Line, wanted: Wanted) -> bool:
    """Whether only the text above its table has the name of the part that was asked for."""
    whole, is_outside = wanted.whole, "in_lead" in best.match.features
    if not (whole and is_outside and line.narrowing) or best.fact == whole:
        return False
    return best.fact.cell.amount == whole.cell.amount


def _is_the_line(found: Sequence[RankedFact], line: Line) -> bool:
    if not (found and found[0].fact.cell.period and isinstance(line.measure, Concept)):
        return False
    if found[0].confidence < (CLEAR if line.measure.statement == "balance" else _LIKELY):
        return False
    features = found[0].match.features
    cell = found[0].fact.cell  # where the rows are years, the column names the line
    is_named = any(line.measure.rank(label_key(t)) is not None for t in (cell.label, cell.subject))
    # A roll-forward's first row is the balance of the year before, under its date alone.
    is_named = is_named or (
        "exact_on_statement" in features and line.measure.statement == "balance"
    )
    # A statement of equity prints each quarter's profit under its total column.
    is_exact = "exact" in features or found[0].fact.table.statement == "equity"
    return is_named and is_exact and not _NARROWER & features.keys()
