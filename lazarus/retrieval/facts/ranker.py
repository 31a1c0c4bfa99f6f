"""The facts that a phrase may name, best first, each with the chance that it is the one meant."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from lazarus import deadline
from lazarus.finance.catalogue import Catalogue
from lazarus.question.lines import read_phrase
from lazarus.question.subject import Line
from lazarus.retrieval.facts.features import Match, Matcher
from lazarus.retrieval.facts.glossary import abbreviations
from lazarus.retrieval.facts.index import NEUTRAL, FactIndex, FactRow, stems_in, stems_of
from lazarus.retrieval.facts.signals import Features
from lazarus.retrieval.facts.surroundings import text_above
from lazarus.retrieval.facts.terms import AskedTerm, TermReader, measure_spellings
from lazarus.retrieval.facts.wanted import Wanted
from lazarus.store.view import CorpusView
from lazarus.text.vocabulary import read_toml
from lazarus.values.facts import Cell, Fact
from lazarus.values.filing import Filing

#: The cross-encoder's logit for each text; None where it is off or absent.
Relevance = Callable[[str, Sequence[str]], list[float] | None]
#: How many rows of each filing are matched in full, and how many in all reach the cross-encoder.
_MATCHED, SHORTLIST = 80, 12
_NO_WHOLE = frozenset({"other_basis", "other_member"})
_WORTH = {"name": 1.5, "head": 1.0, "attached": 0.8, "verb": 0.3, "aside": 0.3, "hint": 0.1}


@dataclass(frozen=True)
class RankedFact:
    fact: Fact
    row: FactRow
    match: Match
    score: float = 0
    #: The chance that its value is the one meant, against every rival and against none being so.
    confidence: float = 0

    @property
    def missing(self) -> tuple[str, ...]:
        """The asked words that are nowhere near it."""
        return tuple(term.text for term in self.match.missing)

    def having(self, **added: float) -> "RankedFact":
        features = self.match.features | {name: value for name, value in added.items() if value}
        return replace(self, match=replace(self.match, features=features))


@cache
def weights() -> Mapping[str, Mapping[str, float]]:
    """A table for each use of features. benchmarks/fit_confidence.py writes them."""
    return read_toml(__package__, "weights.toml")


class FactRanker:
    def __init__(self, catalogue: Catalogue, relevance: Relevance | None = None) -> None:
        self.catalogue = catalogue
        self.relevance = relevance
        self._terms = TermReader(catalogue)
        self._matcher = Matcher(catalogue)

    def rank(
        self,
        phrase: str | Line,
        filings: Sequence[Filing],
        corpus: CorpusView,
        *,
        keep: Callable[[Fact], bool] | None = None,
        limit: int = SHORTLIST,
        wanted: Wanted = Wanted(),  # noqa: B008 - it is frozen
        neural: bool = True,
    ) -> list[RankedFact]:
        """One fact for each row or sentence: of those that `keep` passes, the latest.

        `filings` are in order of preference. Without `neural`, no model is loaded.
        """
        line = read_phrase(phrase, self.catalogue) if isinstance(phrase, str) else phrase
        terms = self.terms(line, filings, corpus)
        found = list(self.candidates(terms, filings, corpus, keep, wanted, recency))
        best = _distinct(scored(found, "words"))[: max(limit, SHORTLIST)]
        best = [with_text_above(each, wanted, corpus) for each in best]
        found = scored([_with_rows_above(each, line) for each in best], "words")
        return (self.reranked(line, found) if neural else found)[:limit]

    def reranked(self, line: Line, found: Sequence[RankedFact]) -> list[RankedFact]:
        """The same with the cross-encoder's opinion, where there is one."""
        passages = [*map(_passage, found)]
        query = " ".join(_spelt_out(line, " ".join(passages[:3]).lower(), self.catalogue))
        logits = self.relevance(query, passages) if self.relevance and found else None
        if not logits:
            return list(found)
        best = max(logits)
        return scored(
            [
                each.having(relevance=logit / 5, relevance_gap=(best - logit) / 5, reranked=1)
                for each, logit in zip(found, logits, strict=True)
            ],
            "model",
        )

    def terms(self, line: Line, filings: Sequence[Filing], corpus: CorpusView) -> list[AskedTerm]:
        indexes = [FactIndex.of(filing.sha256, corpus) for filing in filings]
        glossary = {k: v for f in filings[:2] for k, v in abbreviations(f.sha256, corpus).items()}
        return self._terms.read(line, indexes, glossary)

    def candidates(
        self,
        terms: Sequence[AskedTerm],
        filings: Sequence[Filing],
        corpus: CorpusView,
        keep: Callable[[Fact], bool] | None,
        wanted: Wanted,
        prefer: Callable[[Cell], tuple[int, ...]],
    ) -> Iterator[RankedFact]:
        """Matched, and not yet scored. Of a row's cells that `keep` passes, the most preferred."""
        earlier: set[object] = set()
        for place, filing in enumerate(filings):
            deadline.check()
            index = FactIndex.of(filing.sha256, corpus)
            listed = (
                (row, max(cells, key=prefer)) for row, cells in _shortlist(terms, index, keep)
            )
            # A later filing's print of the same row may be recast, and is no rival reading.
            rows = [pair for pair in listed if pair[0].name not in earlier]
            earlier |= {row.name for row, _ in rows}
            if wanted.whole and not place:
                whole = wanted.whole
                rows = [(row, cell) for row, cell in rows if row.fact(cell) != whole]
                rows.insert(0, (FactRow(whole.sha256, whole.table, (whole.cell,)), whole.cell))
            company = stems_in(" ".join((filing.company or "", filing.ticker or "")))
            for row, cell in rows:
                match = self._matcher.match(terms, wanted, row, cell, index, company)
                yield RankedFact(row.fact(cell), row, match).having(later_filing=min(place, 1))


