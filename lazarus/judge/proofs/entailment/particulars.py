"""What a passage must have, whatever a model makes of it: the clause's names, dates and numbers.

A model reads for the gist, and lets a swapped name, a moved date or a dropped "may" pass.
"""

import re

from lazarus.finance.dates import MONTH
from lazarus.finance.periods import PeriodMention, find_periods
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import (
    ABBREVIATIONS,
    HEDGES,
    NEGATIONS,
    PREPOSITIONS,
    WORD,
    any_of,
    listed,
    words_of,
)
from lazarus.text.sentences import split_sentences
from lazarus.text.stems import stems
from lazarus.values.filing import Filing

_ABBREVIATION = re.compile(rf"\b{any_of(ABBREVIATIONS)}(?![\w&])")
_NUMBER_WORDS = listed("words", "numbers")
_NUMBER_VALUES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MONTH = re.compile(rf"\b(?=[A-Z])(?i:{MONTH})\b")
_BEFORE_PERIOD = re.compile(rf"(?:\b{any_of(PREPOSITIONS)} )*(?:(?:the|its|our) )?$", re.IGNORECASE)
_OFFSET = re.compile(r"(?:(?:partially|partly|more than|largely|mostly) )?\boffset\b")
_FOLLOWER = re.compile(r"\bfollowed by\b|\bto a lesser (?:extent|degree)\b")
_UNCERTAIN = HEDGES | {"can", "would", "risk", "risks", "potential", "potentially", "possible"}
_OWNED_BY_FACTOR = 0.6


def spelt_out(text: str, passage: str = "") -> str:
    """With the field's abbreviations in full, but for those that the passage uses."""
    return _ABBREVIATION.sub(lambda m: m[0] if m[0] in passage else ABBREVIATIONS[m[0]], text)


def without_periods(text: str, periods: list[PeriodMention]) -> str:
    """The text less these of its periods, each with the preposition before it."""
    for start, end in sorted((period.span for period in periods), reverse=True):
        lead = _BEFORE_PERIOD.search(text, max(0, start - 20), start)
        text = text[: lead.start() if lead else start].rstrip() + text[end:]
    return text.lstrip(" ,")


def implied_periods(text: str, passage: str, filing: Filing) -> list[PeriodMention]:
    """Those periods of the text that are the filing's own, which a passage need not repeat."""
    years = {period.year for period in find_periods(passage)}
    if years and filing.fiscal_year not in years and not filing.fiscal_quarter:
        return []
    return [period for period in find_periods(text) if _is_period_of(filing, period)]


def names_in(text: str) -> list[str]:
    """The words with capitals, but for periods. The first counts only if a name may go on."""
    text = _MONTH.sub("", without_periods(text, list(find_periods(text))))
    words = WORD.findall(text)
    is_name = len(words) > 1 and (words[0][1:] != words[0][1:].lower() or words[1][0].isupper())
    return [word for word in words[0 if is_name else 1 :] if word != word.lower() and len(word) > 1]


def absent_names(text: str, passage: str) -> list[str]:
    """The names that the passage has neither in full nor as the initials of its words."""
    present = set(stems(passage))
    initials = "".join(word[0] for word in words_of(passage) if stems(word))
    return [
        name
        for name in names_in(text)
        if not present.issuperset(stems(name))
        and not (name.isupper() and len(name) > 2 and name.replace("&", "").lower() in initials)
    ]


def missing_particular(text: str, passage: str) -> str | None:
    """The first name, date or number of a clause that the passage lacks."""
    dated, printed = find_periods(passage), find_quantities(passage)
    months = {month[:3].lower() for month in _MONTH.findall(passage)}
    said = set(words_of(passage.replace("-", " ")))
    said |= {word for n, word in enumerate(_NUMBER_VALUES, 2) if str(n) in said}
    undated = without_periods(text, list(find_periods(text)))
    missing = (
        *absent_names(text, passage),
        *(text[slice(*p.span)] for p in find_periods(text) if not _is_among(p, dated)),
        *(month for month in _MONTH.findall(text) if month[:3].lower() not in months),
        *(text[slice(*q.span)] for q in find_quantities(text) if not _is_printed(q, printed)),
        *(word for word in words_of(undated) if word in _NUMBER_WORDS and word not in said),
    )
    return next(iter(missing), None)


def drops_a_hedge(text: str, passage: str) -> bool:
    """Whether the clause states as fact what the passage only says may be so."""
    if not _UNCERTAIN.isdisjoint(words_of(text)):
        return False
    wanted = set(stems(text))
    sentence = max(split_sentences(passage), key=lambda s: len(wanted.intersection(stems(s))))
    hedge = re.search(r"\b(?:may|might|could)\b(?! not be able)", sentence)
    if not hedge:
        return False
    after = wanted.intersection(stems(sentence[hedge.end() :])) - set(
        stems(sentence[: hedge.start()])
    )
    return len(after) >= max(1, len(wanted) / 3)


def is_negated(text: str) -> bool:
    return not NEGATIONS.isdisjoint(words_of(text))


def plays_another_role(clause: Clause, passage: str) -> bool:
    """Whether the clause's cause is an offset or a lesser cause there, or the reverse."""
    if not clause.role:
        return False
    offset = _OFFSET.search(passage)
    follower = _FOLLOWER.search(passage) if clause.role == "main cause" else None
    cut = min((found.start() for found in (offset, follower) if found), default=len(passage))
    named = set(stems(spelt_out(clause.factor, passage)))
    early, late = (named.intersection(stems(part)) for part in (passage[:cut], passage[cut:]))
    if clause.role == "offset":
        return len(late) < _OWNED_BY_FACTOR * len(early | late) or bool(
            offset and absent_names(f"by {clause.factor}", passage[cut:])
        )
    names = absent_names(f"by {clause.factor}", passage[:cut])
    return bool(late - early) and (bool(names) or len(late - early) >= len(early - late))


def _is_period_of(filing: Filing, period: PeriodMention) -> bool:
    if period.month:
        end = filing.period_end
        return bool(end and (period.year, period.month, period.day) == end.timetuple()[:3])
    is_whole = period.quarter in (None, filing.fiscal_quarter) and not period.through
    return period.year == filing.fiscal_year and is_whole


def _is_among(period: PeriodMention, others: tuple[PeriodMention, ...]) -> bool:
    parts = ("year", "quarter", "month", "day")
    return any(
        all(getattr(period, part) in (None, getattr(other, part)) for part in parts)
        or (not (period.month or period.quarter) and period.year == other.through)
        for other in others
    )


def _is_printed(figure: Quantity, printed: tuple[Quantity, ...]) -> bool:
    return any(
        figure.agrees_with(other.amount) and (figure.unit == "percent") == (other.unit == "percent")
        for other in printed
    )
