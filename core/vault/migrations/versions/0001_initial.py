"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_CLIENT_REMAINS = "EXISTS (SELECT 1 FROM client WHERE id = old.client_id)"
# Whatever the code does, the log only grows, and what is signed goes only with its client.
_REFUSED = {
    "audit_update": "UPDATE ON auditentry",
    "audit_delete": "DELETE ON auditentry",
    "signed_update": "UPDATE ON document WHEN old.signature IS NOT NULL",
    "signed_delete": f"DELETE ON document WHEN old.signature IS NOT NULL AND {_CLIENT_REMAINS}",
    "addendum_update": "UPDATE ON addendum",
    "addendum_delete": f"DELETE ON addendum WHEN {_CLIENT_REMAINS}",
}


def upgrade() -> None:
    op.create_table(
        "auditentry",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("at", sa.String(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("client_id", sa.String()),
        sa.Column("hash", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_auditentry_client_id", "auditentry", ["client_id"])
    op.create_table(
        "client",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("birth_date", sa.Date()),
        sa.Column("record_number", sa.String(), nullable=False),
        sa.Column("diagnoses", sa.String(), nullable=False),
        sa.Column("medication", sa.String(), nullable=False),
        sa.Column("doctor", sa.String(), nullable=False),
        sa.Column("emergency_contact", sa.String(), nullable=False),
        sa.Column("goals", sa.Text(), nullable=False),
        sa.Column("next_appointment", sa.Text()),
        sa.Column("suggestions", sa.Boolean(), nullable=False),
        sa.Column("suggestions_decided_on", sa.Date(), nullable=False),
        sa.Column("sharing", sa.Boolean(), nullable=False),
        sa.Column("sharing_agreed_on", sa.Date()),
        sa.Column("school", sa.String()),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("added_at", sa.Text(), nullable=False),
        sa.Column("archived_on", sa.Date()),
        sa.Column("legal_hold", sa.Boolean(), nullable=False),
        sa.Column("retention_reviewed_on", sa.Date()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "loggedhours",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "owncase",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("case", sa.Text(), nullable=False),
        sa.Column("reviewed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "setting",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "technique",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("across_sessions", sa.Boolean(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "copy",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String()),
        sa.Column("path", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_copy_client_id", "copy", ["client_id"])
    op.create_table(
        "document",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(14), nullable=False),
        sa.Column("session_id", sa.String()),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("times", sa.String(), nullable=False),
        sa.Column("helped_by", sa.Text(), nullable=False),
        sa.Column("signature", sa.Text()),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_document_client_id", "document", ["client_id"])
    op.create_index("ix_document_session_id", "document", ["session_id"])
    op.create_index("ix_document_unsigned", "document", ["client_id", "signature"])
    op.create_table(
        "guidedcourse",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("rehearsal", sa.Boolean(), nullable=False),
        sa.Column("session_id", sa.String()),
        sa.Column("lines_recorded", sa.Integer(), nullable=False),
        sa.Column("working", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_guidedcourse_client_id", "guidedcourse", ["client_id"])
    op.create_table(
        "measure",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("instrument", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("items", sa.Text(), nullable=False),
        sa.Column("total", sa.Integer()),
        sa.Column("prorated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_measure_client_id", "measure", ["client_id"])
    op.create_table(
        "practiceattempt",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("attempt", sa.Text(), nullable=False),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("after", sa.String()),
        sa.Column("client_id", sa.String()),
        sa.Column("session_id", sa.String()),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "session",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("missed", sa.Boolean(), nullable=False),
        sa.Column("reviewed", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("coverage", sa.String(14), nullable=False),
        sa.Column("text_dropped", sa.Boolean(), nullable=False),
        sa.Column("for_next_time", sa.String(), nullable=False),
        sa.Column("risk_asked", sa.Boolean()),
        sa.Column("risk_question", sa.Text()),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_session_client_id", "session", ["client_id"])
    op.create_index("ix_session_coverage", "session", ["coverage"])
    op.create_index("ix_session_fingerprint", "session", ["fingerprint"])
    op.create_index(
        "ix_session_glance", "session", ["client_id", "day", "missed", "coverage", "id"]
    )
    op.create_table(
        "targetmark",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("mark", sa.String(8), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_targetmark_client_id", "targetmark", ["client_id"])
    op.create_table(
        "unsavedform",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("client_id", sa.String()),
        sa.Column("values", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("ix_unsavedform_client_id", "unsavedform", ["client_id"])
    op.create_table(
        "addendum",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("document_id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("signature", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_addendum_client_id", "addendum", ["client_id"])
    op.create_index("ix_addendum_document_id", "addendum", ["document_id"])
    op.create_table(
        "finding",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("severity", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(9), nullable=False),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Float()),
        sa.Column("was_confirmed", sa.Boolean(), nullable=False),
        sa.Column("thought", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_finding_session_id", "finding", ["session_id"])
    op.create_index("ix_finding_glance", "finding", ["session_id", "status", "thought"])
    op.create_table(
        "homework",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("prediction", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(8)),
        sa.Column("result", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_homework_session_id", "homework", ["session_id"])
    op.create_table(
        "privatenote",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_privatenote_session_id", "privatenote", ["session_id"])
    op.create_table(
        "review",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("packet", sa.Text(), nullable=False),
        sa.Column("received", sa.Boolean(), nullable=False),
        sa.Column("session_id", sa.String()),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_review_session_id", "review", ["session_id"])
    op.create_table(
        "riskitem",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String()),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("state", sa.String(7), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("quotes", sa.Text(), nullable=False),
        sa.Column("detected", sa.Boolean(), nullable=False),
        sa.Column("past", sa.Boolean(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("managed", sa.Boolean(), nullable=False),
        sa.Column("closing_note", sa.String(), nullable=False),
        sa.Column("closed_on", sa.Date()),
        sa.ForeignKeyConstraint(["client_id"], ["client.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_riskitem_client_id", "riskitem", ["client_id"])
    op.create_index("ix_riskitem_session_id", "riskitem", ["session_id"])
    op.create_index("ix_riskitem_glance", "riskitem", ["client_id", "state", "kind"])
    op.create_table(
        "techniqueuse",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("technique", sa.String(), nullable=False),
        sa.Column("status", sa.String(9), nullable=False),
        sa.Column("target", sa.String()),
        sa.Column("belief_before", sa.Integer()),
        sa.Column("belief_after", sa.Integer()),
        sa.Column("emotion", sa.String(6)),
        sa.Column("willing", sa.Boolean()),
        sa.Column("quote", sa.Text()),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_techniqueuse_session_id", "techniqueuse", ["session_id"])
    op.create_table(
        "transcript",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("turns", sa.Text(), nullable=False),
        sa.Column("skills", sa.Text(), nullable=False),
        sa.Column("bridge", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_transcript_session_id", "transcript", ["session_id"])
    op.create_table(
        "unit",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("span", sa.Text(), nullable=False),
        sa.Column("role", sa.String(9), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("sections", sa.Text(), nullable=False),
        sa.Column("gist", sa.String(), nullable=False),
        sa.Column("topics", sa.Text(), nullable=False),
        sa.Column("keywords", sa.Text(), nullable=False),
        sa.Column("embedding", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_unit_session_id", "unit", ["session_id"])
    for name, change in _REFUSED.items():
        op.execute(
            f"CREATE TRIGGER {name} BEFORE {change} BEGIN SELECT RAISE(ABORT, 'locked'); END"
        )
