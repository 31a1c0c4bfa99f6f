"""The questions of a batch, and making them from lists of companies, metrics and periods."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lazarus.corpus.identity.names import name_key
from lazarus.errors import InputError
from lazarus.finance.catalogue import built_in_catalogue
from lazarus.question.scope import apply_filters
from lazarus.service.batch.periods import periods_in
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.search import Filters

_JOINED = re.compile(r" (?:and|&|vs\.?|versus) | ?[/+] ?", re.IGNORECASE)
#: A longer text is no list of names, and is not worth looking up part by part.
_LONGEST_LIST = 4000


class BatchQuestion(Frozen):
    """Company, metric and period are set where the question was made from them."""

    question: str
    company: str = ""
    metric: str = ""
    period: str = ""
    #: The other cells of its row in the user's sheet, by their headings.
    cells: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it


class Lists(NamedTuple):
    """Crossed with one another, or else used to fill the blanks of a file's rows."""

    companies: Sequence[str] = ()
    metrics: Sequence[str] = ()
    periods: Sequence[str] = ()


def crossed(
    corpus: CorpusView,
    companies: Sequence[str],
    metrics: Sequence[str],
    periods: Sequence[str] = (),
) -> Iterator[BatchQuestion]:
    """Each metric for each company, in each period if any are given."""
    companies = _distinct(
        name for text in _distinct(companies) for name in companies_in(text, corpus)
    )
    metrics = _distinct(name for text in _distinct(metrics) for name in metrics_in(text))
    periods = _distinct(period for text in periods for period in periods_in(text))
    if (companies or metrics or periods) and not (companies and metrics):
        raise InputError(f"Name at least one {'metric' if companies else 'company'}.")
    for company, period, metric in product(companies, periods or [""], metrics):
        question = f"What was {company}'s {metric}{f' in {period}' if period else ''}?"
        yield BatchQuestion(question=question, company=company, metric=metric, period=period)


def companies_in(text: str, corpus: CorpusView) -> list[str]:
    """Two names for "Apple, Amazon", and one for "Apple, Inc." or "Johnson and Johnson"."""
    is_list = re.search(r"[,;]", text) or _JOINED.search(text)
    if not is_list or len(text) > _LONGEST_LIST or is_company(text, corpus):
        return [text]
    names: list[str] = []
    for piece in _distinct(re.split(r"[,;](?: ?and )?", text)):
        if names and name_key(f"{names[-1]}, {piece}") == name_key(names[-1]):
            names[-1] += f", {piece}"
        elif is_company(piece, corpus):
            names.append(piece)
        else:
            parts = _distinct(_JOINED.split(piece))
            names += parts if all(is_company(part, corpus) for part in parts) else [piece]
    return names or [text]


def metrics_in(text: str) -> list[str]:
    """Two for "revenue, net income", and one for "selling, general and administrative"."""
    named, pieces = built_in_catalogue().named, _distinct(re.split(r"[,;](?: ?and )?", text))
    is_list = len(pieces) > 1 and len(text) <= _LONGEST_LIST and not named(text)
    return pieces if is_list and all(map(named, pieces)) else [text]


def is_company(name: str, corpus: CorpusView) -> bool:
    """Whether all of the text names one company that has filings here."""
    return bool(apply_filters(corpus, Filters(company=name)).filings)


def standalone(question: str, *context: str) -> str:
    """The question, led by any company or period of its context that it leaves out."""

    def said(words: str) -> bool:
        pattern = rf"(?:(?<!\w)|(?<=FY)){re.escape(words.removeprefix('FY'))}(?!\w)"
        return bool(re.search(pattern, question, re.IGNORECASE))

    unsaid = [words for words in context if words and not said(words)]
    return f"{', '.join(unsaid)}: {question}" if unsaid else question


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))
