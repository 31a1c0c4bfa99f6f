"""The words of a claim that nothing else accounts for."""

import re
from collections.abc import Iterable

from lazarus.finance.periods import PeriodMention, find_periods
from lazarus.judge.claims.grammar import PREPOSITIONS, any_of, listed, without_figures
from lazarus.judge.claims.voice import LEGAL_FORMS
from lazarus.text.stems import stems
from lazarus.text.vocabulary import read_toml

_WORDS = read_toml(__package__, "words.toml")


def _any(name: str) -> str:
    return "|".join(word.replace("_", " ") for word in _WORDS[name].split())


MOVES = re.compile(rf"\b(?:(?P<up>{_any('up')})|{_any('down')})\b", re.IGNORECASE)
EXTREMES = re.compile(rf"\b(?:(?P<highest>{_any('highest')})|{_any('lowest')})\b", re.IGNORECASE)
FLOWS = re.compile(rf"\b(?:{_any('flows')})\b", re.IGNORECASE)
NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|cannot|unable)\b|n['’]t\b", re.IGNORECASE)
METHOD = re.compile(rf"\b(?:{_any('method')})\b|=", re.IGNORECASE)
LINES_OF_VERBS: dict[str, str] = _WORDS["lines_of_verbs"]
_LONGEST_TICKER = 5
_BEFORE_PERIOD = re.compile(rf"(?:\b{any_of(PREPOSITIONS)} )*(?:(?:the|its|our) )?$", re.IGNORECASE)
_SOURCES = frozenset(stems(_WORDS["sources"]))
_IDLE = frozenset(
    stems(" ".join(_WORDS[name] for name in ("working", "sources", "statements", "degree")))
)
_DEGREE = frozenset(f"{_WORDS['degree']} more less".split())
#: Most others are nouns too, as "spending" is.
_PARTICIPLES = frozenset({"reaching", "totaling", "totalling", "ending", "bringing", "finishing"})
_VERBS = listed("verbs", "irregular_past")
_LINKING = frozenset(stems(_WORDS["linking"]))
_REPORTING = frozenset(stems(" ".join(listed("verbs", "reporting"))))


def is_reporting(word: str) -> bool:
    """Whether it is a verb such as "posted", or a word of degree, which a row need not print."""
    is_verb = word.endswith("ed") or word in _VERBS or word in _PARTICIPLES
    return word in _DEGREE or (is_verb and set(stems(word)) <= _REPORTING | _LINKING)


def names_a_source(words: str) -> bool:
    """Whether they only say where a figure was read, and so do not narrow its line."""
    return set(stems(words)) <= _SOURCES


def without_names(words: str, names: Iterable[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        bare = re.escape(re.sub(rf"{LEGAL_FORMS}$", "", name) or name)
        pattern = rf"(?<!\w)(?:[Tt]he )?{bare}{LEGAL_FORMS}(?:['’]s?)?(?!\w)"
        words = re.sub(pattern, " ", words, flags=re.IGNORECASE * (len(name) > _LONGEST_TICKER))
    return " ".join(words.split())


def without_periods(words: str) -> str:
    """At the same length, so that spans still hold."""
    letters = list(words)
    for start, end in (period.span for period in find_periods(words)):
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def without_any_period(text: str, periods: Iterable[PeriodMention] | None = None) -> str:
    """The text less its periods, or only these, each with the preposition before it."""
    spans = (period.span for period in (find_periods(text) if periods is None else periods))
    for start, end in sorted(spans, reverse=True):
        lead = _BEFORE_PERIOD.search(text, max(0, start - 20), start)
        text = text[: lead.start() if lead else start].rstrip() + text[end:]
    return text.lstrip(" ,")


def unexplained(words: str, *known: str, reporting: bool = True) -> set[str]:
    """Its stems but those of `known`, of periods and of method; and of reporting, by default."""
    words = without_periods(NEGATION.sub(" ", without_figures(words)))
    if reporting:
        words = MOVES.sub(" ", words)
    found = set(stems(words)) - set(stems(" ".join(known))) - _IDLE
    return {
        one
        for one in found - (_REPORTING | _LINKING if reporting else set())
        if not one[0].isdigit()
    }
