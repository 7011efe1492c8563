"""A client's safety plan, for showing beside an open risk."""

from core.chart.versions import newest
from core.domain.document import Kind, Origin
from core.vault.database import Db


def safety_plan_of(db: Db, client_id: str) -> dict[str, list[str]]:
    """The latest plan's entries by heading; empty while it holds only the contacts offered."""
    latest = newest(db, client_id, Kind.SAFETY_PLAN)
    if latest is None:
        return {}
    content = latest.content
    if not latest.signature and all(entry.origin is Origin.RECORD for entry in content.entries()):
        return {}
    return {s.title: [entry.text for entry in s.entries] for s in content.sections if s.entries}
