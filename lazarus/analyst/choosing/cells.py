"""Any cell of any table, found by the words around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from lazarus.analyst.choosing.statements import covers, is_in
from lazarus.analyst.names import short_name
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.store.view import CorpusView
from lazarus.text.stems import stem
from lazarus.text.words import label_key, phrase_key, spellings
from lazarus.values.facts import Cell, Fact, Table

Stems = frozenset[str]

_FOOTNOTE = re.compile(
    r"\(\s*(?:\d{1,2}|[a-z])\s*\)|\(note[^)]*\)"
    r"|\((?:loss|income|expense|benefit|used in|decrease|increase|deficit|gain)e?s?\)",
    re.I,
)
_ADJUSTMENT = re.compile(r"adjustments?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
#: What a word is worth by where it is found.
_IN_ROW, _IN_TITLE, _IN_LEAD, _IN_SECTION = 1.0, 0.75, 0.55, 0.3
#: A rival this close to the best cell is as good a reading of the question.
_AS_GOOD = 0.12
_MOST_PARTS = 6


@dataclass(frozen=True)
class Query:
    #: Each must be found in the cell's row, column, or the table's title, lead or section.
    words: tuple[str, ...]
    measure: Measure | None = None
    hints: tuple[str, ...] = ()
    #: "count" or "money", where the question shows which it wants.
    kind: str = ""
    #: Statements that the asker points to.
    statements: frozenset[str] = frozenset()
    #: The measure for the whole company. A column that holds it is a breakdown of the measure.
    whole: Decimal | None = None
    #: Whether it is something spent, which no balance is.
    spending: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    fact: Fact
    score: float
    #: Words of its row and column that the query does not account for.
    surplus: Stems
    #: Whether its row and column hold all of the query's words, with no help from the title.
    is_labelled: bool


@dataclass(frozen=True, slots=True)
class _Text:
    stems: Stems
    #: The key of each measure that it names, and the stems that name it.
    measures: dict[str, Stems] = field(default_factory=dict)
    #: Those that say that it is not as reported. "Adjustments" is not "adjusted".
    marks: Stems = frozenset()


class CellFinder:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._synonyms: dict[str, Stems] = {}
        for group in catalogue.synonyms:
            stems = stems_of(group)
            self._synonyms |= {one: stems | self._synonyms.get(one, stems) for one in stems}
        self.neutral = self._role("neutral")
        self._benign = self._role("benign")
        self._marked = self._role("not_as_reported")
        self.text = lru_cache(maxsize=1 << 15)(self._read)

    def find(self, query: Query, sha256: str, period: Period, corpus: CorpusView) -> list[Match]:
        """The cells for the period that fit, best first."""
        wanted = self._either(query.words)
        if not (query.measure or stems_of(query.words) - self.neutral - self._benign):
            return []
        company = stems_of(phrase_key(short_name(corpus.filing(sha256).company or "")))
        matches = [
            match
            for table, stems in corpus.derive(sha256, "table words", lambda: _words(sha256, corpus))
            if all(word & stems for word in wanted)
            for cell in table.cells
            if _is_for(cell, table, period, sha256, corpus) and _fits_unit(cell, query)
            if (match := self._match(query, wanted, Fact(sha256, table, cell), company))
        ]
        return sorted(matches, key=lambda match: -match.score)

    def doubt(self, matches: Sequence[Match]) -> str:
        """Why the best match may not be what was meant; "" if it is clear."""
        best = matches[0]
        cell = best.fact.cell
        for rival in matches[1:]:
            is_close = best.score - rival.score < _AS_GOOD and rival.is_labelled >= best.is_labelled
            if is_close and not _agree(cell, rival.fact.cell):
                return f'"{path_of(rival.fact.cell)}" on page {rival.fact.table.page} fits as well'
        if best.surplus - self._benign:
            return f'"{path_of(cell)}" is the nearest row, and is not worded as the question is'
        return ""

    def _match(
        self, query: Query, wanted: Sequence[Stems], fact: Fact, company: Stems
    ) -> Match | None:
        cell, table = fact.cell, fact.table
        label, heading = self.text(cell.label), self.text(_YEAR.sub(" ", cell.heading))
        axes = [label, heading, *map(self.text, _parents(cell))]
        title, lead = self.text(table.title), self.text(table.lead)
        in_axes = frozenset().union(*(axis.stems for axis in axes))
        places = (
            (in_axes, _IN_ROW),
            (title.stems, _IN_TITLE),
            (lead.stems, _IN_LEAD),
            (self.text(table.section).stems, _IN_SECTION),
        )
        worth = [next((w for stems, w in places if word & stems), 0) for word in wanted]
        asked = frozenset().union(*wanted)
        if not all(worth) or any(text.marks - asked for text in (*axes, self.text(table.entity))):
            return None
        if query.measure:
            placed = self._place_measure(query, fact, axes, (title, lead), asked)
            if placed is None:
                return None
            worth.append(placed[0])
            asked |= placed[1]
        hints = frozenset[str]().union(*self._either(query.hints))
        known = asked | self.neutral | company | hints
        surplus = (label.stems | {s for s in heading.stems if s.isalpha()}) - known
        if (max(worth) < _IN_TITLE and surplus) or (
            surplus & label.stems and not label.stems & asked
        ):
            return None
        exact = stems_of(query.words)
        is_face_row = (
            not (query.measure or query.statements or surplus)
            and exact <= label.stems
            and _is_level(fact)
        )
        score = (
            sum(worth) / len(worth)
            - 0.22 * min(len(surplus - self._benign), 4)
            - 0.05 * len(surplus & self._benign)
            + (
                0.2
                if is_face_row
                else -0.07 * min(len(in_axes - label.stems - heading.stems - known), 3)
            )
            + 0.04 * len(hints & (in_axes | title.stems | lead.stems) - self.neutral)
            - 0.15 * _is_namesake(heading.stems - asked, company)
            + 0.03 * bool(exact <= in_axes)
            + _standing(fact, query)
        )
        return (
            Match(fact, score, surplus, all(word & in_axes for word in wanted))
            if score > 0.3
            else None
        )

    def _place_measure(
        self, query: Query, fact: Fact, axes: Sequence[_Text], around: Sequence[_Text], asked: Stems
    ) -> tuple[float, Stems] | None:
        """What the measure's place is worth, and the words that name it there."""
        assert query.measure
        key, cell = query.measure.key, fact.cell
        if isinstance(query.measure, Concept):
            parents = [label_key(parent) for parent in cell.parents]
            if query.measure.rank(label_key(cell.label), parents) is not None:
                return _IN_ROW, axes[0].measures.get(key, axes[0].stems - self._marked)
        for axis in axes:
            if key in axis.measures:
                return _IN_ROW, axis.measures[key]
            if any(not stems <= asked for stems in axis.measures.values()):
                return None  # the row or the column is of some other measure
        if query.whole and _is_part_of(query.whole, fact):
            return 0.9, frozenset()
        found = (
            w for text, w in zip(around, (_IN_TITLE, _IN_LEAD), strict=True) if key in text.measures
        )
        return next(((worth, frozenset[str]()) for worth in found), None)

    def _either(self, words: Sequence[str]) -> list[Stems]:
        return [self._synonyms.get(one, frozenset({one})) for one in stems_of(words)]

    def _read(self, text: str) -> _Text:
        text = _FOOTNOTE.sub(" ", text)
        measures: dict[str, Stems] = {}
        for mention in self._catalogue.mentioned(text):
            measures[mention.measure.key] = stems_of(phrase_key(text[slice(*mention.span)]))
        return _Text(_stems(text), measures, _stems(_ADJUSTMENT.sub(" ", text)) & self._marked)

    def _role(self, role: str) -> Stems:
        phrases = (p for template in self._catalogue.phrases[role] for p in spellings(template))
        return stems_of(key for phrase in phrases for key in phrase_key(phrase))


