"""A sentence that explains: what it says has moved, as against what it gives as the cause."""

import re
from functools import lru_cache

from lazarus.finance.dates import MONTH
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.stems import stemmed, stems

CAUSE = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|attribut\w+ (?:\w+ )?to|because|owing to|in order to|drove"
    r"|result(?:ed|ing)? (?:\w+ )?(?:of|from)|reflect(?:s|ed|ing)|benefit(?:ed|ted|ing) from"
    r"|(?:impacted|affected|caused|helped|hurt|led|offset) (?:\w+ ){0,2}by|drivers?"
    r"|contribut(?:ed|ing) to|(?:primarily|mainly|largely) (?:related|relates|from|on)"
    r"|in (?:response to|connection with))\b",
    re.IGNORECASE,
)
_SUBJECT_ENDS = re.compile(
    rf"\b(?:was|were|compared|as a percent\w*)\b.*|\b{MONTH}\b", re.IGNORECASE
)
#: What "growth was negatively affected by" goes on to give is no reason for growth.
_HELD_BACK = re.compile(r"\b(?:negatively|adversely|unfavou?rably)\W*$")
#: Words of a subject that do not make it any narrower.
_PLAIN = """total consolidated company net overall worldwide global reported fiscal year prior last
quarter month three six nine ended period same percent percentage rate point basis million billion
dollar absolute sales revenue segment approximately primarily change over first second third fourth
during versus"""
_PLAIN_STEMS, _SPENDING = frozenset(stems(_PLAIN)), frozenset(stems("expense cost"))
_SALES = frozenset(stems("sales revenue"))


@lru_cache(maxsize=4096)
def effect_of(sentence: str) -> str:
    """What it explains. What follows "due to" is the cause."""
    cause = CAUSE.search(sentence)
    return sentence[: cause.start()] if cause and cause.start() > 2 else sentence


def moves(text: str) -> set[str]:
    """Which of "up" and "down" it speaks of."""
    if _HELD_BACK.search(text):
        return {"down"}
    words = stemmed(text).split()
    ways = vocabulary().movement.items()
    return {way for way, said in ways if way in words or not said.isdisjoint(words)}


def qualifiers(effect: str, asked: frozenset[str]) -> list[str]:
    """The stems that make its subject something other than what was asked about."""
    moving = frozenset[str]().union(*vocabulary().movement.values())
    words = stems(_SUBJECT_ENDS.sub("", effect))
    # The subject ends at the verb, unless the movement leads, as in "The increase in ...".
    end = next((at for at, word in enumerate(words) if at and word in moving), len(words))
    # "R&D expense" is R&D, but the cost of revenue is not revenue.
    known = asked | _PLAIN_STEMS | moving | (frozenset() if asked & _SALES else _SPENDING)
    return [word for word in words[:end] if word.isalpha() and word not in known]
