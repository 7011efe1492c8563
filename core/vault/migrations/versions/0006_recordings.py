"""Recordings, and a client's consent to them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "client", sa.Column("recording", sa.Boolean(), nullable=False, server_default="0")
    )
    op.add_column("client", sa.Column("recording_agreed_on", sa.Date()))
    op.create_table(
        "recording",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("client_id", sa.String(), _owner("client"), nullable=False, index=True),
        sa.Column("session_id", sa.String(), _owner("session"), index=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
    )


def _owner(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
