"""A second reading of a figure, by all the words around it and not by the line that rules read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose

from lazarus.judge.claims.vocabulary import NEGATION
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.binding.candidates import Candidate, candidates
from lazarus.judge.proofs.binding.narrowing import says_no_more
from lazarus.judge.proofs.figures import against, compared
from lazarus.judge.proofs.lookalikes import is_overruled
from lazarus.judge.proofs.neighbours import Proved
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import stems_in

#: The least chance for the claim's value, by itself and beside that of the likeliest other value.
_LEAST_CHANCE, _LEAST_ODDS = 0.05, 0.2
#: The chance at which another value contradicts it: alone, as an exact label, and with a witness.
_SURE, _PROBABLE, _LIKELY = 0.9, 0.6, 0.35
#: A value with a slight chance puts a contradiction in doubt, unless the other has such odds.
_SLIGHT, _CONVINCING = 0.005, 10
_CLEAR_LEAD = 1.5
_RIVALS_SEEN = 8
_NAMES_IN_ROW = ("name_in_row", "carried_in_row")
_NAMED_FURTHER_OFF = frozenset({"label_far", "axis_far", "told_far"})


@dataclass(frozen=True)
class Binding:
    """The figures that a claim's words may mean, set beside the value that it gives."""

    subject: Subject
    nearby: Sequence[Proved]

    def proved(self, *, is_contradicted: bool) -> Candidate | None:
        """A figure of its value that the words mean about as well as any other.

        It must be likelier than any other, or have more of the words, to overrule a contradiction,
        or where the text uses its row's words for another figure.
        """
        if not self._equal or self._is_outdone:
            return None
        best, rival = self._equal[0], self._rival
        is_fuller = rival and best.printed(near=True) > rival.printed(near=True)
        is_suspect = is_contradicted or not _NAMED_FURTHER_OFF.isdisjoint(best.features)
        odds = 1 if is_suspect and not is_fuller else _LEAST_ODDS
        if _chance(self._equal) < max(_LEAST_CHANCE, odds * self._rival_chance):
            return None
        likely = (one for one in self._equal[:3] if one.chance >= best.chance / 4)
        return next((one for one in likely if says_no_more(one)), None)

    def means(self, right: Proof) -> bool:
        """Whether its words most likely mean that other value, for a second witness to rely on."""
        return bool(self._likely and _is_alike(self._likely.proof, right))

    def is_plausible(self, right: Proof) -> bool:
        """Whether a printed figure of its value may be meant, and `right` be beside the point.

        A slip takes a figure from nearby. A sentence elsewhere is more likely another measurement.
        """
        meant = [one for one in self._others if _is_alike(one.proof, right)]
        equal = [one for one in self._equal if not any(_is_closer(m, one) for m in meant)]
        equal = [one for one in equal if not is_overruled(self.subject, one.proof.facts[0])]
        chance = _chance(equal)
        if chance >= _SLIGHT and _chance(meant) < max(_LIKELY, _CONVINCING * chance):
            return True
        if not equal or {*map(_place, equal)} & {*map(_place, meant)}:
            return any(_are_twins(one, other) for one in equal for other in meant)
        is_on_face = any(one.row.table.statement for one in meant)
        has_its_words = not all(one.unread for one in equal)
        return equal[0].row.in_sentence and (has_its_words or not is_on_face)

    @property
    def means_another(self) -> bool:
        """Whether its words likely mean a figure of another value, and hardly one of its own."""
        return self._rival_chance >= max(_LIKELY, _CONVINCING * _chance(self._equal))

    def is_swapped(self, beside: Sequence["Binding"]) -> bool:
        """Whether it and one of the unproved figures beside it have each other's value."""
        return any(self._gives(one._rival) and one._gives(self._rival) for one in beside)

    def contradiction(self, *, is_swapped: bool) -> Fault | None:
        """Where the words surely mean another value, or likely do and the mistake can be seen."""
        rival, subject = self._likely, self.subject
        if rival is None:
            return None
        is_plain = not (subject.claim.stated.component or rival.features.get("undated"))
        if not (is_swapped or (is_plain and (self._is_sure(rival) or self._is_misread(rival)))):
            return None
        found = (
            against(subject, rival.movement) if rival.movement else compared(subject, rival.proof)
        )
        return found if isinstance(found, Fault) and found.contradicts else None

    @cached_property
    def _found(self) -> list[Candidate]:
        return candidates(self.subject, self.nearby)

    @cached_property
    def _equal(self) -> list[Candidate]:
        return [one for one in self._found if self._gives(one)]

    @cached_property
    def _others(self) -> list[Candidate]:
        return [one for one in self._found if not self._gives(one)]

    @cached_property
    def _rival(self) -> Candidate | None:
        return max(self._others[:_RIVALS_SEEN], key=self._chance_of_value, default=None)

    @property
    def _rival_chance(self) -> float:
        return self._chance_of_value(self._rival) if self._rival else 0

    @cached_property
    def _likely(self) -> Candidate | None:
        """The rival, if it is well ahead and has each name of a plain, dated claim."""
        rival, claim = self._rival, self.subject.claim
        if (
            not (rival and self.subject.is_dated)
            or claim.stated.bound
            or NEGATION.search(claim.clause)
        ):
            return None
        lead = 1 if self._equal and self._is_outdone else _CLEAR_LEAD
        is_ahead = self._rival_chance >= max(_LIKELY, lead * _chance(self._equal))
        # A change is that of the level beside it, where the text gives one.
        has_level = any(one.claim.context is claim.context for one, _ in self.nearby)
        is_astray = rival.movement and has_level and "same_row_compared" not in rival.features
        is_unlike = (
            bool({"other_measure", "taken"} & rival.features.keys())
            or "name" in rival.missing.values()
        )
        is_unlike = is_unlike or bool(rival.row.in_sentence and rival.unread)
        return rival if is_ahead and not (is_astray or is_unlike) else None

    def _gives(self, candidate: Candidate | None) -> bool:
        return candidate is not None and has_value(self.subject, candidate.proof)

    def _chance_of_value(self, one: Candidate) -> float:
        return _chance([other for other in self._others if _is_alike(other.proof, one.proof)])

    @cached_property
    def _is_outdone(self) -> bool:
        """Whether a likely row of another value has more of the claim's words, or just the same."""
        best = self._equal[0]
        own = best.printed(near=True)
        possible = [one for one in self._others if one.chance * _CONVINCING > best.chance]
        likely = [one for one in possible[:_RIVALS_SEEN] if one.chance >= best.chance / 2]
        return (
            any(_spells_more(one, best) for one in possible[:_RIVALS_SEEN])
            or any(one.printed(near=True) > own for one in likely)
            or any(_are_twins(one, best) for one in possible)
        )

    def _is_sure(self, rival: Candidate) -> bool:
        """Less will do where its label is just the claim's words, and the value another row's."""
        subject = self.subject
        is_read = subject.is_definite and subject.claim.stated.measure and not rival.unread
        is_exact = self._equal and "label_said" in rival.features
        return bool(is_read) and self._rival_chance >= (_PROBABLE if is_exact else _SURE)

    def _is_misread(self, rival: Candidate) -> bool:
        """Whether the rival's row prints the claim's digits, for another period or scale."""
        row, quantity = rival.row, self.subject.claim.quantity
        beside = (Proof.printed(row.fact(c)) for c in row.cells if c != rival.proof.facts[0].cell)
        scales = (1000**power for power in range(4) if 1000**power != quantity.scale)
        is_scaled = quantity.unit and any(rival.proof.has_size(quantity.scaled(s)) for s in scales)
        is_moved = any(has_value(self.subject, one) for one in beside)
        return not rival.movement and (is_moved or bool(is_scaled and not row.in_sentence))


