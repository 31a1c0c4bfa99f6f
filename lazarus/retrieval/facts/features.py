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
from lazarus.retrieval.facts.index import (
    BENIGN,
    LABEL_WORDS,
    NEUTRAL,
    FactIndex,
    FactRow,
    Stems,
    stems_in,
)
from lazarus.retrieval.facts.terms import AskedTerm, asked_bases, naming_stems
from lazarus.text.words import label_key
from lazarus.values.aspects import Measure
from lazarus.values.facts import Cell, Fact, Statement

Features = dict[str, float]
_MOST_PARTS = 8
_MOST_SURPLUS = 4
_MISFITS = ("other_unit", "other_measure", "other_entity", "other_line", "unasked_share", "unnamed")
_BRACKETED = re.compile(r"\([^()]*\)")
#: Words that make a row another row, however well its label fits the catalogue.
_DEPARTURES = stems_in("adjusted non-GAAP excluding pro forma")


@dataclass(frozen=True)
class Wanted:
    """What is known of the figure besides its name. These favour rows, and exclude none."""

    #: "money", "per_share", "percent", "count", another unit, or "" if any will do.
    kind: str = ""
    #: None if a level and a change will do alike.
    measure: Measure | None = "level"
    statements: tuple[Statement, ...] = ()
    #: The catalogue's figure for the line's measure, for the whole company. It is a candidate too,
    #: and a column that adds up to it is a breakdown of that measure.
    whole: Fact | None = None
    #: The newest period on file, where the question names none.
    newest: Period | None = None


@dataclass(frozen=True)
class Match:
    features: Features
    #: The asked terms that may narrow the line, and are nowhere near the row.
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
        covered, places = NEUTRAL | company, {}
        for term in terms:
            places[term], stems = self._place(term, row, cell, wanted)
            covered |= stems
            _score_place(term, places[term], index, row, features)
        surplus = self._surplus(row, covered, features)
        naming = [term for term in terms if _names(term, index)]
        missing = tuple(term for term in naming if not places[term])
        if naming:
            features["coverage"] = 1 - len(missing) / len(naming)
            features["unnamed"] = not any(places[term] in ("row", "total") for term in naming)
            features["exact"] = not surplus and all(places[term] == "row" for term in naming)
        else:
            features["unnamed"] = not features["hints"]
        features.update(_aspects(terms, wanted, row, cell, covered))
        features.update(_standing(wanted, row, cell))
        is_near = bool(naming) and all(places[term] in ("row", "total", "title") for term in naming)
        features["covers"] = is_near and not any(features[name] for name in _MISFITS)
        return Match({name: float(v) for name, v in features.items() if v}, missing, surplus)

    def _place(
        self, term: AskedTerm, row: FactRow, cell: Cell, wanted: Wanted
    ) -> tuple[str, Stems]:
        """The nearest place that has the term, and the stems that it accounts for there."""
        table = row.table
        axes = [cell.label, cell.subject, "" if row.in_sentence else cell.heading, *row.parents]
        stems = self._found(term, [*axes, table.entity])
        if isinstance(term.measure, Concept):
            parents = [_label_key(parent) for parent in cell.parents]
            if term.measure.rank(_label_key(cell.label), parents) is not None:
                is_label = term.measure.has_label(_label_key(cell.label))
                is_whole = is_label or (term.measure.statement and not row.in_sentence)
                named = stems_in(cell.label) & naming_stems(term.measure)
                return "row", stems | (stems_in(cell.label) - _DEPARTURES if is_whole else named)
            if (cell.tag or "").partition(":")[2] in (term.measure.key, *term.measure.tags):
                return "row", stems
        if stems or (term.basis and term.basis in (cell.basis or ())):
            return "row", stems
        if wanted.whole and term.is_main and _is_part(cell, row, wanted.whole.cell.amount):
            return "total", self._found(term, [table.title])
        around = (("title", table.title), ("lead", table.lead), ("section", table.section))
        found = ((place, self._found(term, [text])) for place, text in around)
        place, stems = next((pair for pair in found if pair[1]), ("", frozenset()))
        # A schedule's rows are only years, so its caption is their label.
        return "row" if cell.due and place in ("title", "lead") else place, stems

    def _found(self, term: AskedTerm, texts: Sequence[str]) -> Stems:
        if term.measure:
            named = (self._text(text).measures.get(term.measure.key) for text in texts if text)
            if stems := next(filter(None, named), None):
                return stems | term.spellings[0]
        return term.found_in(frozenset().union(*map(stems_in, texts)))

    def _surplus(self, row: FactRow, covered: Stems, features: Features) -> Stems:
        """Scores the words of the row that were not asked for, and returns the nearest of them."""
        cell = row.cells[0]
        whole = frozenset(stem for stem in stems_in(cell.label) - covered if not stem[0].isdigit())
        label = whole & stems_in(_BRACKETED.sub(" ", cell.label))
        column = row.column - covered - whole
        above = {
            "subject": stems_in(cell.subject),
            "parent": frozenset().union(*map(stems_in, row.parents[:2])),
            "title": stems_in(row.table.title),
        }
        counts = {name: stems - covered - BENIGN for name, stems in above.items()} | {
            "sentence" if row.in_sentence else "label": label - BENIGN,
            "column": column - BENIGN,
            "bracketed": whole - label,
            "benign": (label | column) & BENIGN,
        }
        features.update({f"surplus_{k}": min(len(v), _MOST_SURPLUS) for k, v in counts.items()})
        features["any_surplus"] = bool((label | column) - BENIGN)
        features["total_of_other"] = stems_in(cell.label) <= NEUTRAL and bool(
            counts["subject"] or counts["parent"]
        )
        for name, texts in (
            ("other_line", [cell.label]),
            ("under_other_line", [cell.subject, cell.heading, *row.parents[:1]]),
        ):
            named = (stems for text in texts for stems in self._text(text).measures.values())
            features[name] = any(not stems <= covered | BENIGN for stems in named)
        return label | column

    def _read(self, text: str) -> _Text:
        bare = _BRACKETED.sub(" ", text[:600])
        mentions = self._catalogue.mentioned(bare)
        return _Text(
            stems_in(text), {m.measure.key: stems_in(bare[slice(*m.span)]) for m in mentions}
        )


