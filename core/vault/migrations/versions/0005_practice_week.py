"""The diary, objectives, co-signatures, the clinician's own scales, and more of a client."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"
_CLIENT_REMAINS = "EXISTS (SELECT 1 FROM client WHERE id = old.client_id)"


def upgrade() -> None:
    for name in ("pronouns", "phone", "address", "ending"):
        op.add_column("client", sa.Column(name, sa.String(), nullable=False, server_default=""))
    op.add_column("client", sa.Column("planned_sessions", sa.Integer()))
    op.add_column("client", sa.Column("review_on", sa.Date()))
    op.add_column("client", sa.Column("ended_on", sa.Date()))
    op.add_column("techniqueuse", sa.Column("worksheet_id", sa.String()))
    _client_part(
        "booking",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("at", sa.Time()),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("is_call", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Enum("BOOKED", "CANCELLED", "DONE"), nullable=False),
        sa.Column("series", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
    )
    _client_part(
        "objective",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("goal", "words", "instrument")),
        sa.Column("aim", sa.Integer()),
        sa.Column("met_on", sa.Date()),
    )
    _client_part(
        "cosignature",
        _owner("document"),
        sa.Column("approved", sa.Boolean(), nullable=False),
        sa.Column("comments", sa.String(), nullable=False),
        sa.Column("signature", sa.Text(), nullable=False),
    )
    op.create_table(
        "scale",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("about", sa.String(), nullable=False),
        sa.Column("highest", sa.Integer(), nullable=False),
        sa.Column("higher_is_better", sa.Boolean(), nullable=False),
        sa.Column("cut_off", sa.Integer()),
        sa.Column("reliable_change", sa.Integer()),
        sa.Column("retired", sa.Boolean(), nullable=False),
    )
    op.drop_index("ix_document_unsigned")
    for name, columns in {
        "booking_ahead": "state is_call day",
        "booking_day": "day",
        "client_review_on": "review_on",
        "cosignature_document_id": "document_id",
        "document_due": "signature day kind",
        "document_unsigned": "client_id signature kind",
        "measure_glance": "client_id instrument day total",
        "riskitem_due": "state client_id kind day",
    }.items():
        op.create_index(f"ix_{name}", name.partition("_")[0], columns.split())
    for change, when in (("update", "1"), ("delete", _CLIENT_REMAINS)):
        op.execute(
            f"CREATE TRIGGER cosignature_{change} BEFORE {change} ON cosignature WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'locked'); END"
        )
    # It was kept as a JSON string, and at midnight if it had no time. It takes its client's id.
    op.execute(
        "INSERT INTO booking SELECT id, id, substr(next_appointment, 2, 10), "
        "nullif(substr(next_appointment, 13, 8), '00:00:00') || '.000000', 50, 0, 'BOOKED', '', '' "
        "FROM client WHERE next_appointment IS NOT NULL"
    )
    op.drop_column("client", "next_appointment")


def _client_part(table: str, *columns: sa.schema.SchemaItem) -> None:
    key = sa.Column("id", sa.String(), primary_key=True)
    op.create_table(table, key, _owner("client"), *columns)
    op.create_index(f"ix_{table}_client_id", table, ["client_id"])


def _owner(table: str) -> sa.Column[str]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", sa.String(), owner, nullable=False)
