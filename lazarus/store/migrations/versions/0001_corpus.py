"""Filings with their pages, tables, passages and vectors; and the audit trail."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_FULL_TEXT = {
    "sqlite": (
        "CREATE VIRTUAL TABLE page_words USING fts5"
        "(text, content='pages', content_rowid='id', tokenize='porter unicode61')",
        "CREATE TRIGGER page_added AFTER INSERT ON pages BEGIN "
        "INSERT INTO page_words(rowid, text) VALUES (new.id, new.text); END",
        "CREATE TRIGGER page_removed AFTER DELETE ON pages BEGIN INSERT INTO "
        "page_words(page_words, rowid, text) VALUES ('delete', old.id, old.text); END",
    ),
    "postgresql": (
        "ALTER TABLE pages ADD COLUMN words tsvector "
        "GENERATED ALWAYS AS (to_tsvector('english', left(text, 200000))) STORED",
        "CREATE INDEX page_words ON pages USING gin (words)",
    ),
}


def _required(
    kind: type[sa.types.TypeEngine[Any]],
    *names: str,
    key: bool = False,
) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False, primary_key=key) for name in names]


def _of_filing(*, key: bool = True) -> sa.Column[str]:
    parent = sa.ForeignKey("filings.sha256", ondelete="CASCADE")
    return sa.Column("sha256", sa.String(64), parent, primary_key=key, nullable=False)


def upgrade() -> None:
    _create_filings()
    _create_pages()
    _create_index()
    op.create_table(
        "audit_events",
        sa.Column("sequence", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("request_id", sa.Text, nullable=False, index=True),
        sa.Column("time", sa.Text, nullable=False, index=True),
        *_required(sa.Text, "event", "caller", "body"),
        sa.Column("hash", sa.String(64), nullable=False),
    )


def _create_filings() -> None:
    op.create_table("corpus_version", *_required(sa.BigInteger, "version"))
    op.execute("INSERT INTO corpus_version VALUES (0)")
    op.create_table(
        "filings",
        sa.Column("sha256", sa.String(64), primary_key=True),
        *_required(sa.Text, "name", "media_type"),
        *_required(sa.Integer, "pages"),
        *_required(sa.JSON, "unreadable_pages", "identity"),
        *_required(sa.BigInteger, "version"),
    )
    op.create_table("memberships", _of_filing(), *_required(sa.Text, "collection", key=True))


def _create_pages() -> None:
    op.create_table(
        "pages",
        sa.Column("id", sa.Integer, primary_key=True),
        _of_filing(key=False),
        *_required(sa.Integer, "number"),
        *_required(sa.Text, "text", "section", "source"),
    )
    op.create_index("pages_of_filing", "pages", ["sha256", "number"], unique=True)
    for statement in _FULL_TEXT[op.get_bind().dialect.name]:
        op.execute(statement)
    op.create_table(
        "fact_tables",
        _of_filing(),
        *_required(sa.Integer, "number", key=True),
        sa.Column("statement", sa.Text),
        *_required(sa.LargeBinary, "body"),
    )


def _create_index() -> None:
    op.create_table(
        "passages",
        _of_filing(),
        *_required(sa.Text, "profile", key=True),
        *_required(sa.Integer, "number", key=True),
        *_required(sa.Integer, "page"),
        *_required(sa.Text, "kind", "heading", "text"),
    )
    op.create_table(
        "vectors",
        _of_filing(),
        *_required(sa.Text, "profile", "embedder", key=True),
        *_required(sa.Integer, "dimensions"),
        *_required(sa.LargeBinary, "matrix"),
    )
