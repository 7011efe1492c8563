"""Retractions, erased ids, when a legal hold began, and the sessions of a guided course."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("client", sa.Column("held_from", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "retraction",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column(
            "client_id", sa.String(), sa.ForeignKey("client.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column(
            "document_id",
            sa.String(),
            sa.ForeignKey("document.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("signature", sa.Text(), nullable=False),
    )
    op.create_index("ix_retraction_client_id", "retraction", ["client_id"])
    op.create_index("ix_retraction_document_id", "retraction", ["document_id"])
    op.create_table("erased", sa.Column("id", sa.String(), primary_key=True))
    op.execute(
        "INSERT INTO erased SELECT DISTINCT client_id FROM auditentry WHERE action = 'erase' "
        "AND subject = 'client' AND client_id NOT IN (SELECT id FROM client)"
    )
    op.add_column(
        "guidedcourse", sa.Column("recorded", sa.Text(), nullable=False, server_default="[]")
    )
    op.execute(
        "UPDATE guidedcourse SET recorded = (SELECT json_group_array(id) FROM session WHERE "
        "client_id = guidedcourse.client_id AND id > guidedcourse.id AND NOT unsorted)"
    )
    # Ids begin with the time in microseconds.
    op.execute(
        "UPDATE client SET held_from = printf('%014x', unixepoch() * 1000000) WHERE legal_hold"
    )
    # Typing in forms for sessions that have since been deleted, moved or had their text dropped.
    op.execute(
        "DELETE FROM unsavedform WHERE key LIKE 'Correct the session/%' AND NOT EXISTS (SELECT 1 "
        "FROM session WHERE NOT text_dropped AND key LIKE '%/' || client_id || '/' || id)"
    )
