"""The skill registry."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "skill_snapshots",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    texts = ("time", "action", "previous", "note")
    op.create_table(
        "skill_changes",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("snapshot", sa.Text, sa.ForeignKey("skill_snapshots.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )
