"""Why the best-ranked fact may still not be the figure that was asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.signs import is_per_something_else, signed_amount
from lazarus.analyst.choosing.statements import covers
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.index import head_of, stems_in, stems_of
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.retrieval.facts.wanted import kind_of
from lazarus.values.facts import Cell

#: A feature that keeps a reading from being verified however well it ranks, and the reason.
_MISMATCHES = {
    "other_measure": "it is a {measure}, which is not what was asked",
    "other_unit": "it is not in the unit that was asked for",
    "in_deduction": "its label has some of the asked words only as what it holds or leaves out",
    "remainder": "it is only what the other rows leave over",
    "other_quotient": "it is a figure per something else",
    "basis_outside": "the row does not say that it is on the basis asked for",
    "in_section": "only the heading of its section has some of the question's words",
    "end_of_range": "it is one end of a range",
    "unnamed": "its own label has none of the question's words",
}
#: Some notes give every amount in thousands, in their sentences too.
_SCALED_TEXT = re.compile(
    r"(?i)\((?:all )?(?:dollars|amounts|dollar amounts) in (?:thousands|millions)"
)
#: Without one of these, brackets more likely mark a deduction than a negative figure.
_EITHER_SIGN = re.compile(
    r"(?i)loss|gain|income|earning|profit|ebit|\bnet\b|change|cash|deficit|adjust|effect|impact"
    r"|result|margin|status|capital|equity|ffo|oibda|development|\("
)
_OPENS_A_PERIOD = re.compile(r"(?i)\b(?:began|started|(?:beginning|start) of)\b")
_TWELVE_MONTHS = re.compile(r"(?i)twelve|12|trailing|ltm|ttm|year|5[23]|four quarters")


@dataclass(frozen=True)
class Cautions:
    best: RankedFact
    line: Line
    ledger: Ledger
    #: Whether the question leaves the period open.
    is_undated: bool
    period: Period

    def __iter__(self) -> Iterator[str]:
        features, cell = self.best.match.features, self.best.fact.cell
        mismatches = (reason for name, reason in _MISMATCHES.items() if name in features)
        yield from (reason.format(measure=cell.measure) for reason in mismatches)
        yield from self._of_entity()
        yield from self._of_period()
        yield from self._of_amount()

    def _of_entity(self) -> Iterator[str]:
        features = self.best.match.features
        if "other_entity" in features and not self.ledger.entity:
            yield "it is not the consolidated company's"
        is_one_word = len(self.line.identity) == 1 and "has_verb" not in features
        if "surplus_label" in features and is_one_word and not self.line.measure:
            yield "its label names something narrower than the one word that was asked"
        said = [word for word in self.line.words if word.standing != "aside"]
        is_name = all(word.text.istitle() or word.keys[0] == "end" for word in said)
        if is_name and any(word.standing == "name" for word in said) and self._is_a_heading(said):
            yield "the question names a part of the company, and no line of it"
        if self.best.row.in_sentence and "name_outside" in features:
            yield "its sentence has the name that was asked for, but not beside this figure"
        if "in_topic" in features and "other_line" in features:
            yield "its sentence names another line, and only its heading has the one asked for"
        is_plain = self.line.measure and not self.line.narrowing and not self.best.row.in_sentence
        if is_plain and "other_line" in features and "catalogue_label" not in features:
            yield "its label names another line of the catalogue"
        if self._lacks_its_head():
            yield "the question has the end of its label, and not the words that say what it is"
        if "other_member" in features and "sole" not in features:
            yield f"it is for {' and '.join(self.best.fact.cell.members or ())}"

    def _lacks_its_head(self) -> bool:
        """ "Rental expense" is not the "Interest component of rental expense"."""
        match, head = self.best.match, head_of(self.best.fact.cell.label)
        is_unasked = "other_head" in match.features and "catalogue_label" not in match.features
        return bool(head) and is_unasked and head <= match.surplus

    def _is_a_heading(self, words: Sequence[Wording]) -> bool:
        """Whether the row is a part's, and what it measures is said elsewhere or nowhere."""
        cell, named = self.best.fact.cell, stems_of(key for word in words for key in word.keys)
        is_member = bool(named & stems_in(" ".join(cell.members or ())))
        return is_member or not named & stems_in(cell.label)

    def _of_period(self) -> Iterator[str]:
        cell, in_sentence = self.best.fact.cell, self.best.row.in_sentence
        if cell.period is None and not (self.is_undated and in_sentence):
            yield "it has no date"
        if cell.period and in_sentence and not (self.is_undated or covers(cell, self.period)):
            yield f"it is for {cell.heading or cell.period}"
        is_opening = in_sentence and _OPENS_A_PERIOD.search(cell.label)
        if is_opening and not (self.line.opening or _OPENS_A_PERIOD.search(self.line.text)):
            yield "it is for the start of the period"
        is_at_a_day = cell.period and not cell.period.months
        if cell.period and not (is_at_a_day or self.ledger.sources(cell.period)):
            yield "its period is not one that the filing reports on"
        # Elsewhere a balance may stand under a bare year, which reads as a span.
        is_sure = in_sentence or self.best.fact.table.statement
        if is_sure and "span_for_instant" in self.best.match.features:
            yield "it is for a span of time, and the question names a day"
        concept = self.line.measure if isinstance(self.line.measure, Concept) else None
        is_flow = concept and concept.statement in ("income", "cash_flow") and self.period.months
        if is_flow and in_sentence and cell.period and cell.period.months == 0:
            yield "it is given as of a day, and the question names a span of time"
        is_year_end = cell.period and (cell.period.months, cell.period.quarter) == (0, 4)
        if is_year_end and self.period.months == 3 and cell.unit == "percent":
            yield "it may be the rate for the whole year"
        is_trailing = cell.period and cell.period.months == 12 and cell.period.quarter < 4
        if is_trailing and not (in_sentence or _TWELVE_MONTHS.search(cell.heading)):
            yield "its heading does not say how long its period is"

    def _of_amount(self) -> Iterator[str]:
        fact, line = self.best.fact, self.line
        is_money = line.measure and line.measure.unit == "usd" and not line.says("ratio", "rate")
        if is_money and "unasked_percent" in self.best.match.features:
            yield "it is a percentage, and not an amount"
        is_cost = line.says("expense", "cost", "charge") and fact.cell.measure == "level"
        words = f"{line.text} {fact.cell.subject} {fact.cell.label}"
        is_deducted = kind_of(fact.cell.unit) == "money" and fact.cell.measure == "level"
        is_deducted = is_deducted and not _EITHER_SIGN.search(words)
        is_deducted = is_deducted and not (line.measure and not line.narrowing)
        if (is_cost or is_deducted) and signed_amount(fact, line) < 0:
            yield "it is printed as a negative, and may be a cost or a credit"
        if fact.table.doubt:
            yield fact.table.doubt
        elif self._lacks_scale() or is_per_something_else(fact, line):
            yield "its scale is not stated beside it"

    def _lacks_scale(self) -> bool:
        fact, corpus = self.best.fact, self.ledger.corpus
        cell, table = fact.cell, fact.table
        if kind_of(cell.unit) != "money" or cell.scale > 1 or cell.tag or _is_a_price(cell):
            return False
        if self.best.row.in_sentence:
            return bool(_SCALED_TEXT.search(corpus.page(fact.sha256, table.page).text))
        statements = corpus.statements(fact.sha256)
        is_whole = statements and not any(other.scale > 1 for other in statements[0].cells)
        return not (is_whole or table.scale_note or table.statement)


def _is_a_price(cell: Cell) -> bool:
    """Only a price or a pay packet is printed to the cent, or to seven digits."""
    return len(cell.printed.partition(".")[2].strip(" )")) == 2 or abs(cell.amount) >= 10**6
