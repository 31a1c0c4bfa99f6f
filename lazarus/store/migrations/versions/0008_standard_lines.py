"""The catalogue's lines of each filing, for screens. Ingest and the first screen fill it."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "standard_lines",
        sa.Column("concept", sa.Text, primary_key=True),
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("collection", sa.Text, primary_key=True),
        sa.Column("first_table", sa.Integer, nullable=False),
        sa.Column("definition", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["sha256", "collection", "first_table"],
            ["fact_tables.sha256", "fact_tables.collection", "fact_tables.number"],
            ondelete="CASCADE",
        ),
    )
    op.create_index("standard_lines_of_filing", "standard_lines", ["sha256", "collection"])
