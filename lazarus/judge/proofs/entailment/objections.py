"""Why a passage cannot prove a clause, though a model might think that it does."""

import re
from collections.abc import Callable

from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import HEDGES, words_of
from lazarus.judge.proofs.entailment.particulars import (
    absent_names,
    missing_particular,
    without_any_period,
)
from lazarus.judge.proofs.entailment.terms import DOWN, REPORTING, UP, terms_of
from lazarus.judge.proofs.entailment.windows import Window
from lazarus.text.sentences import split_sentences

_OFFSET = re.compile(r"\boffset\b")
_FOLLOWER = re.compile(r"\bfollowed by\b|\bto a lesser (?:extent|degree)\b")
_HEDGE = re.compile(r"\b(?:may|might|could)\b")
_UNCERTAIN = HEDGES | {"can", "would", "risk", "risks", "potential", "potentially", "possible"}
_BETWEEN_ITEMS = re.compile(r"[,;] (?!\d)| and | as well as | along with ")
_BETWEEN_PHRASES = re.compile(rf"{_BETWEEN_ITEMS.pattern}|\. | due to | by | but ")
_VAGUE = REPORTING | terms_of("drove driven caused total overall main reason change explain")
_SHARE_OF_EFFECT = 0.7


def objection_to(clause: Clause, text: str, window: Window) -> str:
    """What is wrong with the window, as the end of a sentence about it; "" if nothing is.

    `text` is the clause without its company's name, and without what is proved already.
    """
    return next(filter(None, (check(clause, text, window) for check in _CHECKS)), "")


def _lacks_a_particular(_clause: Clause, text: str, window: Window) -> str | None:
    missing = missing_particular(text, window.premise)
    return missing and f'does not have "{missing}"'


def _lacks_an_item(clause: Clause, text: str, window: Window) -> str | None:
    """A model passes a list that has one item too many."""
    present = terms_of(window.premise)
    for item in _BETWEEN_ITEMS.split(without_any_period(clause.factor or text)):
        named = {term for term in terms_of(item) - _VAGUE if not term[0].isdigit()}
        if named and named.isdisjoint(present):
            return f'does not have "{item.strip(" .")}"'
    return None


def _only_hedges(_clause: Clause, text: str, window: Window) -> str | None:
    if not _UNCERTAIN.isdisjoint(words_of(text)):
        return None
    wanted = terms_of(text)
    sentence = max(split_sentences(window.premise), key=lambda one: len(wanted & terms_of(one)))
    if not (hedge := _HEDGE.search(sentence)):
        return None
    hedged = (wanted & terms_of(sentence[hedge.end() :])) - terms_of(sentence[: hedge.start()])
    return "says only that it may be so" if len(hedged) >= max(1, len(wanted) / 3) else None


def _goes_the_other_way(_clause: Clause, text: str, window: Window) -> str | None:
    """Such as "higher prices", where the passage has lower prices and higher volume."""
    printed = _movements(window.premise)
    for direction, things in _movements(text):
        fits = [(len(things & others), way == direction) for way, others in printed]
        shared, agrees = max(fits, default=(0, True))
        if shared and not agrees:
            return "gives the opposite direction"
    return None


def _explains_something_else(clause: Clause, text: str, window: Window) -> str | None:
    named = {term for term in terms_of(clause.effect) if not term[0].isdigit()}
    named -= _VAGUE
    is_about_it = len(named & terms_of(window.surroundings)) >= _SHARE_OF_EFFECT * len(named)
    return None if is_about_it else "explains something else"


def _gives_another_role(clause: Clause, _text: str, window: Window) -> str | None:
    """Where the clause's cause is an offset or a lesser cause, or its offset is a cause."""
    passage = window.premise
    offset = _OFFSET.search(passage) if clause.role else None
    follower = _FOLLOWER.search(passage) if clause.role == "main cause" else None
    cut = min((found.start() for found in (offset, follower) if found), default=None)
    if cut is None:
        return None
    own, other = (passage[cut:], passage[:cut])[:: 1 if clause.role == "offset" else -1]
    named = terms_of(clause.factor)
    here, there = named & terms_of(own), named & terms_of(other)
    is_elsewhere = there - here and (
        absent_names(f"by {clause.factor}", own) or len(there - here) >= len(here - there)
    )
    return f"does not give that as the {clause.role}" if is_elsewhere else None


def _movements(text: str) -> list[tuple[str, set[str]]]:
    """For each phrase that tells of one direction, that direction and the phrase's other words."""
    phrases = (terms_of(phrase) for phrase in _BETWEEN_PHRASES.split(text))
    return [
        (UP if UP in terms else DOWN, terms - _VAGUE)
        for terms in phrases
        if (UP in terms) != (DOWN in terms)
    ]


_CHECKS: tuple[Callable[[Clause, str, Window], str | None], ...] = (
    _lacks_a_particular,
    _lacks_an_item,
    _only_hedges,
    _goes_the_other_way,
    _explains_something_else,
    _gives_another_role,
)
