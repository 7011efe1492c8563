"""The dangers that a client is known to be in, which homework must not provoke."""

from core.chart.risks.items import decide_item, open_item, risk_items
from core.domain.vocabulary import DANGER_RISK, RiskState, Status
from core.text.english.trim import shorten
from core.vault.database import Db

_QUOTED_WORDS = 25


def dangers_of(db: Db, client_id: str, *, apart_from: str | None = None) -> list[str]:
    """What was said of each, newest first. A check counts until it is settled, but for the
    session `apart_from`."""
    return [
        item.said[0]
        for item in risk_items(db, client_id)
        if item.kind == DANGER_RISK
        and (
            item.state is RiskState.OPEN
            or (item.state is RiskState.CHECK and item.session_id != apart_from)
        )
    ]


def confirm_danger(db: Db, client_id: str, words: str) -> None:
    """Opens a risk item for the danger, unless one holds these words already."""
    for item in risk_items(db, client_id):
        is_live = item.kind == DANGER_RISK and item.state in (RiskState.OPEN, RiskState.CHECK)
        if is_live and any(words in said for said in item.said):
            decide_item(db, item.id, Status.CONFIRMED)
            return
    open_item(db, client_id, DANGER_RISK, words)


def homework_caution(danger: str) -> str:
    words = shorten(" ".join(danger.split()), _QUOTED_WORDS)
    return f"Set no task that tests, confronts or defies this danger: {words}" if danger else ""
