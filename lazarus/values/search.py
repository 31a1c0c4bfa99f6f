"""What a search is given, and what it returns."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, Field

from lazarus.finance.periods import PeriodMention
from lazarus.values.base import Frozen
from lazarus.values.filing import Filing, PassageKind

Route = Literal["lookup", "comparison", "open"]


class Filters(Frozen):
    """Narrows a request to some filings. A misspelt field is an error, never a wider search."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    company: str | None = None
    fiscal_year: int | None = Field(None, ge=1900, le=2200)
    form: str | None = None
    sha256: str | None = None
    collection: str | None = None


@dataclass(frozen=True, slots=True)
class CompanyMention:
    name: str
    #: Where the text names it; empty when it is implied, by a filter or a one-company corpus.
    spans: tuple[tuple[int, int], ...]
    #: All of its visible filings, under any of its names; empty if it is not in the corpus.
    filings: tuple[Filing, ...]
    #: Whether it is named only by capitals that look like its ticker.
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class Scope:
    """The companies, periods and forms that a text names, in order of appearance."""

    companies: tuple[CompanyMention, ...]
    periods: tuple[PeriodMention, ...]
    forms: tuple[str, ...]


class Hit(Frozen):
    sha256: str
    document: str
    page: int
    text: str
    score: float
    heading: str = ""
    kind: PassageKind = "narrative"


class SearchResult(Frozen):
    results: tuple[Hit, ...]
    route: Route
    #: The sub-queries that were run.
    queries: tuple[str, ...] = ()
    #: The stages that really ran, such as "statements", "sparse", "dense", "rerank".
    stages: tuple[str, ...] = ()
    #: Companies that the question names and the corpus lacks.
    missing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
