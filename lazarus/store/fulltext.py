"""The database's own full-text index over pages."""

import re
from collections.abc import Iterable, Iterator

from sqlalchemy import text

from lazarus.store.database import Database

_SQLITE = text(
    "SELECT sha256, number FROM page_words JOIN pages ON pages.id = page_words.rowid "
    "WHERE page_words MATCH :query ORDER BY rank"
)
_POSTGRESQL = text(
    "SELECT sha256, number FROM pages, websearch_to_tsquery('english', :query) AS query "
    "WHERE words @@ query ORDER BY ts_rank(words, query) DESC, sha256, number"
)


def matching_pages(database: Database, terms: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Pages with any of the terms, best first. A term of several words is a phrase."""
    # Only word characters are passed on, so no term can be read as query syntax.
    phrases = [" ".join(re.findall(r"[^\W_]+", term)) for term in terms]
    query = " OR ".join(f'"{phrase}"' for phrase in phrases if phrase)
    if query:
        with database.read() as connection:
            statement = _SQLITE if database.is_sqlite else _POSTGRESQL
            yield from connection.execute(statement, {"query": query}).all()
