"""Each holding records which reader read it, its warnings, and what was supplied with it.

What earlier releases stored counts as read by reader 0, and so is read again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name, kind, empty in (("reader", sa.Integer, "0"), ("warnings", sa.JSON, "[]")):
        op.add_column("memberships", sa.Column(name, kind, nullable=False, server_default=empty))
    op.add_column("memberships", sa.Column("supplied", sa.JSON))