def stems_of(keys: Iterable[str]) -> Stems:
    return frozenset(filter(None, (stem(key) for key in keys if key[:1].isalnum())))


def path_of(cell: Cell) -> str:
    return " > ".join((*cell.parents[-1:], cell.label))


@lru_cache(maxsize=1 << 15)
def _stems(text: str) -> Stems:
    for name, letters in (("united states(?: of america)?", "US"), ("united kingdom", "UK")):
        text = re.sub(name, letters, text, flags=re.IGNORECASE)
    return stems_of(phrase_key(text))


def _words(sha256: str, corpus: CorpusView) -> list[tuple[Table, Stems]]:
    return [(t, frozenset().union(*map(_stems, set(_texts(t))))) for t in corpus.tables(sha256)]


def _texts(table: Table) -> Iterator[str]:
    yield from (table.title, table.lead, table.section)
    for cell in table.cells:
        yield from (cell.label, cell.heading, *cell.parents)


def _is_for(cell: Cell, table: Table, period: Period, sha256: str, corpus: CorpusView) -> bool:
    """A table with no dates at all is as of its filing's own period."""
    if cell.period:
        return covers(cell, period)
    filing = corpus.filing(sha256)
    own = (filing.fiscal_year, filing.fiscal_quarter or 4) == (period.fiscal_year, period.quarter)
    return own and not any(other.period for other in table.cells)


