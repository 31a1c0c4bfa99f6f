"""The guidance of one filing that a line names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.analyst.guidance.asking import GuidanceAsk
from lazarus.analyst.guidance.expectations import Expectation
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, stems_in
from lazarus.retrieval.facts.ranker import FactRanker, RankedFact
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact

#: Words that the wording of guidance adds to a line without narrowing it.
_HARMLESS = BENIGN | stems_in(
    "use utilize invest spend make incur pay receive contribute allocate making "
    "constant-currency cash requirements growth change both "
    "estimated reported enterprise diluted effective gaap non-gaap adjusted before-tax periodic"
)
_BASES = stems_in("gaap non-gaap adjusted diluted estimated reported earnings per share eps")
#: Leaves what a line is for, and nothing of a line that is for no one thing.
NARROWED = re.compile(r"^.*?(?: for | related to |$)")
#: The answer repeats what follows one of these, so the asker need not have said it.
_PROVISO = re.compile(" as a percentage of |, excluding ")
_MOST_RANKED = 40


@dataclass(frozen=True)
class Guided:
    """An expectation, and what keeps it from being plainly the one that was asked for."""

    expectation: Expectation
    doubts: tuple[str, ...] = ()


def match_line(
    line: Line,
    ask: GuidanceAsk,
    expectations: Sequence[Expectation],
    corpus: CorpusView,
    ranker: FactRanker,
) -> list[Guided]:
    """The best fit, followed by the same line on another basis where none was asked for."""
    if not expectations:
        return []
    by_fact = {_place(f): one for one in expectations if one.is_labelled for f in one.facts}
    filing = corpus.filing(expectations[0].facts[0].sha256)
    ranked = ranker.rank(
        line,
        [filing],
        corpus,
        keep=lambda fact: _place(fact) in by_fact,
        limit=_MOST_RANKED,
        neural=False,
    )
    fits = [
        _Fit(by_fact[_place(each.fact)], each, line, stems_in(ask.question), ask.wants_move)
        for each in ranked
        if _place(each.fact) in by_fact
    ]
    fits = sorted((fit for fit in fits if fit.is_possible), key=lambda fit: fit.distance)
    if not fits:
        return []
    best = fits[0]
    same = [fit for fit in fits[1:] if fit.distance[:-1] == best.distance[:-1]]
    rivals = [fit.expectation for fit in same if _competes(fit.expectation, best.expectation)]
    doubts = (*best.doubts(), *(["the filing gives more than one such figure"] if rivals else ()))
    other = [fit for fit in same if _is_adjusted_twin(fit.expectation, best.expectation)]
    return [Guided(best.expectation, doubts), *(Guided(fit.expectation) for fit in other[:1])]


@dataclass(frozen=True)
class _Fit:
    expectation: Expectation
    ranked: RankedFact
    line: Line
    #: The stems of the whole question.
    said: frozenset[str]
    wants_move: bool

    @property
    def surplus(self) -> frozenset[str]:
        """The words of its own line that the asker did not use."""
        label = _PROVISO.split(self.expectation.cell.label)[0]
        names = label.split(" and ") if label.startswith("Both ") else [label]
        unasked = self.ranked.match.surplus - self.said - _HARMLESS
        return min((unasked & stems_in(name) for name in names), key=len)

    @property
    def is_named(self) -> bool:
        """Whether its own line, and not only its sentence, has the asker's measure."""
        features = self.ranked.match.features
        measured = self.line.measure and not self.line.narrowing and features.get("in_sentence")
        return not (features.get("unnamed") or measured)

    @property
    def is_possible(self) -> bool:
        lacking = [
            term
            for term in self.ranked.match.missing
            if term.standing in ("name", "head") and not _is_general(term.text)
        ]
        heads = [word for word in self.line.words if word.standing == "head"]
        is_absent = any(term.standing == "name" or term.measure for term in lacking)
        # "Capital expenditures for pollution control" are not the company's capital expenditures.
        scope = stems_in(NARROWED.sub("", self.expectation.cell.label))
        is_narrower = bool(scope & self.surplus) and scope.isdisjoint(self.said)
        is_narrower |= len(self.surplus) > 2 and not self.line.qualifiers
        is_effect = self.expectation.is_component and not self.line.qualifiers
        is_unlike = 2 * len(lacking) >= max(len(heads), 1) or not self.is_named
        return not (is_absent or is_narrower or is_effect or is_unlike)

    @property
    def distance(self) -> tuple[int, ...]:
        """Smaller is better. The basis comes last."""
        one, features = self.expectation, self.ranked.match.features
        return (
            sum(term.standing != "hint" for term in self.ranked.match.missing),
            round(2 * features.get("in_sentence", 0)),
            one.is_component and not self.wants_move,
            -len((stems_in(one.cell.label) & self.said) - NEUTRAL) if self.line.qualifiers else 0,
            len(self.surplus),
            one.is_move != self.wants_move,
            one.cell.measure == "share",
            one.period is None,
            len(stems_in(one.cell.label) - self.said - _BASES) if self.line.qualifiers else 0,
            one.is_adjusted,
        )

    def doubts(self) -> Iterator[str]:
        yield from (t.text for t in self.ranked.match.missing if not _is_general(t.text))
        # "Card Services" only completes the name of "card".
        names = stems_in(
            " ".join(re.findall(r"(?<=[A-Za-z] )[A-Z]\w+", self.expectation.cell.label))
        )
        if self.surplus - (names if self.line.narrowing else frozenset()):
            yield f"the guidance is for “{self.expectation.name}”, which may be narrower"
        if self.expectation.is_component and not self.wants_move:
            yield "the figure is an effect on the line, or a part of it"
        if self.wants_move and not self.expectation.is_move:
            yield "the guidance gives an amount, and no rate of growth"


def _is_general(word: str) -> bool:
    """As the verb of "put into its pension plans" is."""
    return word.lower() in vocabulary().filler


def _is_adjusted_twin(one: Expectation, other: Expectation) -> bool:
    alike = (one.period, one.cell.unit) == (other.period, other.cell.unit)
    return alike and one.is_adjusted and not other.is_adjusted and one.amounts != other.amounts


def _competes(one: Expectation, other: Expectation) -> bool:
    alike = (one.period, one.is_adjusted) == (other.period, other.is_adjusted)
    return alike and one.amounts != other.amounts and one.cell.unit == other.cell.unit


def _place(fact: Fact) -> tuple[int, str, int]:
    return fact.table.page, fact.table.lead, fact.cell.column
