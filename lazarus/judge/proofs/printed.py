"""A figure proved by a fact of its value, or contradicted by the one fact that its words name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.finance.quantities import currency_of
from lazarus.judge.claims.vocabulary import names_a_source
from lazarus.judge.proofs.aspects import basis_agrees, has_value, is_comparable, unit_agrees
from lazarus.judge.proofs.pages import in_sentence
from lazarus.judge.proofs.periods import same_period
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.sentence_figures import is_only_a_whole, is_told
from lazarus.judge.proofs.subject import Keep, Subject
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, Stems, stems_in
from lazarus.retrieval.facts.ranker import RankedFact, agree
from lazarus.values.aspects import Measure
from lazarus.values.facts import Cell, Fact
from lazarus.values.filing import Filing

#: Scores are log odds. By this much one row must lead another to be the better fit.
MARGIN = 1.0
_CLEAR_LEAD = 2.0
#: How many words a row, or a sentence's name for a figure, may have that the claim does not.
_MOST_SURPLUS = 3
#: Words that fit this many rows equally well name none of them.
_CROWD = 3
_OF_COLUMNS = stems_in(
    "ww change percentage vs versus prior approximately outlook apr increase attributable"
)


@dataclass(frozen=True)
class Search:
    """What the printed figures say of a claim."""

    #: The fact of its value that its words name best, whether or not a rival fits them better.
    best: RankedFact | None = None
    rival: RankedFact | None = None

    @property
    def proof(self) -> Proof | None:
        return Proof.printed(self.best.fact) if self.best and not self.rival else None


def find_printed(subject: Subject, *, unscaled: bool = False) -> Search:
    def keep(fact: Fact) -> bool:
        proof = Proof.printed(fact)
        return has_value(subject, proof, unscaled=unscaled) and _may_be(subject, fact)

    search, measure = Search(), subject.claim.stated.measure or "level"
    for filing in subject.filings:
        for line in subject.lines:
            for best in filter(is_named, subject.rank(line, filing, keep, measure)[:2]):
                if not (rival := _rival(subject, line, filing, best)):
                    return Search(best)
                if search.best is None or best.score > search.best.score:
                    search = Search(best, rival)
    return search


def is_named(ranked: RankedFact) -> bool:
    """Whether the words that narrow the line are on or near the row, which says little more."""
    return (
        not (_lacks(ranked) or ranked.match.features.get("unnamed") or _is_a_part(ranked))
        and len(surplus(ranked)) <= _MOST_SURPLUS
    )


def _is_a_part(ranked: RankedFact) -> bool:
    """A row such as "International", under a heading that has all of the claim's words."""
    cell, features = ranked.fact.cell, ranked.match.features
    label = stems_in(cell.label) - NEUTRAL
    is_under = cell.parents and not (ranked.row.in_sentence or "unnamed" in features)
    return bool(is_under and label) and label <= surplus(ranked)


def _lacks(ranked: RankedFact) -> bool:
    """Whether a word of the line is nowhere near it. A row need not say where it is printed."""
    return any(
        term.standing == "name" or term.measure or not names_a_source(term.text)
        for term in ranked.match.missing
        if term.standing in ("name", "head", "attached")
    )


def is_exact(ranked: RankedFact) -> bool:
    return not (_lacks(ranked) or surplus(ranked) or ranked.match.features.get("other_member"))


def surplus(ranked: RankedFact) -> Stems:
    return frozenset(s for s in ranked.match.surplus - BENIGN - _OF_COLUMNS if not s[0].isdigit())


def is_clear(ranked: Sequence[RankedFact]) -> bool:
    """Whether the first has all of the words and no others, and none of another value is near."""
    if not (ranked and is_exact(ranked[0])):
        return False
    best = ranked[0]
    rivals = [one for one in ranked[1:] if not agree(one.fact.cell, best.fact.cell)]
    return all(
        best.score - one.score >= _CLEAR_LEAD
        or (_distances(best) < _distances(one) and not _may_be_alike(best, one))
        for one in rivals
    )