def _shortlist(
    terms: Sequence[AskedTerm], index: FactIndex, keep: Callable[[Fact], bool] | None
) -> Iterator[tuple[FactRow, list[Cell]]]:
    """The rows that share the most rare words with the phrase, and of those the shortest."""
    scores: dict[int, float] = defaultdict(float)
    for term in terms:
        own = term.spellings[0] - NEUTRAL
        worth = _WORTH[term.standing] * max(map(index.rarity, own), default=0.2)
        for number, share in _shares(term, index).items():
            scores[number] += worth * share

    def order(number: int) -> tuple[float, int]:
        """Sets are walked in no fixed order, so neither it nor its rounding may break a tie."""
        return round(0.02 * index.rows[number].size - scores[number], 9), number

    taken = 0
    for number in sorted(scores, key=order):
        row = index.rows[number]
        if cells := [cell for cell in row.cells if keep is None or keep(row.fact(cell))]:
            yield row, cells
            if (taken := taken + 1) == _MATCHED:
                return


def _shares(term: AskedTerm, index: FactIndex) -> dict[int, float]:
    """How much of the term each row has, in the spelling of which it has most."""
    best: dict[int, float] = defaultdict(float)
    named = measure_spellings(term.measure) if term.measure else ()
    for spelling in {spelling - NEUTRAL for spelling in (*term.spellings, *named)}:
        shares: dict[int, float] = defaultdict(float)
        for stem in spelling:
            for rows, nearness in ((index.labelled, 1), (index.nearby, 0.6)):
                for number in rows.get(stem, ()):
                    shares[number] += nearness / len(spelling)
        for number, share in shares.items():
            best[number] = max(best[number], share)
    return best


def recency(cell: Cell) -> tuple[int, int, bool]:
    period = cell.period
    return (
        (period.fiscal_year, period.quarter, period.months in (3, 12)) if period else (0, 0, False)
    )


def with_text_above(ranked: RankedFact, wanted: Wanted, corpus: CorpusView) -> RankedFact:
    """A segment's tables often lack its name, which the paragraphs above them have."""
    missing = [t for t in ranked.match.missing if t.standing != "verb" and not t.is_basis]
    is_whole = wanted.whole and agree(ranked.fact.cell, wanted.whole.cell)
    if is_whole or not missing or {"missing_measure", "unnamed"} & ranked.match.features.keys():
        return ranked
    above = text_above(ranked.fact, corpus)
    near: Features = defaultdict(float)
    for term in missing:
        worths = (worth for stems, worth in above if term.found_in(stems))
        near["name_above" if term.standing == "name" else "word_above"] += next(worths, 0)
    return ranked.having(**near)


def _with_rows_above(ranked: RankedFact, line: Line) -> RankedFact:
    """A table may print one label under "Gold sold" and again under "Silver sold"."""
    cell = ranked.fact.cell
    column = [other for other in ranked.fact.table.cells if other.column == cell.column]
    twins = [o.row for o in column if (o.label, o.parents) == (cell.label, cell.parents)]
    if ranked.row.in_sentence or len(twins) < 2:
        return ranked
    above = {other.row + 1: stems_in(other.label) for other in column}
    if not all(row in above for row in twins):
        return ranked  # each may stand over its name, and not under it
    asked = stems_of(key for word in line.narrowing for key in word.keys) - stems_in(cell.label)
    others = (above.get(row, ()) for row in twins if row != cell.row)
    is_told_apart = (asked & above.get(cell.row, frozenset())).difference(NEUTRAL, *others)
    return ranked.having(word_above=bool(is_told_apart))


