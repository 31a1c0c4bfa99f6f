"""The tables of the corpus and the audit trail. Migrations, not this module, create them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()


def _of_filing(*, key: bool = True) -> Column[str]:
    parent = ForeignKey("filings.sha256", ondelete="CASCADE")
    return Column("sha256", String(64), parent, primary_key=key, nullable=False)


#: One row, raised by every change to the corpus, so that any process can tell a stale cache.
corpus_version = Table("corpus_version", metadata, Column("version", BigInteger, nullable=False))

filings = Table(
    "filings",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("media_type", Text, nullable=False),
    Column("pages", Integer, nullable=False),
    Column("unreadable_pages", JSON, nullable=False),
    # The corpus version at which this filing last changed.
    Column("version", BigInteger, nullable=False),
)

#: A filing as one collection holds it. What came with the file is seen in that collection alone.
memberships = Table(
    "memberships",
    metadata,
    _of_filing(),
    Column("collection", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("identity", JSON, nullable=False),
    # The corpus version at which the collection added it.
    Column("joined", BigInteger, nullable=False),
    # The `READER_VERSION` that read it.
    Column("reader", Integer, nullable=False),
    Column("warnings", JSON, nullable=False),
    # A `Supplied`. NULL where reader 0 mixed what was supplied into the identity.
    Column("supplied", JSON(none_as_null=True)),
)

pages = Table(
    "pages",
    metadata,
    Column("id", Integer, primary_key=True),
    _of_filing(key=False),
    Column("number", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("source", Text, nullable=False),
    Index("pages_of_filing", "sha256", "number", unique=True),
)

#: Figures are dated by the identity, so each collection has its own.
tables = Table(
    "fact_tables",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("collection", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("statement", Text),
    # A `Table` value as zlib-compressed JSON: cells are only ever read a table at a time.
    Column("body", LargeBinary, nullable=False),
    ForeignKeyConstraint(
        ["sha256", "collection"],
        ["memberships.sha256", "memberships.collection"],
        ondelete="CASCADE",
    ),
)

#: Each concept's row on a filing's statements. It goes when the filing's tables are replaced.
standard_lines = Table(
    "standard_lines",
    metadata,
    Column("concept", Text, primary_key=True),
    Column("sha256", String(64), primary_key=True),
    Column("collection", Text, primary_key=True),
    Column("first_table", Integer, nullable=False),
    Column("definition", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    ForeignKeyConstraint(
        ["sha256", "collection", "first_table"],
        ["fact_tables.sha256", "fact_tables.collection", "fact_tables.number"],
        ondelete="CASCADE",
    ),
    Index("standard_lines_of_filing", "sha256", "collection"),
)

passages = Table(
    "passages",
    metadata,
    _of_filing(),
    Column("profile", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("page", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("heading", Text, nullable=False),
    Column("text", Text, nullable=False),
)

vectors = Table(
    "vectors",
    metadata,
    _of_filing(),
    Column("profile", Text, primary_key=True),
    Column("embedder", Text, primary_key=True),
    Column("dimensions", Integer, nullable=False),
    # Little-endian float16, a row for each passage in order.
    Column("matrix", LargeBinary, nullable=False),
)

audit_events = Table(
    "audit_events",
    metadata,
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),
    Column("request_id", Text, nullable=False, index=True),
    Column("time", Text, nullable=False, index=True),
    Column("event", Text, nullable=False),
    Column("caller", Text, nullable=False),
    # The event as JSON, exactly as it was hashed.
    Column("body", Text, nullable=False),
    Column("hash", String(64), nullable=False),
    Index("events_of_caller", "caller", "event", "sequence"),
)
