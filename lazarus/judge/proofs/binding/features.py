"""How a row and the words around a figure cover each other, as numbers for the fitted weights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lazarus.judge.proofs.aspects import is_for
from lazarus.judge.proofs.binding.words import Words
from lazarus.judge.proofs.binding.zones import OWN, Zones
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.proof import Proof
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, FactRow, stems_in
from lazarus.values.facts import Cell, Fact

Features = dict[str, float]
_MOST_SURPLUS = 3.0


@dataclass(frozen=True)
class Comparison:
    """One claim, against the rows of one filing."""

    zones: Zones
    #: The proved figures before it, the nearest last.
    nearby: Sequence[Proved]

    def places(self, row: FactRow) -> dict[str, Words]:
        """A row's own words and those around it, nearest first."""
        cell, table, read = row.cells[0], row.table, self.zones.lexicon.words
        parents, column = " ; ".join(row.parents[:3]), " ".join(sorted(row.column))
        if row.in_sentence:
            texts = {"told": cell.label, "topic": parents, "sentence": table.lead}
        else:
            axis = f"{cell.subject} ; {cell.heading if column else ''} ; {table.entity}"
            texts = {"label": cell.label, "axis": axis, "parent": parents}
            texts |= {"title": table.title, "caption": table.lead}
        return {place: read(text) for place, text in texts.items()}

    def printed(self, row: FactRow, *, near: bool = False) -> frozenset[str]:
        """The figure's own words that the row has; with `near`, in more than a sentence."""
        places = (w for p, w in self.places(row).items() if not (near and _DISTANCES[p] == "text"))
        senses = frozenset().union(*(words.whole for words in places))
        own = self.zones.words.items()
        return frozenset(stem for stem, (zone, said, _) in own if zone in OWN and said & senses)

    def features(self, row: FactRow, cell: Cell, proof: Proof) -> Features:
        """`proof` is the cell's figure, or the change that is worked out from it."""
        places, found = self.places(row), defaultdict(float, bias=1.0)
        self._add_coverage(places, found)
        self._add_surplus(places, found)
        found |= (
            self._of_measures(places)
            | self._of_standing(row, cell)
            | self._of_neighbours(row, cell)
        )
        found |= self._of_aspects(row.fact(cell), proof)
        return {name: float(value) for name, value in found.items() if value}

    def _add_coverage(self, places: dict[str, Words], found: Features) -> None:
        """Where each of the claim's words is printed."""
        zones = self.zones
        for stem, (zone, senses, rarity) in zones.words.items():
            at = next((p for p, words in places.items() if not senses.isdisjoint(words.whole)), "")
            if at:
                found[f"{zone}_in_{_DISTANCES[at]}"] += rarity
                if zone not in OWN and zones.is_bare:
                    found[f"bare_{zone}_in_{_DISTANCES[at]}"] += rarity
                found[f"found_in_{at}"] += rarity * (zone in OWN)
            elif zone in OWN:
                found[f"{zone}_{'missing' if stem in zones.index.labelled else 'unknown'}"] += 1

    def _add_surplus(self, places: dict[str, Words], found: Features) -> None:
        """The row's words that the figure's own lack, by how far off the text has them."""
        own, near, far = self._senses
        for place in ("label", "axis", "parent", "title", "told", "topic"):
            words = places.get(place)
            for stem in words.outside(own) if words else ():
                senses = places[place].senses[stem]
                reach = "near" if senses & near else "far" if senses & far else "unsaid"
                name = "benign_unsaid" if stem in BENIGN else f"{place}_{reach}"
                found[name] = min(found[name] + self.zones.index.rarity(stem), _MOST_SURPLUS)
        label = next(iter(places.values()))
        found["label_said"] = bool(label.senses) and not label.outside(own)
        found["label_given"] = bool(label.senses) and not set(label.outside(own | near)) - BENIGN
        found["label_absent"] = len(label.outside(own | near | far)) == len(label.senses) > 0
        found["label_blank"] = not label.senses

    def _of_measures(self, places: dict[str, Words]) -> Features:
        texts, (label, *around) = self.zones.texts, places.values()
        own = texts["phrase"].measures or texts["line"].measures
        given = own or next(filter(None, (texts[zone].measures for zone in _GIVERS)), frozenset())
        above = frozenset().union(*(words.measures for words in around[:2]))
        kind = "own" if own else "given"
        return {
            f"{kind}_measure": bool(given & label.measures),
            f"{kind}_measure_above": bool(given & above - label.measures),
            f"{kind}_measure_differs": bool(given and label.measures - given),
            "measure_above_differs": bool(given and above - given),
        }

    def _of_standing(self, row: FactRow, cell: Cell) -> Features:
        zones, table = self.zones, row.table
        is_total = "total" in cell.label.lower() or stems_in(cell.label) <= NEUTRAL
        is_whole = is_total or bool(table.statement)
        return {
            "on_statement": bool(table.statement),
            "in_sentence": row.in_sentence,
            "total": is_total,
            "whole_as_said": zones.says_whole and is_whole,
            "member": bool(cell.members),
            "other_entity": bool(table.entity),
            "undated": cell.period is None or (row.in_sentence and not cell.heading),
            "other_basis": bool(set(cell.basis or ()) - zones.subject.bases_said),
            "same_basis": bool(set(cell.basis or ()) & zones.subject.bases_said),
            "falls_due": bool(cell.due),
            "zero": not cell.amount,
        }

    def _of_aspects(self, fact: Fact, proof: Proof) -> Features:
        """Each agrees with the claim, but some agree less closely than others."""
        subject, cell = self.zones.subject, fact.cell
        stated, is_worked_out = subject.claim.stated, bool(proof.working)
        is_other = (cell.measure or "level") != (stated.measure or "level")
        return {
            "recomputed": is_worked_out,
            "recomputed_part": is_worked_out and stated.component,
            "growth_of_a_rate": is_worked_out
            and (stated.measure, cell.unit) == ("growth", "percent"),
            "other_period": not is_for((*subject.periods, None)[0], fact, subject),
            "other_measure": is_other and not is_worked_out,
            "other_unit": proof.unit != stated.unit,
        }

    def _of_neighbours(self, row: FactRow, cell: Cell) -> Features:
        """A figure often goes on about the row of the one before it, or about its table."""
        claim, found = self.zones.subject.claim, {}
        for other, proof in self.nearby[-3:]:
            fact, is_beside = proof.facts[0], other.claim.context is claim.context
            label = stems_in(fact.cell.label) == stems_in(row.cells[0].label)
            is_same = label and fact.cell.parents == row.cells[0].parents
            goes_on = self.zones.is_bare or other.claim.stated.line == claim.stated.line
            if is_same and (claim.stated.comparative or claim.is_change):
                found["same_row_compared" if goes_on else "same_row_renamed"] = 1.0
            elif is_same:
                found["same_row" if is_beside else "same_row_before"] = 1.0
            elif label:
                found["same_label" if is_beside else "same_label_before"] = 1.0
            if is_beside and abs(fact.cell.amount) == abs(cell.amount) and not claim.is_change:
                found["taken"] = 1.0
            if fact.table.page == row.table.page and fact.table.lead == row.table.lead:
                found["same_table" if is_beside else "same_table_before"] = 1.0
        return found

    @cached_property
    def _senses(self) -> tuple[frozenset[str], ...]:
        words = self.zones.words.values()
        groups = (OWN, ("carried", "opening", "lead", "question"), ("rest", "before"))
        own, near, far = (
            frozenset().union(*(senses for zone, senses, _ in words if zone in group))
            for group in groups
        )
        return own, near | stems_in(self.zones.subject.company.name), far


_GIVERS = ("opening", "lead", "question", "before")
_DISTANCES = {
    "label": "row", "told": "row", "axis": "row", "parent": "row",
    "title": "title", "topic": "title", "caption": "text", "sentence": "text",
}  # fmt: skip
