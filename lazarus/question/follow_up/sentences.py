"""A follow-up that is a sentence of its own, such as "how much did that grow?"."""

import re
from collections.abc import Iterator

from lazarus.question.follow_up.edits import (
    Edit,
    edited,
    span_of,
    with_preposition,
)
from lazarus.question.follow_up.pairs import COMPARING, MOVES, OWNERS, SUBJECTS, Pair
from lazarus.question.follow_up.periods import COMPARED
from lazarus.question.tokens import BREAKDOWNS, has
from lazarus.text.function_words import AUXILIARIES


def completed(pair: Pair) -> str:
    """A sentence of its own, given the company, line and period that it leaves out."""
    now, text = pair.now, pair.now.request.text
    when = pair.dates_written() or pair.period
    if stock := _stock_question(pair, when):
        return stock
    said = [t for t in now.tokens if t.role != "and"]
    start = next((t.start for t in said if t.key not in ("so", "but", "then")), 0)
    dates = now.of("period")
    compared = dates and not dates[1:] and COMPARED.search(text, 0, dates[0].start)
    edits = list(_references(pair, dated=bool(compared and "from" not in compared[0])))
    ending = ""
    if not edits:
        link = "with" if now.of("company") and now.of(*COMPARING) else "for"
        ending = f" {link} {pair.earlier_figure()}" if not now.words else ""
        ending = ending or (
            f" for {pair.company}" if pair.company and not now.of("company") else ""
        )
    if compared and pair.period and re.match(r"(?i)from|since", compared[0]):
        edits.append(((dates[0].end, dates[0].end), f" to {pair.period}"))
    elif pair.period and not now.request.timing.latest and (not dates or (compared and ending)):
        ending += with_preposition(pair.period)
    text = edited(text, edits, (start, now.tokens[-1].end)) + ending
    return f"{text[:1].upper()}{text[1:]}?"


def _stock_question(pair: Pair, when: str) -> str:
    """For one that asks only for the reason, the guidance or the margin of the earlier line."""
    now = pair.now
    is_unknown = not has(now.measure, "measure")
    if now.measure and is_unknown and pair.before.request.guidance and not now.of("period"):
        asked = now.request.text.rstrip(" ?.")  # "what is the midpoint"
        return f"{asked} of {pair.earlier_figure()} guidance{f' for {when}' * bool(when)}?"
    if now.measure or not pair.before.words:
        return ""
    line, dated = pair.line(pair.edits), with_preposition(when)
    if now.request.asks_why:
        moves = [*now.of(*MOVES), *pair.before.of(*MOVES)]
        way = {"up": "rise", "down": "fall"}.get(moves[0].role if moves else "", "change")
        return f"Why did {pair.owned(line)} {way}{dated}?"
    if now.request.guidance and not now.of(*COMPARING):
        return f"What is {pair.owned(line)} guidance{f' for {when}' * bool(now.of('period'))}?"
    if now.of("margin") and now.operations == now.of("margin"):
        return f"What was {pair.owned(line.removesuffix(' margin'))} margin{dated}?"
    return ""


def _references(pair: Pair, *, dated: bool) -> Iterator[Edit]:
    """What its pronoun stands for. With none, a part that it names is of the earlier line."""
    now, before, pronoun = pair.now, pair.before, pair.pronoun
    if pronoun is None:
        is_other = now.part or now.is_whole or now.of("company")
        goes_on = now.request.tokens[0].key == "and" and not is_other
        if now.part and not now.measure and before.measure:
            yield span_of(now.part), pair.owned(pair.line(pair.edits))
        elif before.part and now.measure and goes_on:
            yield (now.words[0].start,) * 2, f"{pair.owned(before.written(before.part))} "
        return
    if now.part and not now.measure and now.of(*COMPARING):  # "is that more than Europe?"
        yield (now.part[-1].end,) * 2, f" {before.written(before.measure)}"
    is_of_a_whole = "how much of" in now.request.text.lower()
    if now.tokens[-1] is pronoun and now.measure and is_of_a_whole:
        yield span_of(now.of("figure")), "what percentage"  # "how much of revenue is that?"
    at = now.tokens.index(pronoun)
    lead, after = now.tokens[:at][-1:], now.tokens[at + 1 : at + 2]
    is_subject = pronoun.key in SUBJECTS and lead and lead[0].key in AUXILIARIES
    acts = now.of("spend", "paid") or (not now.of(*MOVES) and now.of("count")) or []
    # The "CEO" of "who is its CEO?" is no part of the business.
    is_stray = before.request.shape != "figure" and not before.tables_of(before.part)
    part = "" if now.part or now.is_whole or is_stray else before.written(before.part)
    if has(after, *BREAKDOWNS) or (pronoun.key in OWNERS and now.words):
        yield (
            (pronoun.start, after[0].end if has(after, *BREAKDOWNS) else pronoun.end),
            pair.owned(part),
        )
    elif is_subject and (now.measure or acts):
        yield span_of([pronoun]), f"{pair.owned(part)} segment" if part else pair.company
        if not now.measure:  # "how many did it open", "what did it spend"
            counted = now.of("count")
            place, link = (counted[0].end, "") if counted else (acts[0].end, " on")
            yield (place, place), f"{link} {before.written(before.measure)}"
    else:
        when = with_preposition(pair.period) * dated
        yield span_of([pronoun]), pair.earlier_figure() + when
