"""The review queue."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("sequence", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("answer_id", sa.Text, nullable=False, unique=True),
        sa.Column("collections", sa.JSON),
        sa.Column("state", sa.Text, nullable=False, index=True),
    )
