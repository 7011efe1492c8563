"""The diary, objectives, co-signatures, the clinician's own scales, and more of a client."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"
_CLIENT_REMAINS = "EXISTS (SELECT 1 FROM client WHERE id = old.client_id)"
_SET_NOTED = (
    "UPDATE session SET noted = EXISTS (SELECT 1 FROM document AS d WHERE d.session_id = session.id"
    " AND +d.client_id = session.client_id AND d.id NOT IN (SELECT document_id FROM retraction))"
)
_SET_RECORDED = (
    "UPDATE booking SET recorded = NOT is_call AND EXISTS (SELECT 1 FROM session AS s"
    " WHERE s.client_id = booking.client_id AND s.day = booking.day AND s.contact = '')"
)
_ITS_DAY = f"{_SET_RECORDED} WHERE client_id = {{0}}.client_id AND +day = {{0}}.day"
_RETRACTED = "(SELECT session_id FROM document WHERE id = new.document_id)"
# The database keeps these two flags itself, so that no way of writing can leave one stale.
_UPKEEP = (
    ("INSERT ON document", f"{_SET_NOTED} WHERE id = new.session_id"),
    ("DELETE ON document", f"{_SET_NOTED} WHERE id = old.session_id"),
    ("UPDATE OF client_id ON document", f"{_SET_NOTED} WHERE id = new.session_id"),
    ("INSERT ON retraction", f"{_SET_NOTED} WHERE id = {_RETRACTED}"),
    ("INSERT ON session", f"{_SET_NOTED} WHERE id = new.id; {_ITS_DAY.format('new')}"),
    ("DELETE ON session", _ITS_DAY.format("old")),
    (
        "UPDATE OF client_id, day, contact ON session",
        f"{_SET_NOTED} WHERE id = new.id; {_ITS_DAY.format('old')}; {_ITS_DAY.format('new')}",
    ),
    ("INSERT ON booking", f"{_SET_RECORDED} WHERE id = new.id"),
    ("UPDATE OF day, is_call ON booking", f"{_SET_RECORDED} WHERE id = new.id"),
)


def upgrade() -> None:
    for name in ("pronouns", "phone", "address", "ending"):
        op.add_column("client", sa.Column(name, sa.String(), nullable=False, server_default=""))
    op.add_column("client", sa.Column("planned_sessions", sa.Integer()))
    op.add_column("client", sa.Column("review_on", sa.Date()))
    op.add_column("client", sa.Column("ended_on", sa.Date()))
    for name in ("noted", "note_waived"):
        op.add_column("session", sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))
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
        sa.Column("recorded", sa.Boolean(), nullable=False),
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
        "booking_owed": "recorded state is_call day",
        "client_review_on": "review_on",
        "cosignature_document_id": "document_id",
        "document_due": "signature day kind",
        "document_unsigned": "client_id signature kind",
        "measure_glance": "client_id instrument day total",
        "riskitem_due": "state client_id kind day",
        "session_owed": "noted note_waived missed contact id",
    }.items():
        op.create_index(f"ix_{name}", name.partition("_")[0], columns.split())
    for change, when in (("update", "1"), ("delete", _CLIENT_REMAINS)):
        op.execute(
            f"CREATE TRIGGER cosignature_{change} BEFORE {change} ON cosignature WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'locked'); END"
        )
    op.execute(_SET_NOTED)
    for number, (event, statement) in enumerate(_UPKEEP):
        op.execute(f"CREATE TRIGGER upkeep_{number} AFTER {event} BEGIN {statement}; END")
    # It was kept as a JSON string, and at midnight if it had no time. It takes its client's id.
    op.execute(
        "INSERT INTO booking SELECT id, id, substr(next_appointment, 2, 10), "
        "nullif(substr(next_appointment, 13, 8), '00:00:00') || '.000000', "
        "50, 0, 'BOOKED', '', '', 0 "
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
