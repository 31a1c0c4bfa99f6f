"""Turning lists and sheets into the questions of a batch."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from lazarus.corpus.sheets import read_rows
from lazarus.errors import InputError
from lazarus.values.base import Frozen

_COLUMNS = {
    "question": ("question", "questions", "query"),
    "company": ("company", "companies", "company name", "ticker", "symbol", "issuer"),
    "metric": ("metric", "metrics", "measure", "line item"),
    "period": ("period", "periods", "year", "fiscal year", "fy"),
}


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
    for row in _rows(path):
        company, metric, period = (row.get(name, "") for name in ("company", "metric", "period"))
        if question := row.get("question"):
            yield BatchQuestion(question=question, company=company, metric=metric, period=period)
        elif company or metric:
            if not (company or companies) or not (metric or metrics):
                lacking = "metric" if company else "company"
                raise InputError(
                    f"{path.name}: the row for {company or metric!r} has no {lacking}. "
                    f"Fill its {lacking} column, or give --{lacking}."
                )
            yield from crossed(
                [company] if company else companies,
                [metric] if metric else metrics,
                [period] if period else periods,
            )


def _rows(path: Path) -> Iterable[Mapping[str, str]]:
    return read_rows(path, {}, _COLUMNS)


def _as_period(text: str) -> str:
    """A bare year in a sheet means the fiscal year."""
    return re.sub(r"^\s*(\d{4})(?:\.0+)?\s*$", r"FY\1", text)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))
