"""A filing, and the text that it is read into."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from lazarus.values.base import Frozen
from lazarus.values.facts import Table

PassageKind = Literal["narrative", "table", "summary"]
PageSource = Literal["text", "ocr", "unreadable"]
MediaType = Literal["pdf", "html", "text"]
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$")]

#: Raise this whenever a file would be read differently, so that stored filings are read again.
READER_VERSION = 3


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
    #: For an exhibit that came as a file of its own, the hash of the report that it belongs to.
    part_of: str | None = None

    @property
    def base_form(self) -> str:
        """Such as "10-K" for a 10-K and its amendments, or "" if the form is unknown."""
        return (self.form or "").removesuffix("/A")

    @property
    def is_periodic(self) -> bool:
        """Whether it is an annual or a quarterly report on one of the SEC's forms."""
        return self.base_form.startswith(("10-K", "10-Q", "20-F", "40-F", "11-K"))


class Supplied(Frozen):
    """What manifests and corrections say of a filing. It outlasts each reading of the file."""

    #: Used where the filing is silent. Its aliases are added to the filing's own.
    filled: Identity = Identity()
    #: Used whatever the filing says.
    forced: Identity = Identity()


class Correction(Frozen):
    """What an admin says that a filing is. A field that is left out stays as it is."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    company: Name | None = None
    ticker: Name | None = None
    form: Name | None = None
    period_end: Annotated[date, Field(ge=date(1900, 1, 1), le=date(2099, 12, 31))] | None = None
    fiscal_year: Annotated[int, Field(ge=1900, le=2099)] | None = None
    fiscal_quarter: Annotated[int, Field(ge=1, le=4)] | None = None


class Filing(Identity):
    """A filing in the store."""

    sha256: str
    name: str
    media_type: MediaType
    pages: int
    collections: tuple[str, ...] = ()
    unreadable_pages: tuple[int, ...] = ()
    #: What the filing lacks, and where it disagrees with itself.
    warnings: tuple[str, ...] = ()
    #: Whether an earlier version of Lazarus read it, and it has not been read again yet.
    stale: bool = False

    @property
    def title(self) -> str:
        """Such as "Acme Corp FY2023 10-K", or the file's name where the content does not say."""
        if not self.company:
            return self.name
        quarter = self.fiscal_quarter and f"Q{self.fiscal_quarter}"
        year = self.fiscal_year and f"FY{self.fiscal_year}"
        if self.period_start:
            quarter, year = None, f"{self.period_start} to {self.period_end}"
        parts = (self.company, quarter, year, self.form, self.part_of and "exhibit")
        return " ".join(part for part in parts if part)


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
    supplied: Supplied = field(default_factory=Supplied)
