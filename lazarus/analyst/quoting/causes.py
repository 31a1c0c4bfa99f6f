"""A sentence that explains: what it says has moved, as against what it gives as the cause."""

import re
from functools import lru_cache

from lazarus.analyst.quoting.excerpts import stemmed
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.stems import stems

CAUSE = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|attribut\w+ (?:\w+ )?to|because|owing to|in order to|drove"
    r"|result(?:ed|ing)? (?:\w+ )?(?:of|from)|reflect(?:s|ed|ing)|benefit(?:ed|ted|ing) from"
    r"|(?:impacted|affected|caused|helped|hurt|led) (?:\w+ )?by|drivers?|contribut(?:ed|ing) to"
    r"|(?:primarily|mainly|largely) (?:related|relates|from|on)"
    r"|in (?:response to|connection with))\b",
    re.IGNORECASE,
)
#: Words of a subject that do not make it any narrower.
_PLAIN = """total consolidated company net overall worldwide global reported fiscal year prior last
quarter month three six nine ended period compared comparable same percent percentage measured rate
ratio point basis million billion dollar absolute expense cost approximately primarily change over
first second third fourth during versus"""
_PLAIN_STEMS = frozenset(stems(_PLAIN))
_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")


@lru_cache(maxsize=4096)
def effect_of(sentence: str) -> str:
    """The stems of what it explains. What follows "due to" is the cause."""
    cause = CAUSE.search(sentence)
    return stemmed(sentence[: cause.start()] if cause and cause.start() > 2 else sentence)


def moves(effect: str) -> set[str]:
    """Which of "up" and "down" it speaks of."""
    words = effect.split()
    return {way for way, said in vocabulary().movement.items() if not said.isdisjoint(words)}


def qualifiers(effect: str, asked: frozenset[str]) -> list[str]:
    """The stems that make its subject something other than what was asked about."""
    moving = frozenset[str]().union(*vocabulary().movement.values())
    words = effect.split()
    # The subject ends at the verb, unless the movement leads, as in "The increase in ...".
    end = next((at for at, word in enumerate(words) if at and word in moving), len(words))
    known = asked | _PLAIN_STEMS | moving
    return [w for w in words[:end] if w.isalpha() and w not in known and not _MONTH.match(w)]
