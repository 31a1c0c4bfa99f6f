"""How a row and a phrase cover each other, as numbers that the fitted weights combine."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.catalogue import Measure as CatalogueMeasure
from lazarus.finance.concepts import Concept
from lazarus.finance.label_words import LABEL_WORDS
from lazarus.retrieval.facts.index import (
    BENIGN,
    NEUTRAL,
    FactIndex,
    FactRow,
    Stems,
    column_stems,
    stems_in,
)
from lazarus.retrieval.facts.signals import (
    Features,
    aspect_features,
    cached_label_key,
    standing_features,
    wording_features,
)
from lazarus.retrieval.facts.terms import AskedTerm, measure_spellings, naming_stems
from lazarus.retrieval.facts.wanted import Wanted
from lazarus.values.facts import Cell

#: The places in which a term names the row itself.
_NAMING = ("row", "total", "caption")
_MOST_PARTS = 8
_MOST_SURPLUS = 4
_MISFITS = ("other_unit", "other_measure", "other_entity", "other_line", "unasked_share", "unnamed")
#: As a heading, each of these only says which part of a statement a row is in.
_SECTIONS = frozenset({
    "Assets", "AssetsCurrent", "Liabilities", "LiabilitiesCurrent", "LiabilitiesNoncurrent",
    "LiabilitiesAndStockholdersEquity", "StockholdersEquity", "OperatingExpenses",
    "CostsAndExpenses", "NetCashProvidedByUsedInInvestingActivities",
    "NetCashProvidedByUsedInFinancingActivities",
})  # fmt: skip
_OPPOSING = stems_in("cost deferred unearned marketing")
#: A word between its two halves hides the catalogue's line: "cost of tolling revenue".
_COST_OF_SALES = re.compile(r"(?i)(?:total )?costs? of .+ (?:revenue|sales)")
_COSTS = stems_in("cost expense")
_MOVES = stems_in("growth change increase decrease grow grew rise decline")
_PER = re.compile(r"(?i)\bper\b")
_AFTER_HEAD = re.compile(r"(?i)(?:\s*[(,:—–]| (?:of|for|from|on|in|to|at|under|per) ).*")
_BRACKETED = re.compile(r"\([^()]*\)")
#: Words that make a row another row, however well its label fits the catalogue.
_DEPARTURES = stems_in("adjusted non-GAAP excluding pro forma")


@dataclass(frozen=True)
class Match:
    features: Features
    #: The asked terms, asides apart, that are nowhere near the row.
    missing: tuple[AskedTerm, ...] = ()
    #: The stems of its label and column that were not asked for.
    surplus: Stems = frozenset()
    #: The asked words, verbs too, that name the row itself.
    found: frozenset[str] = frozenset()
    #: The asked words of any standing that are in the row or, but for the catalogue's, around it.
    placed: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class _Text:
    stems: Stems
    #: The key of each measure that it names, and the stems that name it.
    measures: dict[str, Stems] = field(default_factory=dict)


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
        if _COST_OF_SALES.match(cell.label) and not covered & _COSTS and not row.in_sentence:
            places = {term: "" if term.is_main else place for term, place in places.items()}
            features["missing_measure"] = 1
        naming = [term for term in terms if _names(term, index)]
        standings = ("name", "head", "attached", *["verb"] * _verb_matters(terms))
        worded = (t for t in terms if t.standing in standings and not _is_adverb(t))
        missing = tuple(term for term in worded if not places[term])
        if naming:
            features["coverage"] = sum(bool(places[term]) for term in naming) / len(naming)
            features["unnamed"] = not any(places[term] in _NAMING for term in naming)
            # The more words a row shares with the question, the less likely that is by chance.
            shared = sum(_length(term) for term in naming if places[term] in _NAMING)
            features["length"] = min(shared, 5) / 2 - 1
            features["exact"] = not surplus and all(places[term] == "row" for term in naming)
        else:
            features["unnamed"] = not (features["hints"] or features["has_verb"])
        features.update(aspect_features(terms, wanted, row, cell, covered))
        features.update(standing_features(wanted, row, cell))
        features.update(wording_features(terms, row, cell, is_exact=bool(features["exact"])))
        if features["catalogue_label"] and _starts_from(terms, row, cell):
            features["basis_outside"] = features["missing_name"] = 1
        is_near = bool(naming) and all(places[term] in (*_NAMING, "title") for term in naming)
        features["covers"] = is_near and not any(features[name] for name in _MISFITS)
        said = (term for term in terms if term.standing not in ("hint", "aside"))
        found = frozenset(term.text for term in said if places[term] in _NAMING)
        reach = _NAMING if features["catalogue"] else set(places.values()) - {""}
        placed = frozenset(term.text for term in terms if places[term] in reach)
        scored = {name: float(value) for name, value in features.items() if value}
        return Match(scored, missing, surplus, found, placed)

    def _place(
        self, term: AskedTerm, row: FactRow, cell: Cell, wanted: Wanted
    ) -> tuple[str, Stems]:
        """The nearest place that has the term, and the stems that it accounts for there."""
        stems = self._found(term, [*_axes(term, row, cell), row.table.entity])
        if isinstance(term.measure, Concept) and (own := _as_concept(term.measure, row, cell)):
            return "row", stems | own
        if stems or _has_as_aspect(term, cell):
            return "row", stems
        if wanted.whole and term.is_main and _is_part(cell, row, wanted.whole.cell):
            return "total", self._found(term, [row.table.title])
        found = ((place, self._found(term, [text])) for place, text in _surroundings(term, row))
        place, stems = next((pair for pair in found if pair[1]), ("", frozenset()))
        if (
            not place
            and term.measure
            and row.in_sentence
            and _is_spelt(term.measure, row.table.lead)
        ):
            return "lead", naming_stems(term.measure)
        if place in ("title", "lead") and not row.in_sentence:
            # A schedule's rows are only years, and a roll-forward's last is only its balance.
            is_bare = not (column_stems(cell.label) or cell.subject or cell.parents)
            return "row" if cell.due else "caption" if is_bare else place, stems
        return place, stems

    def _found(self, term: AskedTerm, texts: Sequence[str]) -> Stems:
        if term.measure:
            named = (self._text(text).measures.get(term.measure.key) for text in texts if text)
            if stems := next(filter(None, named), None):
                return stems | term.spellings[0]
        if term.is_main:
            texts = [text for text in texts if not self._is_opposite(text, term)]
        if term.text.isupper() and not term.measure and len(term.spellings[0]) == 1:
            # What an abbreviation stands for is printed in one piece, and not over several texts.
            return next(filter(None, (term.found_in(stems_in(t)) for t in texts)), frozenset())
        found = term.found_in(frozenset().union(*map(stems_in, texts)))
        return frozenset() if found and term.measure and self._is_pieced(term, texts) else found

    def _is_pieced(self, term: AskedTerm, texts: Sequence[str]) -> bool:
        """Whether its words are out of other lines' names: "Operating activities > Net income".

        A heading may still complete one name, as "Cash paid for" does "Income taxes".
        """
        read = [self._text(text) for text in texts]
        free = frozenset().union(*(one.stems.difference(*one.measures.values()) for one in read))
        names = (stems for one in read for stems in one.measures.values())
        lent = (free | name for name in names if any(name <= s | NEUTRAL for s in term.spellings))
        return not any(map(term.found_in, (free, *lent, *(one.stems for one in read))))

    def _is_opposite(self, text: str, term: AskedTerm) -> bool:
        """Whether it has the measure's words only inside another's name: "cost of revenue"."""
        named = self._text(text).measures.values()
        added = (stems - own for stems in named for own in term.spellings if own < stems)
        return any(stems & _OPPOSING or stems <= NEUTRAL for stems in added)

    def _surplus(self, row: FactRow, covered: Stems, features: Features) -> Stems:
        """Scores the words of the row that were not asked for, and returns the nearest of them."""
        cell = row.cells[0]
        whole = frozenset(stem for stem in stems_in(cell.label) - covered if not stem[0].isdigit())
        label = whole & stems_in(_BRACKETED.sub(" ", cell.label))
        column = row.column - covered - whole
        around = {
            "subject": stems_in(cell.subject),
            "parent": frozenset().union(*map(stems_in, row.parents[:2])),
            "title": stems_in(row.table.title),
        }
        counts = {name: stems - covered - BENIGN for name, stems in around.items()} | {
            "sentence" if row.in_sentence else "label": label - BENIGN,
            "column": column - BENIGN,
            "bracketed": whole - label,
            "benign": (label | column) & BENIGN,
        }
        features.update({f"surplus_{k}": min(len(v), _MOST_SURPLUS) for k, v in counts.items()})
        features["other_quotient"] = _is_other_quotient(cell.label, covered)
        # A label's last noun says what it is: "inventory purchase obligations" are no purchases.
        last = stems_in(_AFTER_HEAD.sub("", cell.label).rpartition(" ")[2])
        features["other_head"] = not row.in_sentence and bool(last & label - BENIGN)
        features["remainder"] = "other" in label and cell.label.lower().startswith("other")
        features["any_surplus"] = bool((label | column) - BENIGN)
        features["total_of_other"] = stems_in(cell.label) <= NEUTRAL and bool(
            counts["subject"] or counts["parent"]
        )
        features["other_line"] = bool(self._unasked([cell.label], covered))
        above = self._unasked([cell.subject, cell.heading, *row.parents[:1]], covered)
        if row.in_sentence:
            features["under_other_topic"] = bool(above)
            features["surplus_topic"] = features.pop("surplus_parent")
        else:
            features["under_other_line"] = bool(above - _SECTIONS)
        return label | column

    def _unasked(self, texts: Sequence[str], covered: Stems) -> set[str]:
        """The keys of the measures that the texts name, and the question does not."""
        named = (item for text in texts for item in self._text(text).measures.items())
        return {key for key, stems in named if not stems <= covered | BENIGN}

    def _read(self, text: str) -> _Text:
        bare = _BRACKETED.sub(" ", text[:600])
        mentions = self._catalogue.mentioned(bare)
        return _Text(
            stems_in(text), {m.measure.key: stems_in(bare[slice(*m.span)]) for m in mentions}
        )


def _length(term: AskedTerm) -> int:
    """A line of the catalogue or an abbreviation says as much as two words."""
    return max(len(term.spellings[0] - NEUTRAL), 2 * bool(term.measure or term.text.isupper()))


def _axes(term: AskedTerm, row: FactRow, cell: Cell) -> list[str]:
    """The texts in which a term names the row itself."""
    if row.in_sentence:  # the heading over a sentence may name its segment, but not its line
        is_segment = term.standing == "name" and not term.is_basis
        return [cell.label, cell.subject, *(row.parents if is_segment else ())]
    # A reconciliation's heading stands over both of its bases.
    above = () if term.is_basis else row.parents
    return [cell.label, cell.subject, cell.heading, *above]


def _starts_from(terms: Sequence[AskedTerm], row: FactRow, cell: Cell) -> bool:
    """A reconciliation is headed by its adjusted measure, which only a later row is."""
    own = stems_in(f"{cell.label} {cell.heading}")
    bases = [term for term in terms if term.is_basis and not term.found_in(own)]
    if not bases or row.in_sentence or own & _DEPARTURES:
        return False
    later = {other.label for other in row.table.cells if other.row > cell.row}
    return any(term.found_in(stems_in(label)) for term in bases for label in later)


#: What a figure includes is no name of it: "cloud revenue, which includes Azure, was".
_INCLUDED = re.compile(r", which includes? [^$%]*?,(?= (?:was|were)\b)")


def _surroundings(term: AskedTerm, row: FactRow) -> list[tuple[str, str]]:
    """The other places where it may stand, nearest first."""
    table = row.table
    headings = " ".join((table.title, *row.parents))
    if row.in_sentence:
        lead = _INCLUDED.sub("", table.lead)
        return [("lead", lead), ("topic", headings), ("section", table.section)]
    title = headings if term.is_basis else table.title
    return [("title", title), ("lead", table.lead), ("section", table.section)]


def _as_concept(concept: Concept, row: FactRow, cell: Cell) -> Stems:
    """The stems that the catalogue accounts for, if the row is the concept's by label or by tag."""
    # Where the rows are only dates, the column names the line.
    text = cell.label if column_stems(cell.label) else cell.subject or cell.label
    label = cached_label_key(text)
    if concept.rank(label, [cached_label_key(parent) for parent in cell.parents]) is None:
        is_tagged = (cell.tag or "").partition(":")[2] in (concept.key, *concept.tags)
        return NEUTRAL if is_tagged else frozenset()
    is_whole = concept.has_label(label) or (concept.statement and not row.in_sentence)
    stems = stems_in(text)
    return NEUTRAL | (stems - _DEPARTURES if is_whole else stems & naming_stems(concept))