def _names(term: AskedTerm, index: FactIndex) -> bool:
    """Whether the term may narrow the line, going by where it stands and by how filings use it."""
    return term.standing in ("name", "head") or (
        term.standing == "attached" and _is_label(term, index)
    )


def _is_label(term: AskedTerm, index: FactIndex) -> bool:
    spelt = (all(s in index.labelled or s in LABEL_WORDS for s in each) for each in term.spellings)
    return bool(term.measure) or any(spelt)


def _score_place(
    term: AskedTerm, place: str, index: FactIndex, row: FactRow, features: Features
) -> None:
    is_weak = term.standing in ("verb", "aside", "hint")
    if place and is_weak:
        features["hints"] += (not term.spellings[0] <= NEUTRAL) * (1 if place == "row" else 0.5)
    elif place and place != "row":
        features["in_sentence" if place == "lead" and row.in_sentence else f"in_{place}"] += 1
        features["name_outside"] += term.standing == "name"
    elif place or term.standing == "hint":
        return
    elif term.is_main:
        features["missing_measure"] += 1
    elif term.standing in ("name", "head"):
        rarity = max(index.rarity(stem) for stem in term.spellings[0])
        features[f"missing_{term.standing}"] += 0.5 + rarity / 2
    else:
        features[f"missing_{term.standing}" if _is_label(term, index) else "missing_unknown"] += 1


_label_key = lru_cache(maxsize=1 << 15)(label_key)


def _aspects(
    terms: Sequence[AskedTerm], wanted: Wanted, row: FactRow, cell: Cell, covered: Stems
) -> Features:
    kind, measure = kind_of(cell.unit), cell.measure or "level"
    members = frozenset().union(*map(stems_in, cell.members or ()))
    unasked = set(cell.basis or ()) - asked_bases(terms) - {"restated"}
    moves = {"change", "growth"}
    return {
        "other_unit": bool(wanted.kind)
        and kind != wanted.kind
        and {kind, wanted.kind} != {"percent", "ratio"},
        "unasked_percent": not wanted.kind and kind == "percent",
        "other_measure": wanted.measure not in (measure, None)
        and bool({measure, wanted.measure} & moves),
        "unasked_share": measure == "share" and wanted.measure != "share",
        "end_of_range": measure in ("low", "high"),
        "other_basis": bool(unasked),
        "other_member": bool(members - covered),
        "unknown_member": cell.members is None,
        "other_entity": bool(stems_in(row.table.entity) - covered),
        "undated": cell.period is None,
        # The segments' total leaves out what is not allocated to them.
        "segment_total": "segment"
        in stems_in(cell.label) - frozenset().union(*(t.spellings[0] for t in terms)),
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
        "rounded": row.in_sentence and cell.scale > 1 and len(re.findall(r"\d", cell.printed)) < 3,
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
