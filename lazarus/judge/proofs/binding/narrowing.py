"""Whether a claim says more of a figure than its row does, as "crypto revenue" does of revenue."""

import re
from collections.abc import Collection
from itertools import groupby

from lazarus.judge.claims.grammar import WORD, is_adverb, is_past
from lazarus.judge.claims.vocabulary import NEGATION
from lazarus.judge.proofs.binding.candidates import Candidate
from lazarus.judge.proofs.lookalikes import is_lookalike
from lazarus.judge.proofs.paraphrase import paraphrases
from lazarus.judge.proofs.readings import is_other_line
from lazarus.judge.proofs.sentence_figures import is_only_a_whole, names_a_neighbour
from lazarus.retrieval.facts.index import Stems, stems_in

#: A word after one of these goes on naming the same thing: "revenue from Europe".
_JOINING = frozenset({"of", "from", "for", "in", "on", "to", "per", "at", "the", "its"})
_LINKS = re.compile(r"\b(?:is|are|was|were|remain\w*)\b")


def says_no_more(candidate: Candidate) -> bool:
    """The row must have each name. The entailment model reads any other word that may narrow it."""
    zones, fact, features = candidate.comparison.zones, candidate.proof.facts[0], candidate.features
    subject, unread, printed = zones.subject, candidate.unread, candidate.printed()
    if "name" in candidate.missing.values() or "label_absent" in features or _differs(candidate):
        return False
    if NEGATION.search(zones.phrase) and not NEGATION.search(_words_of(candidate)):
        return False  # what is "not on the balance sheet" is none of its rows
    phrases = _phrases_with(zones.phrase, unread, printed)
    # "Well below the $4 million of a year ago" names nothing, and leans on the figure before it.
    is_leaning = zones.says_whole or "same_row_compared" in features or "same_row" in features
    is_renamed = unread and not (printed or is_leaning)
    is_deed = subject.claim.wording and _assert_something(candidate)
    if not (phrases or is_renamed or is_deed):
        return True
    return paraphrases(subject, " ".join(phrases), fact, candidate.row)


def _words_of(candidate: Candidate) -> str:
    cell, table = candidate.proof.facts[0].cell, candidate.row.table
    return table.lead if candidate.row.in_sentence else f"{cell.label} {cell.heading}"


def needs_a_passage(candidate: Candidate) -> bool:
    """Whether its clause says something else, as in "its 114 staff are unionized"."""
    return not candidate.comparison.zones.subject.claim.wording and _assert_something(candidate)


def _assert_something(candidate: Candidate) -> bool:
    """In "sales were the weak spot, at $5 million" the other words only comment on the figure."""
    zones, unread = candidate.comparison.zones, candidate.unread
    claim = zones.subject.claim
    before = claim.sentence[claim.phrase[0] : claim.stated.span[0]]
    is_comment = claim.stated.span[0] > claim.opening or _LINKS.search(before)
    return bool(unread) and (not is_comment or any(map(is_past, unread)))


def _differs(candidate: Candidate) -> bool:
    """Whether it is someone else's or a part, goes the other way, or is a neighbour's figure."""
    subject, fact = candidate.comparison.zones.subject, candidate.proof.facts[0]
    if fact.table.entity and stems_in(fact.table.entity).isdisjoint(
        stems_in(subject.claim.sentence)
    ):
        return True
    if is_lookalike(subject, fact) or is_other_line(subject.own, fact, subject.case.catalogue):
        return True
    is_of_parts = candidate.row.column or fact.cell.label.lower().startswith("total segment")
    if is_of_parts and subject.on_face and subject.on_face.cell != fact.cell:
        return True  # a plain line of the statements is in no column of its own, and no subtotal
    if fact.cell.unit == "percent" and candidate.proof.amount < 0 < subject.claim.stated.amount:
        return True
    return candidate.row.in_sentence and (
        is_only_a_whole(subject, fact.table.lead, fact.cell.printed)
        or (bool(candidate.missing) and names_a_neighbour(subject, fact))
    )


def _phrases_with(text: str, unread: Collection[str], printed: Stems) -> list[str]:
    """The runs of words that have both a word of the row's and a noun that it lacks."""

    def is_part(word: str) -> bool:
        is_noun = word in unread and not (is_past(word) or is_adverb(word))
        return word in _JOINING or is_noun or not stems_in(word).isdisjoint(printed)

    runs = (_trimmed(list(run)) for is_in, run in groupby(WORD.findall(text), is_part) if is_in)
    return [
        " ".join(run)
        for run in runs
        if stems_in(" ".join(run)) & printed and set(run) & set(unread)
    ]


def _trimmed(run: list[str]) -> list[str]:
    named = [at for at, word in enumerate(run) if word not in _JOINING]
    return run[named[0] : named[-1] + 1] if named else []
