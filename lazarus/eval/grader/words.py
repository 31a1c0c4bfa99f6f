"""Sentences, content words, and the kinds of word in vocabulary.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import Stemmer

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\bInc\.)(?<!\bLtd\.)(?<!\bvs\.)(?<=[.!?])[\"”]?\s+(?=[^a-z])|\s*\n\s*"
)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def terms(text: str) -> frozenset[str]:
    """The stems of a text's content words. Figures and periods are none."""
    words = re.findall(r"\b[^\W\d_]{2,}\b", re.sub(r"['’]s\b|(?<=\b\w)\.", "", text.lower()))
    stems = Stemmer.Stemmer("english").stemWords([w for w in words if w not in _filler()])
    return frozenset(stems)


def share(wanted: frozenset[str], text: str) -> float:
    """How much of `wanted` the text has."""
    return len(wanted & terms(text)) / len(wanted) if wanted else 0.0


@cache
def pattern(kind: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?<![\w.])(?:{'|'.join(_vocabulary()['patterns'][kind])})\b", re.IGNORECASE
    )


def has(kind: str, text: str) -> bool:
    return pattern(kind).search(text) is not None


def direction(text: str) -> str | None:
    """ "rise", "fall" or "flat": whichever the text says first."""
    said = ((pattern(kind).search(text), kind) for kind in ("rise", "fall", "flat"))
    return min(((match.start(), kind) for match, kind in said if match), default=(0, None))[1]


@cache
def _filler() -> frozenset[str]:
    return frozenset(_vocabulary()["filler"].split())


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "vocabulary.toml").read_text(encoding="utf-8"))
