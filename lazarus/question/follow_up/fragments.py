"""A follow-up that only names what to put into the earlier question: "and Europe?"."""

import re

from lazarus.question.follow_up.edits import (
    Edit,
    edited,
    is_between,
    listed,
    span_of,
    swap,
    with_preposition,
)
from lazarus.question.follow_up.pairs import COMPARING, MOVES, Pair, is_over_time
from lazarus.question.follow_up.sentences import completed
from lazarus.question.follow_up.turns import Run, Turn
from lazarus.question.tokens import has

_UNITS = ("currency", "thousands", "millions", "billions", "percent", "points", "basis_points")

_OPENING = re.compile(r"\w+ (?:(?:of|into) )?")


def substituted(pair: Pair) -> str:
    """The earlier question, with the company, line or period that this one names instead."""
    now, before = pair.now, pair.before
    rest = _rest(pair)
    if not (rest or pair.edits or now.of("company") or now.dates):
        return _how_much(pair) if now.of("figure") else now.request.text
    if (now.measure and _has_own_verb(pair)) or (rest and not _takes_rest(pair)):
        when = pair.dates_written() or pair.period
        return f"What was {pair.owned(pair.line(pair.edits))} {with_preposition(when)} {rest}?"
    numbers = [_with_side(turn) for turn in (before, now)]
    edits = [*pair.edits, *swap(before, before.of("company"), listed(now.of("company")))]
    edits += _date_edits(pair)
    if all(numbers):
        edits, rest = [*edits, (span_of(numbers[0]), now.written(numbers[1]))], ""
    unplaced = {
        "": "" if before.words else now.written(now.words),
        "for": "" if before.of("company") else listed(now.of("company")),
        "in": "" if before.of("period") else pair.dates_written(),
    }
    text = edited(before.request.text, edits).rstrip(" ?.")
    text += "".join(f" {link} {words}" for link, words in unplaced.items() if words)
    return f"{text} {rest}".strip() + "?" * before.request.text.endswith("?")


def _rest(pair: Pair) -> str:
    """Its words from the first to the last that ask for more: "as a percentage of revenue"."""
    now = pair.now
    if not now.operations:
        return ""
    start, end = span_of(sorted(now.operations, key=lambda token: token.start))
    lead = [t for t in now.tokens if t.end <= start][-1:]
    start = lead[0].start if lead and lead[0].key in ("in", "by", "for", "on") else start
    taken = (*now.words, *now.of("company", "period"))
    return now.written([t for t in now.tokens if start <= t.start < end and t not in taken])


def _takes_rest(pair: Pair) -> bool:
    """A question for a change or a reason takes a unit, and no other operation."""
    units = all(token.role in (*_UNITS, "number") for token in pair.now.operations)
    return units or not (is_over_time(pair.before.request) or pair.before.request.asks_why)


def _has_own_verb(pair: Pair) -> bool:
    """What was "spent on" capex was not spent on cash flow."""
    measure = next((t.value for t in pair.now.measure if t.role == "measure"), None)
    is_spent = getattr(measure, "sign", "") in ("spending", "expense")
    return bool(measure and pair.before.of("spend", "paid", "count")) and not is_spent


def _how_much(pair: Pair) -> str:
    """After "did it rise?" or "why did it rise?"."""
    before = pair.before
    verb = next((token for token in before.tokens if token.key == "did"), None)
    if verb and before.of(*MOVES):
        return f"By how much did {before.request.text[verb.end :]}"
    return completed(pair)


def _date_edits(pair: Pair) -> list[Edit]:
    before, dates = pair.before, pair.dates_written()
    old = before.of("period")
    if not (old and dates):
        return []
    between = [t for t in before.tokens if is_between(t, old) and t not in old]
    if has(between, "measure", "word", "company"):
        return swap(before, old, dates)
    start, end = span_of(old)
    new = pair.now.of("period")
    if old[0].value.opens and new and not (new[0].value.opens or pair.now.request.timing.instant):
        # After "cash at the start of 2022", "and 2023?" is that year's start.
        start = start + opening.end() if (opening := _OPENING.match(old[0].text)) else start
    start -= 7 * before.request.text[:start].lower().endswith("fiscal ")
    link = re.search(r"(?i)\b(?:from|between) $", before.request.text[:start])
    if link and len(pair.now.of("period")) == 1 and not pair.now.of("period")[0].value.through:
        return [((link.start(), end), f"in {dates}")]
    return [((start, end), dates)]


def _with_side(turn: Turn) -> Run:
    """The limit of a screen, with the word that says on which side of it: "over $1 billion"."""
    at = next((at for at, token in enumerate(turn.tokens) if token.role == "number"), None)
    sides = turn.tokens[:at][-2:]
    kept = [t for t in sides if t.role in (*COMPARING, "over") or t.key == "under"]
    return [] if at is None or not kept else [*kept, turn.tokens[at]]
