"""Where filings take the usual subjects up, read from places.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from lazarus.question.request import Request
from lazarus.retrieval.routing.vocabulary import phrase_keys
from lazarus.text.stems import stems
from lazarus.text.vocabulary import read_toml
from lazarus.text.words import Key

_TITLES = (
    r"(?!Chief|Vice|Senior|Executive|Officer|President|Chair|Board|Company|Corp|Inc\b|The\b|Our\b)"
)
_PERSON = rf"\b{_TITLES}[A-Z][A-Za-z]+ (?:[A-Z]\. )*{_TITLES}[A-Z][A-Za-z'’-]+"


@dataclass(frozen=True)
class UsualPlace:
    #: None for the place of explanations.
    asked: re.Pattern[str] | None
    heading: re.Pattern[str] | None
    words: tuple[tuple[Key, ...], ...]
    answer: re.Pattern[str] | None
    about: frozenset[str]
    opening: bool

    def is_for(self, request: Request) -> bool:
        return bool(self.asked.search(request.focus)) if self.asked else request.asks_why

    def is_under(self, heading: str) -> bool:
        return bool(self.heading and self.heading.search(heading))

    def is_answered_by(self, text: str) -> bool:
        return bool(self.answer and self.answer.search(text))


def places_of(request: Request) -> tuple[UsualPlace, ...]:
    return tuple(place for place in _places() if place.is_for(request))


@cache
def _places() -> tuple[UsualPlace, ...]:
    table = read_toml(__package__, "places.toml")
    return tuple(map(_place, table["places"]))


def _place(entry: Mapping[str, Any]) -> UsualPlace:
    asked, heading, answer = map(entry.get, ("asked", "heading", "answer"))
    return UsualPlace(
        asked=re.compile(asked, re.IGNORECASE) if asked else None,
        heading=re.compile(heading, re.IGNORECASE) if heading else None,
        words=tuple(phrase_keys([template]) for template in entry.get("words", ())),
        answer=re.compile(answer.replace("NAME", _PERSON)) if answer else None,
        about=frozenset(stems(entry.get("about", ""))),
        opening=entry.get("opening", False),
    )
