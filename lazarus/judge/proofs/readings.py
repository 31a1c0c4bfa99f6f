"""A claim's line, completed with the words of its context."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.judge.claims.grammar import is_adverb
from lazarus.judge.claims.vocabulary import is_reporting
from lazarus.question.subject import Line, Wording
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.text.words import label_key
from lazarus.values.facts import Fact


def as_claimed(word: Wording) -> Wording:
    """An asker's verbs and asides may be idle. In a claim, only those that report a figure are."""
    if word.measure or word.standing == "hint":
        return word
    if is_reporting(word.text) or (is_adverb(word.text) and word.text != "quarterly"):
        return replace(word, standing="verb")
    return replace(word, standing="attached") if word.standing in ("verb", "aside") else word


def strong_words(line: Line) -> tuple[Wording, ...]:
    return tuple(word for word in line.words if word.standing not in ("hint", "verb"))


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


def narrowed(own: Line, giver: Line, narrowing: Sequence[Wording]) -> Line | None:
    """With the giver's narrowing words, and with its measure if the claim has none."""
    said = {word.keys for word in own.words}
    names = [word for word in narrowing if word.keys not in said]
    measures = [w for w in giver.words if w.measure and w.measure is giver.measure]
    taken = names if own.measure else [*measures, *(() if measures and name_words(own) else names)]
    return joined(own, giver, taken) if taken else None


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
