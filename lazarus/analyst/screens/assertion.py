"""Whether a sentence says that something is so, and does not deny it or merely suppose it."""

import re

_DENIES = re.compile(
    r"\b(?:no|not|never|neither|nor|none|without|cannot|free of|absence of)\b|n['’]t\b",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    r"\b(?:if|unless|whether|should|could|would|might|may(?! \d)|any(?= \w)|in the event|were to"
    r"|when|risk that|possibility)\b",
    re.IGNORECASE,
)
#: Each starts a clause that a denial before it does not reach.
_NEW_CLAUSE = re.compile(
    r"[;:•]|\b(?:but|which|and (?:therefore|as a result|has|have|there))\b|, and\b"
)
#: The auditors' own words for a doubt that does exist.
_SET_PHRASE = re.compile(
    r"\b(?:which|that) (?:may|might|could)(?= (?:cast|raise)\b)", re.IGNORECASE
)
_PLAIN_FACT = re.compile(
    r"\bnot (?:in compliance|effective|maintain\w*|limited to)\b", re.IGNORECASE
)


def asserts(sentence: str, span: tuple[int, int]) -> bool:
    """`span` is where the sentence has the thing in question."""
    before = _PLAIN_FACT.sub(" ", _SET_PHRASE.sub(" ", sentence[: span[1]]))
    if _SUPPOSES.search(before):
        return False
    starts = [found.end() for found in _NEW_CLAUSE.finditer(before) if found.end() <= span[0]]
    after = sentence[span[1] : span[1] + 40]
    is_denied_after = re.match(
        r"\s*(?:does|did|do|is|was|were|has|have) (?:not|no longer)\b", after
    )
    return not (_DENIES.search(before[max(starts, default=0) :]) or is_denied_after)


def denies(sentence: str, span: tuple[int, int]) -> bool:
    """Whether it says that the thing is not so, and does not merely suppose it."""
    affirmed = re.sub(
        rf"{_DENIES.pattern}|\bany\b", lambda word: " " * len(word[0]), sentence, flags=re.I
    )
    return (
        bool(_DENIES.search(sentence)) and not asserts(sentence, span) and asserts(affirmed, span)
    )
