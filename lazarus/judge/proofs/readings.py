"""A claim's line, completed with the words of its context."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.judge.claims.grammar import is_adverb, is_past
from lazarus.judge.claims.vocabulary import is_reporting
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.index import NEUTRAL, stems_in, table_rows
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.text.words import label_key
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

_CLASS = re.compile(r"\b(?i:class|series|tranche|tier|level) ([A-Z]|\d)\b")
_NET_OR_GROSS, _OPPOSED = re.compile(r"\b(?:net|gross)\b"), [{"net"}, {"gross"}]
_SALES, _COST = re.compile(r"(?i)\b(?:revenue|sales)"), re.compile(r"(?i)\b(?:cost|cogs|expens)")
_COST_OF_SALES = re.compile(r"(?i)(?:total )?costs? of .*\b(?:revenue|sales)")
_EVERY = re.compile(r"(?:(?<=per )(?:day|week|month|quarter)\b|(?:dai|week|month|quarter)ly)")
_NEVER_GAAP = ("free_cash_flow", "ebitda", "net_debt")
_OFTEN = re.compile(r"(?:quarter|month|week|dai)ly")
#: What the ranker takes off, in log odds, for a row that names a part that was not asked for.
_PART_COST = 3


def as_claimed(word: Wording) -> Wording:
    """An asker's verbs and asides may be idle. In a claim, only those that report a figure are."""
    if word.measure or word.standing == "hint":
        return word
    is_manner = is_adverb(word.text) and word.text.islower() and not _OFTEN.match(word.text)
    if is_reporting(word.text) or is_manner:
        return replace(word, standing="verb")
    return replace(word, standing="attached") if word.standing in ("verb", "aside") else word


def is_never_gaap(line: Line) -> bool:
    """Whether its name shows that it is no GAAP measure, so that a row need not say so."""
    return line.says("adjusted") or bool(line.measure and line.measure.key in _NEVER_GAAP)


def strong_words(line: Line) -> tuple[Wording, ...]:
    return tuple(word for word in line.words if word.standing not in ("hint", "verb"))


def nouns(line: Line) -> tuple[Wording, ...]:
    """Without any, as in "It paid" or "reaching", the claim goes on about some other line."""
    return tuple(
        word
        for word in strong_words(line)
        if word.measure or not (is_past(word.text) or word.text.endswith("ing"))
    )


def joined(own: Line, giver: Line, taken: Sequence[Wording]) -> Line:
    """The giver's other words narrow nothing, but a row may print them."""
    said = {word.keys for word in own.words}
    added = [
        word if word in taken else replace(word, standing="hint")
        for word in giver.words
        if word.keys not in said
    ]
    measure = own.measure or (giver.measure if any(word.measure for word in taken) else None)
    return replace(own, words=(*own.words, *added), measure=measure)


def name_words(line: Line) -> list[Wording]:
    return [word for word in line.words if word.standing == "name"]


def is_akin(own: Line, other: Line) -> bool:
    """Whether they share a word, or the other only gives the measure that this one lacks."""
    shared = {word.keys for word in strong_words(own)} & {word.keys for word in other.words}
    is_same = own.measure is not None and own.measure is other.measure
    return bool(shared) or is_same or not (own.measure or other.narrowing)


def narrowed(own: Line, giver: Line, narrowing: Sequence[Wording]) -> Line | None:
    """With the giver's narrowing words, and with its measure if the claim has none."""
    said = {word.keys for word in own.words}
    names = [word for word in narrowing if word.keys not in said]
    measures = [w for w in giver.words if w.measure and w.measure is giver.measure]
    taken = names if own.measure else [*measures, *(() if measures and name_words(own) else names)]
    return joined(own, giver, taken) if taken else None


def as_on_statement(ranked: RankedFact, whole: Fact | None) -> RankedFact:
    """A sentence that repeats the statement's figure gives way to the statement."""
    cell = ranked.fact.cell
    if not (whole and ranked.row.in_sentence and cell.amount == abs(whole.cell.amount)):
        return ranked
    rows = (row for row in table_rows(whole.sha256, whole.table) if whole.cell in row.cells)
    return (
        replace(ranked, fact=whole, row=next(rows)) if cell.period == whole.cell.period else ranked
    )


def with_own_name(ranked: RankedFact, line: Line, filing: Filing) -> RankedFact:
    """The ranker passes over a company's name in a row, but at Acme Anvil "Anvils" is a part."""
    label, said = stems_in(ranked.fact.cell.label), (stems_in(word.text) for word in line.words)
    if not label or not label < stems_in(filing.company or "") or label <= NEUTRAL.union(*said):
        return ranked
    match = replace(ranked.match, surplus=ranked.match.surplus | label)
    return replace(ranked, match=match, score=ranked.score - _PART_COST)


def is_other_class(words: str, fact: Fact) -> bool:
    """Whether each names one of a kind, and not the same: "Class A", "net" or "cost of"."""
    cell = fact.cell
    if [{*_NET_OR_GROSS.findall(text.lower())} for text in (words, cell.label)] == _OPPOSED:
        return True
    if _COST_OF_SALES.match(cell.label) and _SALES.search(words) and not _COST.search(words):
        return True
    if often := _how_often(words):
        own = _how_often(f"{cell.label} {cell.heading}")
        around = _how_often(f"{fact.table.title} {fact.table.lead}")
        # A quarter's figure need not say that it is quarterly, but a month's would say so.
        if own - often or often - own - around - {"qu"}:
            return True
    said = set(_CLASS.findall(words))
    printed = (set(_CLASS.findall(text)) for text in (cell.label, cell.heading))
    return bool(said) and any(letters and not letters & said for letters in printed)


def _how_often(words: str) -> set[str]:
    return {found[:2] for found in _EVERY.findall(words.lower())}


def is_other_line(line: Line, fact: Fact, catalogue: Catalogue) -> bool:
    """Whether the row is another of the catalogue's lines, as "cost of sales" is to "sales"."""
    head = next(
        (word for word in line.words if word.measure and word.measure is line.measure), None
    )
    if head is None or not isinstance(line.measure, Concept):
        return False
    cell, own = fact.cell, stems_in(head.text) - NEUTRAL
    if line.measure.rank(label_key(cell.label), [*map(label_key, cell.parents)]) is not None:
        return False
    for words in (cell.label, *cell.parents[::-1]):
        for mention in catalogue.mentioned(words):
            phrase = stems_in(words[slice(*mention.span)]) - NEUTRAL
            if mention.measure is line.measure or own < phrase:
                return mention.measure is not line.measure
    around = " ; ".join((cell.subject, cell.heading, fact.table.title, fact.table.lead[:300]))
    other = catalogue.named(label_key(cell.label))
    is_named = any(one.measure is line.measure for one in catalogue.mentioned(around))
    return isinstance(other, Concept) and other is not line.measure and not is_named
