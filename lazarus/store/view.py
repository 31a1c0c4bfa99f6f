"""Reading the corpus. Every read goes through a view, and a view holds only what it may show."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Select, select

from lazarus import deadline
from lazarus.errors import NotFoundError
from lazarus.store import schema
from lazarus.store.cache import GroupedCache
from lazarus.store.database import Database
from lazarus.store.encoding import decode_matrix, decode_table
from lazarus.store.fulltext import matching_pages
from lazarus.store.holdings import Holdings, leading, merged
from lazarus.store.originals import Originals
from lazarus.values.facts import Table
from lazarus.values.filing import Filing, IndexProfile, Page, Passage

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

T = TypeVar("T")


@dataclass(frozen=True)
class Sources:
    """What all the views of one version of the corpus share."""

    database: Database
    originals: Originals
    profile: IndexProfile
    cache: GroupedCache
    version: int
    filing_versions: Mapping[str, int]
    holdings: Mapping[str, Holdings]


@dataclass(frozen=True, eq=False)
class CorpusView:
    """Some filings of the store. A filing outside the view does not exist for its holder."""

    _sources: Sources
    _filings: Mapping[str, Filing]
    _pages: frozenset[tuple[str, int]] | None = None
    _memo: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, sources: Sources, collections: frozenset[str] | None = None) -> "CorpusView":
        """What these collections hold, as they hold it. None means every collection."""
        filings = {}
        for sha256, holdings in sources.holdings.items():
            if collections is not None:
                holdings = _within(holdings, collections)
            if holdings:
                filings[sha256] = merged(holdings)
        return cls(sources, filings)

    @property
    def version(self) -> int:
        """Rises with every change to the corpus."""
        return self._sources.version

    @property
    def profile(self) -> IndexProfile:
        return self._sources.profile

    @property
    def database(self) -> Database:
        """For the store's own indexes. Answers read through the view."""
        return self._sources.database

    @property
    def shows_every_page(self) -> bool:
        return self._pages is None

    @property
    def filings(self) -> tuple[Filing, ...]:
        return self.memo("filings", lambda: tuple(self._filings.values()))

    def __contains__(self, sha256: str) -> bool:
        return sha256 in self._filings

    def is_stored(self, sha256: str) -> bool:
        """Whether the store has the filing at all: for keeping an index, never for answering."""
        return sha256 in self._sources.filing_versions

    def filing(self, sha256: str) -> Filing:
        if sha256 not in self._filings:
            raise NotFoundError(f"There is no filing {sha256}.")
        return self._filings[sha256]

    def holder(self, sha256: str) -> str:
        """The collection whose reading of the filing this view shows."""
        visible = self.filing(sha256).collections
        return leading(_within(self._sources.holdings[sha256], visible)).collections[0]

    def only(self, filings: Iterable[Filing]) -> "CorpusView":
        kept = {f.sha256: self._filings[f.sha256] for f in filings if f.sha256 in self}
        return replace(self, _filings=kept, _memo={})

    def only_pages(self, pages: Iterable[tuple[str, int]]) -> "CorpusView":
        """The same filings, with every other page's text and tables hidden."""
        return replace(self, _pages=frozenset(pages), _memo={})

    def memo(self, key: Hashable, build: Callable[[], T]) -> T:
        """Remember something made from this view's list of filings, while that is current."""
        if key not in self._memo:
            self._memo[key] = build()
        value: T = self._memo[key]
        return value

    def derive(self, sha256: str, key: Hashable, build: Callable[[], T]) -> T:
        """Remember something made from one filing's content alone, across views and requests."""
        if self._pages is not None:
            return self.memo((sha256, key), build)
        return self._cached(sha256, key, build)

    def original(self, sha256: str) -> Path:
        return self._sources.originals.path(self.filing(sha256).sha256)

    def pages(self, sha256: str) -> tuple[Page, ...]:
        rows = schema.pages.c
        query = select(rows.number, rows.text, rows.section, rows.source)
        query = query.where(rows.sha256 == sha256).order_by(rows.number)
        found = self._load(sha256, "pages", query, Page)
        return self._shown(sha256, found, lambda page: page.number)

    def page(self, sha256: str, number: int) -> Page:
        for page in self.pages(sha256):
            if page.number == number:
                return page
        raise NotFoundError(f"{self.filing(sha256).title} has no page {number}.")

    def tables(self, sha256: str) -> tuple[Table, ...]:
        return self._tables(sha256, statements_only=False)

    def statements(self, sha256: str) -> tuple[Table, ...]:
        """The face statements alone, which load far sooner than all of a filing's tables."""
        return self._tables(sha256, statements_only=True)

    def passages(self, sha256: str) -> tuple[Passage, ...]:
        """Empty if the filing was never indexed under this profile."""
        rows, key = schema.passages.c, self.profile.passage_key
        query = select(rows.number, rows.page, rows.kind, rows.heading, rows.text)
        query = query.where(rows.sha256 == sha256, rows.profile == key).order_by(rows.number)
        found = self._load(sha256, "passages", query, Passage)
        return self._shown(sha256, found, lambda passage: passage.page)

    def vectors(self, sha256: str) -> "Matrix | None":
        """A row for each passage, or None until the filing is embedded."""
        rows = schema.vectors.c
        query = select(rows.matrix, rows.dimensions).where(
            rows.sha256 == sha256,
            rows.profile == self.profile.passage_key,
            rows.embedder == self.profile.embedder,
        )
        found = self._load(sha256, "vectors", query, decode_matrix)
        return found[0] if found else None

    def indexed(self) -> frozenset[str]:
        """The filings that have passages under this profile."""
        rows = schema.passages.c
        query = select(rows.sha256).where(
            rows.profile == self.profile.passage_key, rows.number == 0
        )
        return self.memo("indexed", lambda: self._visible(query))

    def embedded(self) -> frozenset[str]:
        """The filings that have vectors under this profile."""
        rows = schema.vectors.c
        query = select(rows.sha256).where(
            rows.profile == self.profile.passage_key, rows.embedder == self.profile.embedder
        )
        return self.memo("embedded", lambda: self._visible(query))

    def full_text(self, terms: Iterable[str], limit: int) -> list[tuple[str, int]]:
        """The best (sha256, page) pairs for any of the terms, from the database's index."""
        deadline.check()
        found = matching_pages(self._sources.database, terms)
        return list(islice(((sha, page) for sha, page in found if sha in self), limit))

    def _tables(self, sha256: str, *, statements_only: bool) -> tuple[Table, ...]:
        rows = schema.tables.c
        holder = self.holder(sha256)
        query = select(rows.body).filter_by(sha256=sha256, collection=holder).order_by(rows.number)
        if statements_only:
            query = query.where(rows.statement.is_not(None))
        key = ("tables", statements_only)
        found = self._load(sha256, key, query, decode_table)
        return self._shown(sha256, found, lambda table: table.page)

    def _load(
        self, sha256: str, key: Hashable, query: Select[Any], make: Callable[..., T]
    ) -> tuple[T, ...]:
        def fetch() -> tuple[T, ...]:
            with self._sources.database.read() as connection:
                return tuple(starmap(make, connection.execute(query).all()))

        return self._cached(sha256, key, fetch)

    def _cached(self, sha256: str, key: Hashable, build: Callable[[], T]) -> T:
        deadline.check()
        # What is derived may use the filing's identity, which differs between collections.
        visible, version = self.filing(sha256).collections, self._sources.filing_versions[sha256]
        return self._sources.cache.get((sha256, version, visible), key, build)

    def _shown(self, sha256: str, items: tuple[T, ...], page: Callable[[T], int]) -> tuple[T, ...]:
        if self._pages is None:
            return items
        return tuple(item for item in items if (sha256, page(item)) in self._pages)

    def _visible(self, query: Select[Any]) -> frozenset[str]:
        with self._sources.database.read() as connection:
            return frozenset(sha for sha in connection.scalars(query) if sha in self)


def _within(holdings: Holdings, collections: Container[str]) -> Holdings:
    return [held for held in holdings if held.collections[0] in collections]