def _spells_more(one: Candidate, other: Candidate) -> bool:
    """Of two rows that the catalogue takes for one line, it has more of the claim's very words."""
    said = one.comparison.zones.own.keys()
    ours, theirs = (said & stems_in(each.row.cells[0].label) for each in (one, other))
    is_alike = all("own_measure" in each.features for each in (one, other))
    return is_alike and ours > theirs and "label_unsaid" not in one.features


def _is_closer(one: Candidate, other: Candidate) -> bool:
    """Whether its row has a name or a part, said in or before the claim, that the other lacks."""
    named = (one.features.get(f, 0) - other.features.get(f, 0) for f in _NAMES_IN_ROW)
    is_part = "member" in one.features and one.printed(near=True) > other.printed(near=True)
    return is_part or any(lead > 0 for lead in named) or _spells_more(one, other)


def _are_twins(one: Candidate, other: Candidate) -> bool:
    """Two rows of one name that words cannot tell apart: in one place, or as likely."""
    is_near = _place(one) == _place(other) or isclose(one.chance, other.chance, rel_tol=0.05)
    return one.row is not other.row and one.row.name == other.row.name and is_near


def _place(one: Candidate) -> tuple[int, str]:
    return one.row.table.page, one.row.table.lead


def _chance(found: Sequence[Candidate]) -> float:
    return sum(one.chance for one in found)


def _is_alike(one: Proof, other: Proof) -> bool:
    """One figure, perhaps rounded or with the other sign."""
    return abs(abs(one.amount) - abs(other.amount)) <= abs(other.amount) / 200
