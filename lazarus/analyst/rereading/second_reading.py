"""A company's facts, ranked against all of a question's words.

The grammar may take "and", "per" or "cut" for arithmetic, or the wrong noun for the line. Here
nothing is parsed, and a date or a unit that does not quite fit only counts against a fact.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lazarus.analyst.choosing.aspects import is_tax_effect
from lazarus.analyst.choosing.rows import RowChooser
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.rereading.overlap import Overlap
from lazarus.finance.periods import Period, find_periods
from lazarus.finance.quantities import currency_of
from lazarus.question.lines import aside_words, read_line
from lazarus.question.request import Request
from lazarus.question.subject import Line
from lazarus.question.tokens import Token, has
from lazarus.retrieval.facts.index import FactIndex
from lazarus.retrieval.facts.ranker import RankedFact, recency, scored, with_text_above
from lazarus.retrieval.facts.signals import Features
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.values.facts import Cell, Fact
from lazarus.values.filing import Filing

_MOST_CANDIDATES = 30
_DENYING = ("not", "before", "opposed", "rather", "instead")
_ENDS_A_PHRASE = ("stop", "comma", "dash", "colon", "close", "period", "company")
_RATES = ("rate", "margin", "stake", "yield")


@dataclass(frozen=True)
class SecondReading:
    request: Request
    rows: RowChooser

    @cached_property
    def line(self) -> Line:
        """The question's words, and as asides those of its remarks."""
        said = [*_without_denied(self.request.tokens)]
        asking = [token for token in said if token in self._asking]
        line = read_line(asking, self.rows.ranker.catalogue, literal=True)
        own = {key for word in line.words for key in word.keys}
        remarks = aside_words([token for token in said if token not in asking])
        asides = (replace(w, standing="aside") for w in remarks if not own.issuperset(w.keys))
        return replace(line, words=(*line.words, *asides))

    @cached_property
    def period(self) -> Period:
        period = self.rows.newest or self.rows.ledger.anchor
        assert period
        return period

    def candidates(self) -> list[RankedFact]:
        """Each with the features that the weights for a `question` combine."""
        request, ranker, corpus = self.request, self.rows.ranker, self.rows.ledger.corpus
        if not (filings := self._filings()):
            return []
        terms = ranker.terms(self.line, filings, corpus)
        wanted = Wanted(
            self._kind if self._kind != "money" or request.style.unit else "",
            None,
            request.statements,
            instant=request.timing.instant,
            spending=self.line.spending,
            newest=self.rows.newest,
        )
        overlap = Overlap(request.focus, terms, FactIndex.of(filings[0].sha256, corpus))
        matched = ranker.candidates(terms, filings, corpus, self._may_serve, wanted, self._nearness)
        found = [each.having(**overlap.features(each)) for each in scored([*matched], "words")]
        found = sorted(found, key=_promise, reverse=True)[:_MOST_CANDIDATES]
        found = scored([with_text_above(each, wanted, corpus) for each in found], "words")
        best = {
            name: max((each.match.features.get(name, 0) for each in found), default=0)
            for name in ("share_around", "share_in_row")
        }
        return [
            each.having(
                first_score=each.score / 5,
                **{f"{n}_gap": top - each.match.features.get(n, 0) for n, top in best.items()},
                **self._of_kind(each),
                **self._of_period(each),
            )
            for each in found
        ]

    def _filings(self) -> list[Filing]:
        ledger = self.rows.ledger
        annual = ledger.sources(ledger.anchor)[:1] if self.rows.newest and ledger.anchor else []
        found = dict.fromkeys([*ledger.sources(self.period)[:2], *annual])
        return list(found) or ledger.nearest(self.period)

    def _may_serve(self, fact: Fact) -> bool:
        cell, rows = fact.cell, self.rows
        is_converted = rows.currency and currency_of(cell.unit) not in (None, rows.currency)
        # The sign of a change on the cash flow statement is the cash's, and not its line's.
        is_cash_effect = fact.table.statement == "cash_flow" and cell.measure == "change"
        if (
            is_converted
            or is_cash_effect
            or is_tax_effect(self.line, fact)
            or "guidance" in (cell.basis or ())
            or rows.page not in (None, fact.table.page)
        ):
            return False
        if cell.period is None:
            return not any(other.period for other in fact.table.cells)
        # A sentence may date an event by a day or a quarter of the year that is asked about.
        is_event = len(fact.table.cells) == 1 and not self._names_a_span
        is_within = is_event and cell.period.fiscal_year == self.period.fiscal_year
        return bool(rows.newest) or is_within or covers(cell, self.period)

    @cached_property
    def _names_a_span(self) -> bool:
        named = self.request.scope.periods
        return bool(self.request.timing.trailing_days) or any(p.quarter or p.months for p in named)

    def _nearness(self, cell: Cell) -> tuple[int, ...]:
        return covers(cell, self.period), *recency(cell)

    @cached_property
    def _asking(self) -> list[Token]:
        return self.request.in_focus

    @cached_property
    def _kind(self) -> str:
        """ "count", "percent" or "money", where the question's words show which it wants."""
        asking, keys = self._asking, {key for token in self._asking for key in token.keys}
        if has(asking, "count") and self.request.style.unit != "currency":
            return "count"
        if has(asking, "share", "percent", "growth") or not keys.isdisjoint(_RATES):
            return "percent"
        is_money = (
            "much" in keys or {"per", "share"} <= keys or has(asking, "currency", "spend", "paid")
        )
        return "money" if is_money else ""

    def _of_kind(self, ranked: RankedFact) -> Features:
        cell, statement = ranked.fact.cell, ranked.fact.table.statement
        kind = kind_of(cell.unit).replace("per_share", "money")
        is_move = cell.measure in ("change", "growth")
        asks_move = has(self._asking, "change", "growth", "up", "down")
        digits = re.escape(re.sub(r"^\D+|\D+$", "", cell.printed) or cell.printed)
        return {
            "asked_unit": kind == self._kind,
            "unasked_unit": bool(self._kind) and kind != self._kind,
            "unasked_move": is_move and not asks_move,
            "level_for_move": asks_move and not is_move,
            "asked_share": cell.measure == "share" and has(self._asking, "share"),
            "cash_effect": statement == "cash_flow" and is_move,
            "late_in_sentence": ranked.row.in_sentence and min(cell.column, 3) / 2,
            "in_question": bool(re.search(rf"(?<![\d.,]){digits}(?!\d)", self.request.text)),
        }

    def _of_period(self, ranked: RankedFact) -> Features:
        cell, in_sentence = ranked.fact.cell, ranked.row.in_sentence
        fits = covers(cell, self.period)
        asked = self.request.scope.periods[-1:] if in_sentence and not fits else ()
        dates = [(a, b) for a in asked for b in find_periods(ranked.fact.table.lead)]
        is_flow = self.line.spending or not self.request.timing.instant
        return {
            "in_period": fits,
            "other_span": bool(cell.period) and not (fits or self.rows.newest),
            "undated_sentence": in_sentence and not cell.period,
            "names_the_month": any(
                a.month and (a.year, a.month) == (b.year, b.month) for a, b in dates
            ),
            "names_other_years": bool(dates) and all(a.year != b.year for a, b in dates),
            "balance_for_flow": bool(cell.period and cell.period.months == 0)
            and is_flow
            and kind_of(cell.unit) == "money",
        }


def _without_denied(tokens: Sequence[Token]) -> Iterator[Token]:
    """In "the trademark's, as opposed to goodwill", the goodwill is what is not wanted."""
    is_denied = False
    for token in tokens:
        is_denied = is_denied and token.role not in _ENDS_A_PHRASE
        yield from () if is_denied else (token,)
        is_denied = is_denied or token.role == "excluding" or token.key in _DENYING


def _promise(ranked: RankedFact) -> float:
    features = ranked.match.features
    return (
        ranked.score / 5 + 3 * features.get("share_around", 0) + 2 * features.get("share_in_row", 0)
    )
