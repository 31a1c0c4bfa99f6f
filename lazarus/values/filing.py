"""A filing, and the text that it is read into."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from lazarus.values.base import Frozen
from lazarus.values.facts import Table

PassageKind = Literal["narrative", "table", "summary"]
PageSource = Literal["text", "ocr", "unreadable"]
MediaType = Literal["pdf", "html", "text"]


class Identity(Frozen):
    """What a filing says that it is. None means that it does not say."""

    company: str | None = None
    #: Former names, and other names that the filing or a manifest gives the company.
    aliases: tuple[str, ...] = ()
    ticker: str | None = None
    cik: int | None = None
    #: "10-K", "10-Q", "8-K", "earnings release", "annual report", or another SEC form.
    form: str | None = None
    #: For an 8-K, the date of the report.
    period_end: date | None = None
    fiscal_year: int | None = None
    #: None for a whole year.
    fiscal_quarter: int | None = None
    #: The other registrants of a combined report, such as a REIT's operating partnership.
    co_registrants: tuple[str, ...] = ()
    #: Set only for a transition report, which covers the months between two fiscal calendars.
    period_start: date | None = None
    #: 2 for "Amendment No. 2". An amendment's form ends in "/A" whether or not it has a number.
    amendment: int | None = None
    #: Whether an amendment says that it restates the financial statements.
    restates: bool = False

    @property
    def base_form(self) -> str:
        """Such as "10-K" for a 10-K and its amendments, or "" if the form is unknown."""
        return (self.form or "").removesuffix("/A")

    @property
    def is_periodic(self) -> bool:
        """Whether it is an annual or a quarterly report on one of the SEC's forms."""
        return self.base_form.startswith(("10-K", "10-Q", "20-F", "40-F", "11-K"))


class Filing(Identity):
    """A filing in the store."""

    sha256: str
    name: str
    media_type: MediaType
    pages: int
    collections: tuple[str, ...] = ()
    unreadable_pages: tuple[int, ...] = ()

    @property
    def title(self) -> str:
        """Such as "Acme Corp FY2023 10-K", or the file's name where the content does not say."""
        if not self.company:
            return self.name
        quarter = self.fiscal_quarter and f"Q{self.fiscal_quarter}"
        year = self.fiscal_year and f"FY{self.fiscal_year}"
        if self.period_start:
            quarter, year = None, f"{self.period_start} to {self.period_end}"
        return " ".join(part for part in (self.company, quarter, year, self.form) if part)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    #: In reading order, with each table row on a line of its own.
    text: str
    #: The item and note in force on the page, such as "Item 8. Financial Statements > Note 12".
    section: str = ""
    source: PageSource = "text"


@dataclass(frozen=True, slots=True)
class Passage:
    """A unit of search. It never crosses a page, and `number` counts from 0 within its filing."""

    number: int
    page: int
    kind: PassageKind
    heading: str
    text: str


@dataclass(frozen=True, slots=True)
class IndexProfile:
    """How passages and vectors were made. A filing may be indexed under several."""

    parser: str
    chunker: str
    embedder: str

    @property
    def passage_key(self) -> str:
        """Passages outlive a change of embedder, so it is no part of their key."""
        return f"{self.parser}/{self.chunker}"


@dataclass(frozen=True, slots=True)
class ParsedFiling:
    """All that was read from one file, ready to store."""

    identity: Identity
    media_type: MediaType
    pages: tuple[Page, ...]
    tables: tuple[Table, ...]
    passages: tuple[Passage, ...]
    warnings: tuple[str, ...] = ()