def _may_be_alike(one: RankedFact, other: RankedFact) -> bool:
    """Two sentences may say the same of two segments, which only their headings tell apart."""
    are_told = one.row.in_sentence and other.row.in_sentence
    has_label = stems_in(one.fact.cell.label) <= stems_in(other.fact.cell.label)
    return are_told and has_label and one.fact.table.lead != other.fact.table.lead


def bound_fact(subject: Subject, search: Search) -> Fact | None:
    """The one fact of its period and kind that the claim's words name clearly, if there is one."""

    def keep(fact: Fact) -> bool:
        period = fact.cell.period
        is_then = period and subject.periods and same_period(subject.periods[0], period)
        return bool(is_then) and _may_be(subject, fact)

    if not subject.is_definite:
        return None
    best, rival = search.best, search.rival
    if best and surplus(best) & stems_in(subject.claim.context.before):
        return None  # it may go on about a part that the sentence before it named
    if best and rival and _fits_better(rival, best) and not _lacks(rival):
        is_beside = (rival.fact.table.page, rival.fact.table.lead) == (
            best.fact.table.page,
            best.fact.table.lead,
        )
        is_firm = "in_sentence" not in best.match.features and is_exact(best)
        is_doubtful = not (is_firm and best.fact.cell.period)
        is_sure = is_exact(rival) and is_dated(rival, rival.fact.cell)
        if "other_basis" not in rival.match.features and (is_beside or (is_sure and is_doubtful)):
            return rival.fact
    if best and is_exact(best):
        return None
    found = rankings(subject, keep, subject.claim.stated.measure or "level", subject.binding_lines)
    bound = next((ranked[0] for ranked in found if is_clear(ranked)), None)
    return bound.fact if bound and is_dated(bound, bound.fact.cell) else None


def is_dated(ranked: RankedFact, cell: Cell) -> bool:
    """A sentence that gives no period of its own may have been given the wrong one."""
    return bool(cell.heading) or not ranked.row.in_sentence


def rankings(
    subject: Subject, keep: Keep, measure: Measure, lines: Sequence[Line] = ()
) -> Iterator[list[RankedFact]]:
    """For each reading of the line, the facts that it names in the first filing that has any."""
    for line in lines or subject.lines:
        for filing in subject.filings:
            if named := list(filter(is_named, subject.rank(line, filing, keep, measure))):
                yield named
                break


def misplaced(subject: Subject) -> RankedFact | None:
    """A fact that has the claim's digits and is named by its words, but differs in some aspect."""
    stated = subject.claim.stated

    def keep(fact: Fact) -> bool:
        scaled = (stated.quantity.scaled(1000**power) for power in range(4))
        is_equal = any(map(Proof.printed(fact).has_size, scaled))
        return is_equal and unit_agrees(stated, fact.cell.unit)

    return next((found[0] for found in rankings(subject, keep, stated.measure or "level")), None)


def is_best_for(line: Line, fact: Fact, subject: Subject) -> bool:
    """Whether some other words, such as a question's, name the fact and no rival to it."""
    filing, cell = subject.case.corpus.filing(fact.sha256), fact.cell

    def keep(other: Fact) -> bool:
        return agree(other.cell, cell) and _when(other.cell) == _when(cell)

    best = next(filter(is_named, subject.rank(line, filing, keep, cell.measure or "level")), None)
    is_whole = best is not None and not best.match.features.get("other_member")
    is_whole = is_whole and not (line.says("ratio") and currency_of(cell.unit))
    # A claim's value says which of many like rows it means. A question has no value to say so.
    return best is not None and is_whole and not _rival(subject, line, filing, best, strict=True)


