"""Batches that are under way, a searchable review queue, and each caller's history."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_QUEUED = sa.text(
    "SELECT r.sequence, a.body AS asked, f.body AS final FROM reviews r "
    "JOIN audit_events f ON f.sequence = r.sequence "
    "JOIN audit_events a ON a.request_id = r.answer_id AND a.event = 'question' "
    "WHERE r.sequence > :after ORDER BY r.sequence LIMIT 500"
)
_FILL = sa.text("UPDATE reviews SET status = :status, words = :words WHERE sequence = :sequence")


def upgrade() -> None:
    op.create_table(
        "open_batches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("runner", sa.Text, nullable=False),
        sa.Column("held_until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "batch_rows",
        sa.Column("batch_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("answer_id", sa.Text, index=True),
        sa.Column("error", sa.Text, nullable=False),
        sa.Column("one_figure", sa.Boolean, nullable=False),
    )
    op.create_index("events_of_caller", "audit_events", ["caller", "event", "sequence"])
    for name in ("status", "words"):
        op.add_column("reviews", sa.Column(name, sa.Text, nullable=False, server_default=""))
    _describe_reviews(op.get_bind())


def _describe_reviews(connection: sa.Connection) -> None:
    after = 0
    while rows := connection.execute(_QUEUED, {"after": after}).all():
        for after, asked, final in rows:
            try:
                opening, status = json.loads(asked), json.loads(final)["status"]
                words = f"{opening['question']} {opening['caller']}".casefold().replace("\0", "")
            except (KeyError, TypeError, ValueError):
                continue  # a damaged record is for `audit verify` to report
            connection.execute(_FILL, {"sequence": after, "status": status, "words": words})
