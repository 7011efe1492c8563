"""An episode of risk, or a check, as the tabs show it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from core.chart.risks.episodes import Episode
from core.chart.risks.items import RiskView, decide_item, reopen_item, set_managed
from core.domain.dates import long_date
from core.domain.turns import Span
from core.domain.vocabulary import RiskState, Status
from desktop.shared.backend import Backend
from desktop.shared.forms.risk_forms import close_risk_form
from desktop.shared.widgets.basics import Button, Label, MenuButton, captioned, column, row


def risk_row(
    parent: QWidget, backend: Backend, episode: Episode, show_source: Callable[[str, Span], object]
) -> QLayout:
    is_open = episode.state is RiskState.OPEN
    title = f"{episode.title} · {long_date(episode.day)}"
    actions: dict[str, Callable[[], object]] = {}
    quoted = (
        (item.session_id, quote.span)
        for item in episode.items
        for quote in item.quotes
        if item.session_id
    )
    if source := next(quoted, None):
        actions["Show in the session"] = lambda: show_source(*source)
    if is_open:
        marking = "Mark as not managed" if episode.managed else "Mark as known and managed"
        actions[marking] = lambda: backend.change(set_managed, episode.id, not episode.managed)
    else:
        actions["Open it again"] = lambda: backend.change(reopen_item, episode.id)
    close = Button("Close with a note", lambda: close_risk_form(parent, backend, episode), "link")
    heading = row(
        (
            Label(
                f"{title} · managed" if episode.managed else title, "alert" if is_open else "strong"
            ),
            1,
        ),
        None if episode.state is RiskState.CLOSED else close,
        MenuButton("More", actions, "link"),
    )
    return column(heading, captioned(episode.told), spacing=1)


def check_row(
    backend: Backend, check: RiskView, show_source: Callable[[str, Span], object]
) -> QLayout:
    def decide(status: Status) -> Callable[[], object]:
        return lambda: backend.change(decide_item, check.id, status)

    def show() -> None:
        if check.session_id:
            show_source(check.session_id, check.quotes[0].span)

    heading = row(
        (Label(f"{check.title} · {long_date(check.day)}", "caution"), 1),
        Button("It is a risk", decide(Status.CONFIRMED), "link"),
        Button("Not a risk", decide(Status.DISMISSED), "link"),
        Button("Show", show, "link"),
    )
    return column(heading, Label("\n".join(check.said)), spacing=1)
