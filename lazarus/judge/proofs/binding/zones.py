"""The words around a figure, grouped by how near to it they stand."""

import re
from dataclasses import dataclass
from functools import cached_property

from lazarus.judge.claims.grammar import WORD, is_adverb, is_past, without_figures
from lazarus.judge.claims.vocabulary import MOVES, is_reporting, without_names, without_periods
from lazarus.judge.proofs.binding.words import Lexicon, Words, lexicon_of
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.glossary import abbreviations
from lazarus.retrieval.facts.index import FactIndex, Stems, stems_in

#: Those that are the figure's alone. The others it shares with its sentence or its text.
OWN = ("name", "named", "line", "phrase", "verb")
_WHOLE = re.compile(r"\b(?:total|overall|whole|consolidated|combined|company.?wide)\b", re.I)
_OUT_OF = re.compile(
    r"(?:\b(?:out of|of (?:the|its))(?: [\w'-]+)?|of \w+['’]s?|\d(?:[MB]| \w+illion)? of) $"
)
_REACH = 300


@dataclass(frozen=True)
class Zones:
    subject: Subject
    index: FactIndex
    sha256: str

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.subject.case.analyst)

    @cached_property
    def words(self) -> dict[str, tuple[str, Stems, float]]:
        """For each stem: its nearest zone, its senses, and how rare it is in the filing's rows."""
        found: dict[str, tuple[str, Stems, float]] = {}
        for zone, words in self.texts.items():
            for stem, senses in words.senses.items():
                nearest, known, _ = found.get(stem, (self._zone(stem, zone), senses, 0))
                found[stem] = nearest, known | senses, self.index.rarity(stem)
        return found

    @cached_property
    def own(self) -> dict[str, str]:
        """The stems that are the figure's alone, with their zones."""
        return {stem: zone for stem, (zone, _, _) in self.words.items() if zone in OWN}

    @cached_property
    def texts(self) -> dict[str, Words]:
        """Nearest first."""
        claim, case = self.subject.claim, self.subject.case
        sentence, (start, end) = claim.sentence, claim.phrase
        texts = {
            "line": claim.stated.line,
            "phrase": self.phrase,
            "opening": sentence[: min(claim.opening, start)][-_REACH:],
            "lead": " ; ".join((claim.context.lead, *claim.context.headings)),
            "question": case.request.focus,
            "rest": f"{sentence[max(0, start - _REACH) : start]} ; {sentence[end : end + _REACH]}",
            "before": claim.context.before,
        }
        return {zone: self.lexicon.words(self._spelt(text)) for zone, text in texts.items()}

    @cached_property
    def phrase(self) -> str:
        claim = self.subject.claim
        if "respectively" in claim.sentence:
            return claim.stated.line
        return claim.own_words.replace(claim.stated.whole or "\0", " ")

    @cached_property
    def is_bare(self) -> bool:
        """Whether none of its own words is in any row's label, as in "up from $4 million"."""
        own = (stem for stem, zone in self.own.items() if zone != "verb")
        return not (self.texts["line"].measures or any(s in self.index.labelled for s in own))

    @cached_property
    def says_whole(self) -> bool:
        claim = self.subject.claim
        start = claim.stated.span[0]
        is_after_part = _OUT_OF.search(claim.sentence, max(0, start - 40), start)
        return bool(_WHOLE.search(self.phrase) or (is_after_part and start > claim.opening))

    def _zone(self, stem: str, zone: str) -> str:
        if zone not in ("line", "phrase"):
            return zone
        if stem not in self.texts["phrase"].senses and self._is_lent(stem):
            return "carried"
        if stem in self._names:
            return "name"
        if stem in self._verbs:
            return "verb"
        return "named" if zone == "line" and stem in self.texts["phrase"].senses else zone

    def _is_lent(self, stem: str) -> bool:
        """Whether the rules lent it a neighbour's word, though its own phrase says what it is."""
        claim, said = self.subject.claim, self.texts["phrase"].senses.keys() - self._verbs
        if not self.says_whole and said.isdisjoint(self.index.labelled):
            return False
        if claim.stated.span[0] == claim.opening:
            return stem not in stems_in(claim.sentence[: claim.phrase[1]])
        goes_on = claim.stated.comparative or (claim.is_change and not said & self._names)
        return self.says_whole or not goes_on

    @cached_property
    def _names(self) -> Stems:
        named = (word for word in self.subject.own.words if word.standing == "name")
        return stems_in(" ".join(word.text for word in named))

    @cached_property
    def _verbs(self) -> Stems:
        words = WORD.findall(f"{self.phrase} {self.subject.claim.stated.line}")
        return stems_in(" ".join(w for w in words if is_past(w) or is_adverb(w) or is_reporting(w)))

    def _spelt(self, text: str) -> str:
        """Without its company, periods and figures, and with the filing's abbreviations in full."""
        subject = self.subject
        names = subject.claim.context.spellings[subject.company.name]
        text = MOVES.sub(";", without_names(without_periods(without_figures(text)), names))
        said, glossary = stems_in(text), abbreviations(self.sha256, subject.case.corpus)
        others = (
            " ".join(sorted(full)) if short in said else short
            for short, full in glossary.items()
            if short in said or full <= said
        )
        return " ; ".join((text, *others))
