"""The figure that a sentence gives for what was asked, as against those that it merely holds."""

import re
from collections.abc import Sequence

from lazarus.analyst.prose.wants import CAUSE
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import MEASURES, Quantity, find_quantities
from lazarus.retrieval.query import Query, Topic
from lazarus.retrieval.terms import stems

#: What follows one of these is about something else.
_TURN = re.compile(
    rf"{CAUSE.pattern}|\b(?:includ(?:ing|es?|ed)|offset|such as|while|whereas|but|of which"
    r"|compared (?:to|with)|excluding)\b|;",
    re.IGNORECASE,
)
_CHANGE_BEFORE = re.compile(
    r"\b(?:increased?|decreased?|declined?|grew|growth|rose|fell|up|down)s?\s+(?:(?:by|of)\s+)?"
    r"(?:approximately\s+)?$",
    re.IGNORECASE,
)
_COUNTS = re.compile(r"\bhow many\b|\bnumber of\b|count\b|\bunits\b", re.IGNORECASE)
_SHARES = re.compile(r"%|\b(?:percent\w*|proportion|what share|rate|margin|growth)\b", re.I)
_PER_SHARE = re.compile(r"\b(?:per|a) share\b|\beps\b", re.IGNORECASE)
#: In words: how far after a count its noun may stand.
_NOUN_REACH = 6


def figures_in(text: str, query: Query, topics: Sequence[Topic]) -> list[Quantity]:
    """Those of the right kind, in a clause that has all of the topics."""
    found = []
    edges = [0, *(turn.start() for turn in _TURN.finditer(text)), len(text)]
    for quantity in find_quantities(text):
        start = max(edge for edge in edges if edge <= quantity.span[0])
        end = min(edge for edge in edges if edge >= quantity.span[1])
        clause = f" {' '.join(stems(text[start:end]))} "
        on_topic = all(topic.match(clause) > 0.5 for topic in topics)
        if on_topic and _is_of_kind(quantity, text, query, topics):
            found.append(quantity)
    return found


def is_dated_as_asked(text: str, query: Query) -> bool:
    """Whether it names no year but those asked about, so that no figure can be another year's."""
    named = {period.year for period in find_periods(text)}
    asked = {period.year for period in query.scope.periods}
    return named <= asked if asked else len(named) <= 1


def _is_of_kind(quantity: Quantity, text: str, query: Query, topics: Sequence[Topic]) -> bool:
    is_change = bool(_CHANGE_BEFORE.search(text, 0, quantity.span[0]))
    if is_change and not any(topic.role == "movement" for topic in query.topics):
        return False
    if _COUNTS.search(query.asked):
        after = f" {' '.join(stems(text[quantity.span[1] :])[:_NOUN_REACH])} "
        counted = topics[0].match(after) if topics else 0
        return quantity.unit in (None, "count") and bool(counted)
    if _PER_SHARE.search(query.asked):
        return (quantity.unit or "").endswith("_per_share")
    if _SHARES.search(query.asked):
        return quantity.unit == "percent"
    return quantity.unit is not None and quantity.unit not in MEASURES
