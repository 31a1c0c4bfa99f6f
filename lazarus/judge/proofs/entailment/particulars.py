"""What a passage must have, whatever a model makes of it: the clause's names, dates and numbers.

A model reads for the gist, and lets a swapped name or a moved date pass.
"""

import re
from collections.abc import Collection

from lazarus.finance.dates import MONTH
from lazarus.finance.periods import PeriodMention, find_periods
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.judge.claims.grammar import (
    WORD,
    is_adverb,
    listed,
    words_of,
)
from lazarus.judge.claims.vocabulary import without_any_period
from lazarus.judge.proofs.entailment.terms import terms_of
from lazarus.text.spelt_numbers import SPELT
from lazarus.text.stems import stems
from lazarus.values.filing import Filing

NUMBER_WORDS = listed("words", "numbers")
_SMALL_WORDS = listed("words", "negations") | listed("causes", "degrees")
_MONTH = re.compile(rf"\b(?=[A-Z])(?i:{MONTH})\b")
_LONG_NAME = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+){2,}")


def implied_periods(text: str, passage: str, filing: Filing) -> list[PeriodMention]:
    """Those periods of the text that are the filing's own, which a passage need not repeat."""
    years = {period.year for period in find_periods(passage)}
    if years and filing.fiscal_year not in years and not filing.fiscal_quarter:
        return []
    return [period for period in find_periods(text) if _is_period_of(filing, period)]


def with_plain_start(text: str, common: Collection[str]) -> str:
    """The text after a word in lower case, so that each capital in it marks a name.

    Its first word loses its capital if it is among `common`, the stems of ordinary words.
    """
    first, second = (*WORD.findall(text)[:2], "", "")[:2]
    is_ordinary = all(word in common for word in stems(first)) and first[1:] == first[1:].lower()
    is_ordinary = is_ordinary and not (second[:1].isupper() and stems(first))
    is_ordinary = is_ordinary or first.lower() in _SMALL_WORDS or _opens_a_phrase(text)
    return f"so {text.replace(first, first.lower(), 1) if is_ordinary else text}"


def _opens_a_phrase(text: str) -> bool:
    """Whether its first word is an adverb before a figure, a time or a comma."""
    first, _, rest = text.partition(" ")
    is_led = first.endswith(",") or rest[:1].isdigit() or rest[:1] in "$€£" or _MONTH.match(rest)
    return is_adverb(first.lower().rstrip(",")) and bool(is_led)


def names_in(text: str) -> list[str]:
    """The words with capitals, but for the first and for those of periods."""
    words = WORD.findall(_MONTH.sub("", without_any_period(text)))[1:]
    return [word for word in words if word != word.lower() and len(word) > 1]


def particular_terms(text: str) -> frozenset[str]:
    """The terms of its names and dates."""
    dates = (text[slice(*period.span)] for period in find_periods(text))
    return terms_of(" ".join((*names_in(text), *dates)))


def absent_names(text: str, passage: str) -> list[str]:
    """The names that the passage has neither in full nor as the initials of its words."""
    present = terms_of(passage) | set(stems(passage))
    # "Acme Cloud Services" is there as "ACS".
    text = _LONG_NAME.sub(lambda m: "it" if _initials(m[0]).upper() in passage else m[0], text)
    initials = _initials(passage)
    return [
        name
        for name in names_in(text)
        if not (present.issuperset(terms_of(name)) or present.issuperset(terms_of(f"{name}s")))
        and not (name.isupper() and len(name) > 2 and name.replace("&", "").lower() in initials)
    ]


def missing_particular(text: str, passage: str) -> str | None:
    """The first name, date or number of a clause that the passage lacks."""
    dated, printed = find_periods(passage), find_quantities(passage)
    months = {month[:3].lower() for month in _MONTH.findall(passage)}
    said = set(words_of(passage.replace("-", " ")))
    said |= {word for word, n in SPELT.items() if n > 1 and str(n) in said}
    undated = without_any_period(text)
    missing = (
        *absent_names(text, passage),
        *(text[slice(*p.span)] for p in find_periods(text) if not _is_among(p, dated)),
        *(month for month in _MONTH.findall(text) if month[:3].lower() not in months),
        *(text[slice(*q.span)] for q in find_quantities(text) if not _is_printed(q, printed)),
        *(word for word in words_of(undated) if word in NUMBER_WORDS and word not in said),
    )
    return next(iter(missing), None)


def _initials(text: str) -> str:
    return "".join(word[0] for word in words_of(text) if stems(word))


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