def _has_as_aspect(term: AskedTerm, cell: Cell) -> bool:
    is_move = term.spellings[0] <= _MOVES and cell.measure in ("change", "growth")
    return is_move or bool(term.basis and term.basis in (cell.basis or ()))


def _is_other_quotient(label: str, covered: Stems) -> bool:
    """ "Orders per customer" is neither the orders nor the customers."""
    sides = [stems_in(side) - NEUTRAL for side in _PER.split(_BRACKETED.sub(" ", label), 1)]
    return len(sides) == 2 and any(side and not side & covered for side in sides)


def _is_spelt(measure: CatalogueMeasure, text: str) -> bool:
    """Whether the text has the words of one of its names, in any order."""
    stems = stems_in(text)
    return any(len(spelling) > 1 and spelling <= stems for spelling in measure_spellings(measure))


def _verb_matters(terms: Sequence[AskedTerm]) -> bool:
    """It does in "how much debt did it repay", and not in "how much profit did Asia bring in"."""
    main = next((term.measure for term in terms if term.is_main), None)
    is_result = isinstance(main, Concept) and main.statement == "income"
    has_part = any(term.standing == "name" and not term.is_basis for term in terms)
    return bool(main) and not (is_result and has_part)


def _is_adverb(term: AskedTerm) -> bool:
    return term.standing == "verb" and term.text.endswith("ly")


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
        name = "hints" if term.standing == "hint" else f"has_{term.standing}"
        features[name] += (not term.spellings[0] <= NEUTRAL) * (1 if place == "row" else 0.5)
    elif place and place != "row":
        features["in_sentence" if place == "lead" and row.in_sentence else f"in_{place}"] += 1
        features["name_outside"] += term.standing == "name"
        features["basis_outside"] += term.is_basis and not row.in_sentence
    elif place or term.standing == "hint":
        return
    elif term.is_main:
        features["missing_measure"] += 1
    elif term.standing == "head" and not _is_label(term, index):
        features["missing_noun"] += 1
    elif term.standing in ("name", "head"):
        rarity = max(index.rarity(stem) for stem in term.spellings[0])
        features[f"missing_{term.standing}"] += 0.5 + rarity / 2
    else:
        features[f"missing_{term.standing}" if _is_label(term, index) else "missing_unknown"] += 1


def _is_part(cell: Cell, row: FactRow, total: Cell) -> bool:
    """Whether the whole stands below it, or beside it. On a statement it must be close below."""
    table, whole = row.table, total.amount
    if cell.unit != total.unit:
        return False
    if row.in_sentence or cell.amount == whole or abs(cell.amount) > 2 * abs(whole):
        return False
    for other in table.cells:
        if other.amount == whole and other.period == cell.period:
            gap = other.row - cell.row
            is_below = other.column == cell.column and (
                not table.statement or (gap > 0 and _is_sum(other, table.cells))
            )
            if (is_below and (gap <= _MOST_PARTS or not table.statement)) or not gap:
                return True
    return False


def _is_sum(total: Cell, cells: Sequence[Cell]) -> bool:
    """Whether it says that it is a total, or the rows just above it add up to it."""
    above = [c.amount for c in cells if c.column == total.column and c.row < total.row]
    return "total" in total.label.lower() or total.amount in accumulate(reversed(above))
