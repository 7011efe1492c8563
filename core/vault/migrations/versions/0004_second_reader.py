"""Sessions that wait for the second reader, a risk's level, and a finding's other likely types."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "session",
        sa.Column("awaits_second_reader", sa.Boolean(), nullable=False, server_default="0"),
    )
    op.create_index("ix_session_awaits_second_reader", "session", ["awaits_second_reader"])
    level = sa.Enum("ALERT", "CHECK", name="level")
    op.add_column("riskitem", sa.Column("level", level, nullable=False, server_default="ALERT"))
    op.add_column("finding", sa.Column("others", sa.Text(), nullable=False, server_default="[]"))
