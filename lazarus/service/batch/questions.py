"""Turning lists and sheets into the questions of a batch."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from lazarus.corpus.readers.sheets import read_rows
from lazarus.errors import InputError
from lazarus.finance.periods import find_periods
from lazarus.values.base import Frozen

_COLUMNS = {
    "question": ("questions", "query"),
    "company": ("companies", "company name", "ticker", "symbol", "issuer"),
    "metric": ("metrics", "measure", "line item"),
    "period": ("periods", "year", "fiscal year", "fy"),
}
#: A date such as 03/04/2023, which is March to some and April to others.
_EITHER_ORDER = re.compile(r"0?(\d|1[0-2])[-/.](?!0?\1\b)(?:0?\d|1[0-2])[-/.]\d")


class BatchQuestion(Frozen):
    """Company, metric and period are set where the question was made from them."""

    question: str
    company: str = ""
    metric: str = ""
    period: str = ""


def crossed(
    companies: Sequence[str], metrics: Sequence[str], periods: Sequence[str] = ()
) -> Iterator[BatchQuestion]:
    """Each metric for each company, in each period if any are given."""
    companies, metrics = _distinct(companies), _distinct(metrics)
    periods = _distinct(map(_as_period, periods))
    if (companies or metrics or periods) and not (companies and metrics):
        raise InputError(f"Name at least one {'metric' if companies else 'company'}.")
    for company, period, metric in product(companies, periods or [""], metrics):
        question = f"What was {company}'s {metric}{f' in {period}' if period else ''}?"
        yield BatchQuestion(question=question, company=company, metric=metric, period=period)


def from_file(
    path: Path, companies: Sequence[str], metrics: Sequence[str], periods: Sequence[str]
) -> Iterator[BatchQuestion]:
    """A row is a question, or names a company, metric and period; the lists fill its blanks."""
    for row in read_rows(path, {}, _COLUMNS):
        given = zip(("company", "metric", "period"), (companies, metrics, periods), strict=True)
        whose, what, when = ([row[column]] if row[column] else filler for column, filler in given)
        if row["question"]:
            for company, period in product(whose or [""], map(_as_period, when or [""])):
                asked, metric = standalone(row["question"], company, period), row["metric"]
                yield BatchQuestion(question=asked, company=company, metric=metric, period=period)
        elif whose and what:
            yield from crossed(whose, what, when)
        else:
            lacking = "metric" if whose else "company"
            raise InputError(
                f"Line {row.line} of {path.name} has no {lacking}. "
                f"Fill its {lacking} column, or give --{lacking}."
            )


def standalone(question: str, *context: str) -> str:
    """The question, led by any company or period of its context that it leaves out."""

    def said(words: str) -> bool:
        pattern = rf"(?:(?<!\w)|(?<=FY)){re.escape(words.removeprefix('FY'))}(?!\w)"
        return bool(re.search(pattern, question, re.IGNORECASE))

    unsaid = [words for words in context if words and not said(words)]
    return f"{', '.join(unsaid)}: {question}" if unsaid else question


def _as_period(text: str) -> str:
    """A bare year means the fiscal year. An unclear period would label another period's figure."""
    period = re.sub(r"^(\d{4})(?:\.0+)?$", r"FY\1", text.strip())
    if period and (not find_periods(period) or _EITHER_ORDER.match(period)):
        raise InputError(
            f"The period {text[:50]!r} is unclear. Write it as FY2024, Q2 2024 or 2024-06-30."
        )
    return period


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))