def _parents(cell: Cell) -> Iterator[str]:
    """Innermost first. "Consolidated" is under no segment, however the page indents it."""
    for parent in reversed(cell.parents):
        yield parent
        if parent.lower().startswith("consolidated"):
            break


def _is_level(fact: Fact) -> bool:
    """Whether it is a statement's own figure for its label, and not the year's change in that."""
    moves = any(re.search(r"change|increase", parent, re.I) for parent in fact.cell.parents)
    return fact.table.statement in ("income", "balance") or (
        fact.table.statement == "cash_flow" and bool(fact.cell.parents) and not moves
    )


def _is_namesake(heading: Stems, company: Stems) -> bool:
    """A column headed by a part of the company's name is likelier a segment than the whole."""
    return bool(heading & company) and not company <= heading


def _is_part_of(whole: Decimal, fact: Fact) -> bool:
    """A statement's column holds many things, so there only a row just above can be a part."""
    cell, table = fact.cell, fact.table
    rows = [c.row for c in table.cells if c.amount == whole and c.column == cell.column]
    return any(not table.statement or 0 < row - cell.row <= _MOST_PARTS for row in rows)


def _fits_unit(cell: Cell, query: Query) -> bool:
    if query.spending and cell.period and cell.period.months == 0:
        return False
    if query.measure:
        return is_in(cell.unit, query.measure.unit)
    if query.kind == "money":
        return bool(currency_of(cell.unit))
    return cell.unit == query.kind or not query.kind


def _standing(fact: Fact, query: Query) -> float:
    """The audited statements and their notes come before the commentary that repeats them."""
    table, cell = fact.table, fact.cell
    return (
        0.06 * bool(table.statement)
        + 0.3 * (table.statement in query.statements)
        + 0.04 * ("Note" in table.section)
        + 0.15 * (query.whole is not None and _next_total(fact) == query.whole)
        - 0.3 * bool(table.entity)
        - 0.15 * (cell.period is None)
        - 0.15 * (cell.unit == "percent" and "%" in cell.heading and not query.kind)
    )


def _next_total(fact: Fact) -> Decimal | None:
    cell = fact.cell
    below = (c for c in fact.table.cells if c.column == cell.column and c.row > cell.row)
    return next((c.amount for c in below if c.label.lower().startswith("total")), None)


def _agree(one: Cell, other: Cell) -> bool:
    """Whether two cells print one figure, perhaps rounded or with the other sign."""
    gap = abs(abs(one.amount) - abs(other.amount))
    return one.unit == other.unit and gap <= abs(one.amount) / 200
