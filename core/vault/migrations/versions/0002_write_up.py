"""Sorted recaps, decisions on what they propose, contacts, and ratings of distress."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_COLUMNS: dict[str, list[sa.Column[Any]]] = {
    "session": [
        sa.Column("contact", sa.String(), nullable=False, server_default=""),
        sa.Column("minutes", sa.Integer()),
        sa.Column("format", sa.String(), nullable=False, server_default=""),
        sa.Column("unsorted", sa.Boolean(), nullable=False, server_default="0"),
    ],
    "transcript": [sa.Column("sentences", sa.Text(), nullable=False, server_default="[]")],
    "techniqueuse": [
        sa.Column("distress_before", sa.Integer()),
        sa.Column("distress_after", sa.Integer()),
    ],
    "document": [sa.Column("occasion", sa.String(), nullable=False, server_default="")],
}


def upgrade() -> None:
    for table, columns in _COLUMNS.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_session_unsorted", "session", ["unsorted"])
    op.drop_index("ix_session_glance", "session")
    op.create_index(
        "ix_session_glance", "session", ["client_id", "day", "missed", "contact", "coverage", "id"]
    )
    op.execute(
        "UPDATE session SET unsorted = 1 WHERE id IN (SELECT session_id FROM transcript, "
        "json_each(turns) WHERE json_extract(value, '$.role') = 'recap')"
    )
    op.create_table(
        "decision",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("status", sa.String(9), nullable=False),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("made", sa.String()),
        sa.Column("replaced", sa.String()),
        sa.Column("outlived_text", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_decision_session_id", "decision", ["session_id"])