def _rival(
    subject: Subject, line: Line, filing: Filing, best: RankedFact, *, strict: bool = False
) -> RankedFact | None:
    """A fact of another value that the words name better, or as well within one sentence."""
    cell, lead = best.fact.cell, best.fact.table.lead

    def keep(fact: Fact) -> bool:
        other = fact.cell
        is_like = (other.unit, _kind(other), other.due) == (cell.unit, _kind(cell), cell.due)
        is_then = _when(other) == _when(cell) or (not cell.period and is_comparable(subject, fact))
        return is_like and is_then and not agree(other, cell) and basis_agrees(subject, fact)

    ranked = subject.rank(line, filing, keep, cell.measure or "level")
    if fuller := next((one for one in ranked if _is_fuller(subject, one, best)), None):
        return fuller
    rivals = [one for one in ranked if is_named(one) and one.score > best.score - MARGIN]
    if strict and rivals and rivals[0].score > best.score + MARGIN:
        return rivals[0]
    beside = [one for one in rivals if best.row.in_sentence and one.fact.table.lead == lead]
    if beside and not is_told(subject, lead, filing.sha256):
        return beside[0]
    better = [one for one in rivals if _fits_better(one, best) and one not in beside]
    if best.row.in_sentence and cell.heading:  # a date of its own outweighs one that is supposed
        better = [one for one in better if is_dated(one, one.fact.cell)]
    alike = [one for one in better if one.score > better[0].score - MARGIN / 2]
    if not better:
        return None
    table = better[0].fact.table
    is_its_total = table is best.fact.table and is_exact(better[0])
    return better[0] if len(alike) < _CROWD or table.statement or is_its_total else None


def _is_fuller(subject: Subject, one: RankedFact, other: RankedFact) -> bool:
    """Whether it has more of the claim's words and no others, on a statement or the same table."""
    said = stems_in(subject.claim.stated.line) - NEUTRAL
    ours, theirs = (
        said & stems_in(" ".join((*cell.parents, cell.label, cell.heading)))
        for cell in (one.fact.cell, other.fact.cell)
    )
    is_near = one.fact.table is other.fact.table or one.fact.table.statement
    return bool(is_near) and ours > theirs and is_exact(one)


def _fits_better(one: RankedFact, other: RankedFact) -> bool:
    """It has the claim's words no further away, and no words of its own that the other has not.

    Where each has words that the other lacks, the claim may mean either, and its value says which.
    """
    ours, theirs, lead = _distances(one), _distances(other), one.score - other.score
    is_narrower = surplus(one) - surplus(other) or "total_of_other" in one.match.features
    if is_narrower and not (is_exact(one) and lead > _CLEAR_LEAD):
        return lead > 2 * _CLEAR_LEAD
    is_no_worse = all(a <= b for a, b in zip(ours[:-1], theirs[:-1], strict=True))
    return lead > MARGIN or (is_no_worse and ours < theirs and lead > -MARGIN)


def _distances(ranked: RankedFact) -> tuple[float, ...]:
    """Asked words that are outside the row, words of its own, and whether it is off the face."""
    features = ranked.match.features
    places = ("in_title", "in_lead", "in_sentence", "in_section")
    outside = sum(features.get(place, 0) for place in places) + len(ranked.match.missing)
    own = len(surplus(ranked)) + features.get("other_member", 0) + features.get("segment_total", 0)
    return outside, own, not ranked.fact.table.statement


def _may_be(subject: Subject, fact: Fact) -> bool:
    is_whole = in_sentence(fact) and is_only_a_whole(subject, fact.table.lead, fact.cell.printed)
    return is_comparable(subject, fact) and not is_whole


def _kind(cell: Cell) -> Measure:
    return "level" if cell.measure in (None, "share") else cell.measure or "level"


def _when(cell: Cell) -> tuple[int, int, int | None] | None:
    period = cell.period
    if period is None:
        return None
    is_year = period.quarter == 4 and period.months != 3
    return period.fiscal_year, period.quarter, None if is_year else period.months
