"""How a row and a phrase cover each other, as numbers that the fitted weights combine."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, FactIndex, FactRow, Stems, stems_in
from lazarus.retrieval.facts.terms import AskedTerm, asked_bases
from lazarus.text.words import label_key
from lazarus.values.aspects import Measure
from lazarus.values.facts import Cell, Fact, Statement

Features = dict[str, float]
_MOST_PARTS = 8
_MOST_SURPLUS = 4


@dataclass(frozen=True)
class Wanted:
    """What is known of the figure besides its name. These favour rows, and exclude none."""

    #: "money", "per_share", "percent", "count", another unit, or "" if any will do.
    kind: str = ""
    measure: Measure = "level"
    statements: tuple[Statement, ...] = ()
    #: The catalogue's figure for the line's measure, for the whole company. It is a candidate too,
    #: and a column that adds up to it is a breakdown of that measure.
    whole: Fact | None = None
    #: The newest period on file, where the question names none.
    newest: Period | None = None


@dataclass(frozen=True)
class Match:
    features: Features
    #: The asked terms that are nowhere near the row.
    missing: tuple[AskedTerm, ...] = ()
    #: The stems of its label and column that were not asked for.
    surplus: Stems = frozenset()


@dataclass(frozen=True, slots=True)
class _Text:
    stems: Stems
    #: The key of each measure that it names, and the stems that name it.
    measures: dict[str, Stems] = field(default_factory=dict)


def kind_of(unit: str) -> str:
    if currency_of(unit):
        return "per_share" if unit.endswith("_per_share") else "money"
    return unit


class Matcher:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._text = lru_cache(maxsize=1 << 15)(self._read)

    def match(
        self,
        terms: Sequence[AskedTerm],
        wanted: Wanted,
        row: FactRow,
        cell: Cell,
        index: FactIndex,
        company: Stems,
    ) -> Match:
        features: Features = defaultdict(float, bias=1)
        covered, missing = set(NEUTRAL | company), []
        for term in terms:
            place, stems = self._place(term, row, cell, wanted)
            covered |= stems
            if term.standing == "hint":
                features["hints"] += place == "row" and not stems <= NEUTRAL
            elif place != "row":
                self._score_absence(term, place, index, row, features)
                missing += [] if place else [term]
            elif term.standing in ("verb", "aside"):
                features["hints"] += 1
        surplus = self._surplus(row, frozenset(covered), features)
        strong = [term for term in terms if term.standing in ("name", "head", "attached")]
        features["coverage"] = 1 - sum(t in missing for t in strong) / len(strong) if strong else 0
        features["unnamed"] = not any(
            self._place(term, row, cell, wanted)[0] in ("row", "total") for term in strong or terms
        )
        features["exact"] = not (
            surplus
            or features["in_title"]
            or features["in_lead"]
            or features["in_sentence"]
            or any(t in missing for t in strong)
        )
        features.update(_aspects(terms, wanted, row, cell, frozenset(covered)))
        features.update(_standing(wanted, row, cell))
        return Match({name: float(v) for name, v in features.items() if v}, tuple(missing), surplus)

    def _place(
        self, term: AskedTerm, row: FactRow, cell: Cell, wanted: Wanted
    ) -> tuple[str, Stems]:
        """The nearest place that has the term, and the stems that it accounts for there."""
        table = row.table
        axes = [cell.label, cell.subject, cell.heading, *row.parents, table.entity]
        if isinstance(term.measure, Concept):
            parents = [_label_key(parent) for parent in cell.parents]
            tag = (cell.tag or "").partition(":")[2]
            if term.measure.rank(_label_key(cell.label), parents) is not None:
                named = self._text(cell.label).measures.get(term.measure.key)
                return "row", named or stems_in(cell.label)
            if tag and tag in (term.measure.key, *term.measure.tags):
                return "row", self._found(term, axes)
        if stems := self._found(term, axes):
            return "row", stems
        if term.basis and term.basis in (cell.basis or ()):
            return "row", frozenset()
        whole = wanted.whole
        if (
            whole
            and term.measure
            and term.standing == "head"
            and _is_part(cell, row, whole.cell.amount)
        ):
            return "total", frozenset()
        around = (("title", table.title), ("lead", table.lead), ("section", table.section))
        found = ((place, self._found(term, [text])) for place, text in around)
        return next(((place, stems) for place, stems in found if stems), ("", frozenset()))

    def _found(self, term: AskedTerm, texts: Sequence[str]) -> Stems:
        if term.measure:
            named = (self._text(text).measures.get(term.measure.key) for text in texts if text)
            if stems := next(filter(None, named), None):
                return stems | term.spellings[0]
        return term.found_in(frozenset().union(*map(stems_in, texts)))

    def _score_absence(
        self, term: AskedTerm, place: str, index: FactIndex, row: FactRow, features: Features
    ) -> None:
        is_weak = term.standing in ("verb", "aside")
        if place:
            name = "in_sentence" if place == "lead" and row.in_sentence else f"in_{place}"
            features["hints" if is_weak else name] += 0.5 if is_weak else 1
            features["name_outside"] += term.standing == "name"
            return
        is_label = any(all(s in index.labelled for s in spelling) for spelling in term.spellings)
        if term.measure and term.standing == "head":
            features["missing_measure"] += 1
        elif term.standing in ("name", "head"):
            rarity = max(index.rarity(stem) for stem in term.spellings[0])
            features[f"missing_{term.standing}"] += 0.5 + rarity / 2
        else:
            features[f"missing_{term.standing}" if is_label else "missing_unknown"] += 1

    def _surplus(self, row: FactRow, covered: Stems, features: Features) -> Stems:
        cell = row.cells[0]
        label = frozenset(s for s in stems_in(cell.label) - covered if not s[0].isdigit())
        column = (row.column | stems_in(cell.subject)) - covered
        parent = frozenset().union(*map(stems_in, row.parents[:2])) - covered
        where = "sentence" if row.in_sentence else "label"
        features[f"surplus_{where}"] = min(len(label - BENIGN), _MOST_SURPLUS)
        features["any_surplus"] = bool((label | column) - BENIGN)
        features["surplus_benign"] = min(len((label | column) & BENIGN), _MOST_SURPLUS)
        features["surplus_column"] = min(len(column - BENIGN), _MOST_SURPLUS)
        features["surplus_parent"] = min(len(parent - BENIGN), _MOST_SURPLUS)
        features["surplus_title"] = min(len(stems_in(row.table.title) - covered), _MOST_SURPLUS)
        named = self._text(cell.label).measures.values()
        features["other_line"] = any(not stems <= covered | BENIGN for stems in named)
        return label | column

    def _read(self, text: str) -> _Text:
        mentions = self._catalogue.mentioned(re.sub(r"\([^()]{0,12}\)", " ", text[:600]))
        bare = re.sub(r"\([^()]{0,12}\)", " ", text[:600])
        return _Text(
            stems_in(text), {m.measure.key: stems_in(bare[slice(*m.span)]) for m in mentions}
        )


_label_key = lru_cache(maxsize=1 << 15)(label_key)


def _aspects(
    terms: Sequence[AskedTerm], wanted: Wanted, row: FactRow, cell: Cell, covered: Stems
) -> Features:
    kind, measure = kind_of(cell.unit), cell.measure or "level"
    members = frozenset().union(*map(stems_in, cell.members or ()))
    unasked = set(cell.basis or ()) - asked_bases(terms) - {"restated"}
    moves = {"change", "growth"}
    return {
        "other_unit": bool(wanted.kind) and kind != wanted.kind,
        "unasked_percent": not wanted.kind and kind == "percent",
        "other_measure": measure != wanted.measure and bool({measure, wanted.measure} & moves),
        "unasked_share": measure == "share" and wanted.measure != "share",
        "end_of_range": measure in ("low", "high"),
        "other_basis": bool(unasked),
        "other_member": bool(members - covered),
        "unknown_member": cell.members is None,
        "other_entity": bool(stems_in(row.table.entity) - covered),
        "undated": cell.period is None,
    }


def _standing(wanted: Wanted, row: FactRow, cell: Cell) -> Features:
    """The audited statements and their notes come before the commentary that repeats them."""
    table, newest = row.table, wanted.newest
    behind = 0
    if newest and cell.period:
        behind = (
            4 * (newest.fiscal_year - cell.period.fiscal_year)
            + newest.quarter
            - cell.period.quarter
        )
    return {
        "on_statement": bool(table.statement),
        "on_named_statement": table.statement in wanted.statements,
        "in_notes": "Note" in table.section,
        "sentence": row.in_sentence,
        "total_row": cell.label.lower().startswith("total"),
        "catalogue": wanted.whole is not None and row.fact(cell) == wanted.whole,
        "years_old": min(max(behind, 0) / 4, 2),
    }


def _is_part(cell: Cell, row: FactRow, whole: Decimal) -> bool:
    """Whether the whole stands below it, or beside it. On a statement it must be close below."""
    table = row.table
    if row.in_sentence or cell.amount == whole or abs(cell.amount) > 2 * abs(whole):
        return False
    for other in table.cells:
        if other.amount == whole and other.period == cell.period:
            gap = other.row - cell.row
            if other.column == cell.column and (0 < gap <= _MOST_PARTS or not table.statement):
                return True
            if not gap:
                return True
    return False
