"""A risk item as the tabs show it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from core.dates import long_date
from core.safety.risk_items import RiskView, reopen_item, set_managed
from core.transcripts.turns import Span
from core.vocabulary import RiskState
from desktop.backend import Backend
from desktop.client.risk_forms import close_risk_form
from desktop.widgets.basics import Button, Label, MenuButton, column, row

_STATES = {RiskState.OPEN: "Open risk", RiskState.HISTORY: "History", RiskState.CLOSED: "Closed"}


def risk_row(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    risk: RiskView,
    show_source: Callable[[str, Span], object],
) -> QLayout:
    is_open = risk.state is RiskState.OPEN
    title = (
        f"{_STATES[risk.state]}: {risk.name} · {long_date(risk.day)}{' · managed' * risk.managed}"
    )
    actions: dict[str, Callable[[], object]] = {}
    if risk.quotes and (session_id := risk.session_id):
        actions["Show in the session"] = lambda: show_source(session_id, risk.quotes[0].span)
    if is_open:
        marking = "Mark as not managed" if risk.managed else "Mark as known and managed"
        actions[marking] = lambda: backend.change(set_managed, risk.id, not risk.managed)
    else:
        actions["Open it again"] = lambda: backend.change(reopen_item, risk.id)
    close = Button(
        "Close with a note", lambda: close_risk_form(parent, backend, client_id, risk), "link"
    )
    heading = row(
        (Label(title, "alert" if is_open else "strong"), 1),
        None if risk.state is RiskState.CLOSED else close,
        MenuButton("More", actions, "link"),
    )
    closing = Label(f"Closing note: {risk.closing_note}", "muted") if risk.closing_note else None
    return column(heading, *map(Label, risk.said), closing, spacing=1)