def _distinct(found: Sequence[RankedFact]) -> list[RankedFact]:
    """The best print of each figure, so that one that is printed often crowds out no rival."""
    kept: list[RankedFact] = []
    prints: Counter[int] = Counter()
    for each in found[: 8 * SHORTLIST]:
        same = next((at for at, other in enumerate(kept) if _is_reprint(each, other)), None)
        if same is None:
            kept.append(each)
        elif _is_deducted(kept[same], each):
            kept[same] = replace(each, score=kept[same].score)
        else:
            prints[same] += each.score > kept[same].score - 3
    covering = [each for each in kept if "covers" in each.match.features]
    wholes = (each for each in covering if _NO_WHOLE.isdisjoint(each.match.features))
    largest = max(wholes, key=lambda each: abs(each.fact.cell.amount), default=None)
    in_tables = [each for each in covering if not each.row.in_sentence] or covering
    exact = [each for each in in_tables if "exact" in each.match.features]
    whole = next((each for each in found if "catalogue" in each.match.features), None)
    return [
        each.having(
            # The catalogue has the line, so only a row with more of the asked words is a rival.
            adds_nothing=whole is not None and _adds_nothing(each, whole),
            reprints=math.log1p(prints[at]),
            # A whole is larger than its parts, which are often printed under the same words.
            largest=each is largest and len(covering) > 1,
            outdone=any(each.match.found < other.match.found for other in covering),
            sole=len(in_tables) == 1 and each is in_tables[0],
            sole_exact=len(exact) == 1 and each is exact[0],
        )
        for at, each in enumerate(kept)
    ]


def _is_deducted(one: RankedFact, reprint: RankedFact) -> bool:
    """Whether a reconciliation takes away what a statement prints under the same label."""
    own, other = one.fact.cell, reprint.fact.cell
    is_on_face = reprint.fact.table.statement and not one.fact.table.statement
    return bool(is_on_face) and own.label == other.label and own.amount < 0 < other.amount


def _adds_nothing(each: RankedFact, whole: RankedFact) -> bool:
    is_other = not agree(each.fact.cell, whole.fact.cell)
    return is_other and each.match.placed <= whole.match.placed


def _is_reprint(one: RankedFact, other: RankedFact) -> bool:
    first, second = one.fact.cell, other.fact.cell
    return first.unit == second.unit and abs(first.amount) == abs(second.amount)


def agree(one: Cell, other: Cell) -> bool:
    """Whether two cells print one figure, perhaps rounded or with the other sign."""
    gap = float(abs(abs(one.amount) - abs(other.amount)))
    return (
        one.unit == other.unit
        and gap <= max(_step(one), _step(other)) / 2
        and gap <= abs(one.amount) / 20
    )


def _step(cell: Cell) -> float:
    """What its last printed digit is worth."""
    decimals = cell.printed.partition(".")[2]
    places = len(decimals) - len(decimals.lstrip("0123456789"))
    return float(cell.scale / 10**places)


def score_of(features: Features, kind: str) -> float:
    weighed = weights()[kind]
    return sum(weighed.get(name, 0) * value for name, value in features.items())


def scored(found: Sequence[RankedFact], kind: str) -> list[RankedFact]:
    """Best first. "None of these" has a score of zero."""
    scores = [score_of(each.match.features, kind) for each in found]
    ranked = sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0])
    if len(ranked) > 4 * SHORTLIST:
        return [replace(each, score=score) for score, each in ranked]
    odds = [math.exp(min(score, 50)) for score, _ in ranked]
    cells = [each.fact.cell for _, each in ranked]
    return [
        replace(
            each,
            score=score,
            confidence=sum(o for o, c in zip(odds, cells, strict=True) if agree(each.fact.cell, c))
            / (1 + sum(odds)),
        )
        for score, each in ranked
    ]


def _spelt_out(line: Line, printed: str, catalogue: Catalogue) -> Iterator[str]:
    for word in line.words:
        if word.standing not in ("aside", "hint"):
            is_short = len(word.text) < 8 and word.text.lower() not in printed
            phrases: Iterable[str] = word.measure.phrases() if word.measure and is_short else ()
            if is_short and word.text.isupper() and not word.measure:
                groups = (group for group in catalogue.synonyms if word.keys[0] in group)
                phrases = (phrase for group in groups for phrase in group)
            # The model does not know that FFO is funds from operations.
            yield next((p for p in phrases if len(p) > 8 and p.islower()), word.text)


def _passage(ranked: RankedFact) -> str:
    cell, table = ranked.fact.cell, ranked.fact.table
    line = ", ".join(filter(None, (cell.subject, *cell.parents[-2:], cell.label)))
    if ranked.row.in_sentence:
        return f"{line}: {cell.printed}. {table.lead[:240]}"
    column = cell.heading[:80] if ranked.row.column else ""
    return " ".join(f"{line} {column}: {cell.printed}. {(table.title or table.lead)[:120]}".split())
