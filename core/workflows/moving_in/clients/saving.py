"""What an import of clients needs from the vault, and what it leaves there."""

from dataclasses import dataclass

from core.chart.clients import add_clients, change_client
from core.chart.measures.trends import add_sitting, trends_of
from core.domain.errors import Refusal
from core.vault.database import Db
from core.workflows.moving_in.clients.plan import Plan, Present
from core.workflows.moving_in.roster import real_clients
from core.workflows.retention import set_archived


@dataclass(frozen=True)
class Saved:
    """How many clients are new, how many others were added to, and how many scores are new."""

    added: int
    updated: int
    scores: int


def present_in(db: Db) -> Present:
    clients = real_clients(db)
    sittings = {
        client_id: [sitting for trend in trends for sitting in trend.sittings.values()]
        for client_id, trends in trends_of(db, list(clients)).items()
    }
    return Present(clients, sittings)


def save_clients(db: Db, plan: Plan) -> Saved:
    plan.require_settled()
    if present_in(db) != plan.present:
        raise Refusal("The vault has changed since the file was read; choose the file again.")
    new = {key: change.details for key, change in plan.changes.items() if change.is_new}
    for key in [key for key in plan.changes if key not in new]:
        change_client(db, key, plan.changes[key].details, someone_else=True)
    ids = dict(zip(new, add_clients(db, list(new.values())), strict=True))
    for key, change in plan.changes.items():
        for sitting in change.sittings:
            add_sitting(db, ids.get(key, key), sitting)
        if change.has_ended and not any(sitting.risk_answer for sitting in change.sittings):
            set_archived(db, ids[key], True)
    scores = sum(len(change.sittings) for change in plan.changes.values())
    return Saved(len(new), len(plan.changes) - len(new), scores)
