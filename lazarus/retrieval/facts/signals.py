"""Features that need no matching of words: a row's aspects, and where in the filing it stands."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.retrieval.facts.index import (
    FactRow,
    Stems,
    stems_in,
)
from lazarus.retrieval.facts.terms import AskedTerm, asked_bases
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.text.words import label_key
from lazarus.values.facts import Cell

Features = dict[str, float]
#: A table may print these without saying which they are.
_ALIKE_UNITS = ({"percent", "ratio"}, {"days", "count"}, {"days", "ratio"}, {"ratio", "count"})
_DEDUCTION = re.compile(r"(?i)(?<=\w)\W+(?:net of|less|before|exclu[ds]\w+|includ(?:es|ing))\b.*")
_DEDUCTING = stems_in("less before excluding including")
cached_label_key = lru_cache(maxsize=1 << 15)(label_key)


def aspect_features(
    terms: Sequence[AskedTerm], wanted: Wanted, row: FactRow, cell: Cell, covered: Stems
) -> Features:
    kind, measure = kind_of(cell.unit), cell.measure or "level"
    members = frozenset().union(*map(stems_in, cell.members or ()))
    unasked = set(cell.basis or ()) - asked_bases(terms) - {"restated", "translated"}
    moves = {"change", "growth"}
    return {
        "other_unit": bool(wanted.kind)
        and kind != wanted.kind
        and {kind, wanted.kind} not in _ALIKE_UNITS,
        "unasked_percent": not wanted.kind and kind == "percent",
        "other_measure": wanted.measure not in (measure, None)
        and bool({measure, wanted.measure} & moves)
        and (wanted.measure, measure, wanted.kind) != ("change", "growth", ""),
        "unasked_share": measure == "share"
        and wanted.measure != "share"
        and wanted.kind != "percent",
        "end_of_range": measure in ("low", "high"),
        "other_basis": bool(unasked),
        "other_member": bool(members - covered),
        "unknown_member": cell.members is None,
        "other_entity": bool(stems_in(row.table.entity) - covered),
        "span_for_instant": wanted.instant
        and kind in ("money", "count")
        and bool(cell.period and cell.period.months),
        "undated": cell.period is None or (row.in_sentence and _is_of_a_part(cell.period, wanted)),
        # The segments' total leaves out what is not allocated to them.
        "segment_total": "segment"
        in stems_in(_total_named(cell)) - frozenset().union(*(t.spellings[0] for t in terms)),
    }


def _total_named(cell: Cell) -> str:
    above = (cell.subject, cell.heading, *cell.parents[-1:])
    return " ".join((cell.label, *(text for text in above if "total segment" in text.lower())))


def wording_features(
    terms: Sequence[AskedTerm], row: FactRow, cell: Cell, *, is_exact: bool
) -> Features:
    """A sentence's name for a figure is our own reading, so an exact match with it says less."""
    label = stems_in(cell.label)
    said = frozenset().union(*(term.spellings[0] for term in terms if term.standing != "aside"))
    named = [term for term in terms if term.standing in ("name", "head", "attached")]
    lead = stems_in(_DEDUCTION.sub("", cell.label)) | stems_in(" ".join(cell.parents))
    return {
        "exact_in_table": is_exact and not row.in_sentence,
        "exact_on_statement": is_exact and bool(row.table.statement),
        "all_in_label": bool(named) and all(term.found_in(label) for term in named),
        "catalogue_label": any(
            isinstance(term.measure, Concept)
            and term.is_main
            and term.measure.rank(cached_label_key(cell.label)) is not None
            for term in terms
        ),
        # "Receivables, net of allowances" are no allowances.
        "in_deduction": bool(named)
        and not said & _DEDUCTING
        and not ("net" in said and "net of" in cell.label.lower())
        and any(t.found_in(label) and not t.found_in(lead) for t in named if not t.is_basis),
        "total_asked": "total" in label & said,
        "unasked_net": "net" in label - said,
        "unasked_gross": "gross" in label - said,
        "unasked_average": "averag" in label - said,
    }


def _is_of_a_part(own: Period, wanted: Wanted) -> bool:
    asked = wanted.period or own
    is_shorter = own.months == 3 != asked.months and asked.quarter == 4
    return is_shorter or (own.fiscal_year, own.quarter) != (asked.fiscal_year, asked.quarter)


def standing_features(wanted: Wanted, row: FactRow, cell: Cell) -> Features:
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
        "on_other_statement": bool(wanted.statements and table.statement)
        and table.statement not in wanted.statements,
        "paid": wanted.spending
        and table.statement == "cash_flow"
        and (cell.amount < 0 or "paid" in stems_in(" ".join((*cell.parents, cell.label)))),
        "sentence": row.in_sentence,
        "catalogue": wanted.whole is not None and row.fact(cell) == wanted.whole,
        "series": len(row.cells) > 1,
        "unknown_length": bool(cell.period and cell.period.months is None),
        "nil": not cell.amount,
        "rounded": row.in_sentence and cell.scale > 1 and len(re.findall(r"\d", cell.printed)) < 3,
        "years_old": min(max(behind, 0) / 4, 2),
    }
