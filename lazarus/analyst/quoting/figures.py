"""The figure that a sentence gives for what was asked, as against those that it merely holds."""

import re

from lazarus.analyst.quoting.causes import CAUSE
from lazarus.analyst.quoting.excerpts import Excerpt, stemmed
from lazarus.analyst.quoting.reading import COVERED, Reading
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import MEASURES, Quantity, find_quantities
from lazarus.text.stems import stems
from lazarus.values.answer import Value

#: What follows one of these is about something else.
_TURN = re.compile(
    rf"{CAUSE.pattern}|\b(?:includ(?:ing|es?|ed)|offset|such as|while|whereas|but|of which"
    r"|compared (?:to|with)|excluding)\b|;|, and\b",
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


def holds_figure(excerpt: Excerpt, reading: Reading) -> bool:
    if reading.is_of_the_period(excerpt) is False:
        return False
    if excerpt.kind != "row":
        return bool(figures_in(excerpt, reading))
    in_money = "$" in excerpt.text + excerpt.head
    labelled = all(topic.match(excerpt.stems) >= COVERED for topic in reading.essential)
    return (
        bool(reading.essential)
        and labelled
        and not (in_money and _COUNTS.search(reading.query.asked))
    )


def only_figure(excerpt: Excerpt, reading: Reading) -> Value | None:
    """None unless the sentence itself has every topic, one such figure, and no other year."""
    found = figures_in(excerpt, reading, context=False)
    years = {period.year for period in find_periods(excerpt.whole)}
    if excerpt.kind == "row" or len(found) != 1 or len(years | reading.years) > 1:
        return None
    return Value(amount=found[0].amount, unit=found[0].unit or "count")


def figures_in(excerpt: Excerpt, reading: Reading, *, context: bool = True) -> list[Quantity]:
    """Those of the right kind, in a clause about the topics."""
    text, found = excerpt.whole, []
    edges = [0, *(turn.start() for turn in _TURN.finditer(text)), len(text)]
    # A topic that the sentence has in another clause is not left to its context.
    needed = [
        topic
        for topic in reading.essential
        if topic.match(excerpt.stems) or not (context and topic.match(excerpt.context) >= COVERED)
    ]
    for quantity in find_quantities(text) if needed else ():
        start = max(edge for edge in edges if edge <= quantity.span[0])
        end = min(edge for edge in edges if edge >= quantity.span[1])
        clause = stemmed(text[start:end])
        if all(t.match(clause) >= COVERED for t in needed) and _is_of_kind(quantity, text, reading):
            found.append(quantity)
    return found


def _is_of_kind(quantity: Quantity, text: str, reading: Reading) -> bool:
    asked = reading.query.asked
    is_change = bool(_CHANGE_BEFORE.search(text, 0, quantity.span[0]))
    if is_change and not any(topic.role == "movement" for topic in reading.topics):
        return False
    if _COUNTS.search(asked):
        after = f" {' '.join(stems(text[quantity.span[1] :])[:_NOUN_REACH])} "
        return quantity.unit in (None, "count") and any(t.match(after) for t in reading.essential)
    if _PER_SHARE.search(asked):
        return (quantity.unit or "").endswith("_per_share")
    if _SHARES.search(asked):
        return quantity.unit == "percent"
    money = quantity.unit is not None and quantity.unit not in MEASURES
    return money and not (quantity.unit or "").endswith("_per_share")
