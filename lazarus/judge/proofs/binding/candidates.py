"""Every figure that a claim may be about, each with the chance that its words mean that one."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from lazarus.judge.claims.grammar import WORD
from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.proofs.aspects import is_comparable
from lazarus.judge.proofs.binding.features import Comparison, Features
from lazarus.judge.proofs.binding.zones import OWN, Zones
from lazarus.judge.proofs.changes import Movement, movement_in
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.readings import is_other_class
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import FactIndex, FactRow, stems_in
from lazarus.text.vocabulary import read_toml

#: How many rows of a filing are compared in full.
_SHORTLIST = 60
_FILINGS = 3


@dataclass(frozen=True)
class Candidate:
    proof: Proof
    row: FactRow
    comparison: Comparison
    features: Features
    #: Set where it is a change that was worked out from the row.
    movement: Movement | None = None
    chance: float = 0

    def printed(self, *, near: bool = False) -> frozenset[str]:
        return self.comparison.printed(self.row, near=near)

    @property
    def missing(self) -> dict[str, str]:
        """The figure's own stems that are nowhere near the row, with their zones."""
        printed = self.printed()
        return {s: zone for s, zone in self.comparison.zones.own.items() if s not in printed}

    @property
    def unread(self) -> list[str]:
        """The words of its phrase that the row lacks, but for those that only report a figure."""
        missing, words = self.missing.keys(), WORD.findall(self.comparison.zones.phrase)
        return [word for word in words if missing & stems_in(word) and unexplained(word)]


@cache
def weights() -> Mapping[str, float]:
    """benchmarks/fit_binding.py writes them."""
    return read_toml(__package__, "weights.toml")


def candidates(subject: Subject, nearby: Sequence[Proved]) -> list[Candidate]:
    """Those of its period, unit and basis, the likeliest first. Its value plays no part."""
    found: list[Candidate] = []
    for place, filing in enumerate(subject.filings[:_FILINGS]):
        index = FactIndex.of(filing.sha256, subject.case.corpus)
        comparison = Comparison(Zones(subject, index, filing.sha256), nearby)
        offers = (list(_offered(row, comparison)) for row in _nearest_rows(comparison))
        for offer in islice(filter(None, offers), _SHORTLIST // (place + 1)):
            later = {"later_filing": 1.0} if place else {}
            found += (replace(one, features=one.features | later) for one in offer)
    scores = [sum(weights().get(k, 0) * v for k, v in one.features.items()) for one in found]
    odds = [math.exp(min(score, 50)) for score in scores]
    total = 1 + sum(odds)  # the 1 is for "none of these"
    found = [replace(one, chance=own / total) for one, own in zip(found, odds, strict=True)]
    return sorted(found, key=lambda one: -one.chance)


def _nearest_rows(comparison: Comparison) -> Iterator[FactRow]:
    """Those that share the most rare words with the claim, and of those the shortest."""
    zones, scores = comparison.zones, Counter[int]()
    index = zones.index
    labelled = zones.subject.case.corpus.derive(zones.sha256, "senses", lambda: _by_sense(zones))
    for stem, (zone, senses, rarity) in zones.words.items():
        worth = round(100 * rarity * (1 if zone in OWN else 0.6 if zone != "rest" else 0.4))
        rows = set().union(*(labelled.get(sense, ()) for sense in senses))
        scores.update(dict.fromkeys(rows, worth))
        scores.update(dict.fromkeys(set(index.nearby.get(stem, ())) - rows, worth // 2))
    last = [proof.facts[0] for _, proof in comparison.nearby[-3:]]
    beside = {(fact.table.page, fact.cell.label) for fact in last}

    def order(number: int) -> float:
        row = index.rows[number]
        is_beside = (row.table.page, row.cells[0].label) in beside
        return 4 * row.size - scores[number] - 30 * bool(row.table.statement) - 200 * is_beside

    best = (number for number, _ in scores.most_common(20 * _SHORTLIST))
    return (index.rows[number] for number in sorted(best, key=order))


def _by_sense(zones: Zones) -> dict[str, list[int]]:
    found = {stem: list(rows) for stem, rows in zones.index.labelled.items()}
    for number, row in enumerate(zones.index.rows):
        cell = row.cells[0]
        for text in filter(None, (cell.label, cell.subject, *cell.parents[-1:])):
            words = zones.lexicon.words(text)
            for sense in words.whole - words.senses.keys():
                found.setdefault(sense, []).append(number)
    return found


def _offered(row: FactRow, comparison: Comparison) -> Iterator[Candidate]:
    """A row's figure for the claim's period or, for a change, what its levels come to."""
    subject = comparison.zones.subject
    is_worked_out = subject.claim.is_change and subject.case.settings.recompute
    for cell in row.cells:
        fact = row.fact(cell)
        is_printed = is_comparable(subject, fact)
        movement = movement_in(subject, row, cell) if is_worked_out and not is_printed else None
        worked = movement and movement.as_claimed(subject.claim.stated)
        proof = Proof.printed(fact) if is_printed else worked
        if proof and not is_other_class(comparison.zones.phrase, fact):
            features = comparison.features(row, cell, proof)
            yield Candidate(proof, row, comparison, features, movement)
