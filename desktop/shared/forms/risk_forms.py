"""Opening a risk item by hand, and closing one with a note."""

from PySide6.QtWidgets import QWidget

from core.chart.risks.episodes import Episode
from core.chart.risks.items import close_item, open_item
from core.domain.turns import Quote
from core.domain.vocabulary import RISK_KINDS, RiskState
from desktop.shared.backend import Backend
from desktop.shared.widgets.fields import Choice, Lines, Tick
from desktop.shared.widgets.kept_form import KeptForm


def open_risk_form(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    session_id: str | None = None,
    quote: Quote | None = None,
) -> None:
    about = (
        quote.attributed[:400]
        if quote
        else "It stays on the Caseload and the brief until you close it."
    )
    place = f"{session_id}/{quote.span.turn}/{quote.span.start}" if quote else None
    form = KeptForm(parent, backend, "Open a risk item", about, client_id=client_id, subject=place)
    kind = form.add("Kind", Choice(RISK_KINDS))
    note = form.add("What was said or seen", Lines())
    past = form.add("", Tick("This is history, not a present risk"))
    form.offer(
        "Save",
        lambda: backend.change(
            open_item,
            client_id,
            kind.value(),
            note.value(),
            past=past.isChecked(),
            session_id=session_id,
            quote=quote,
        ),
    )


def close_risk_form(parent: QWidget, backend: Backend, risk: Episode) -> None:
    about = f"{risk.name}: {' '.join(risk.told.values())[:400]}"
    form = KeptForm(
        parent, backend, "Close a risk item", about, client_id=risk.client_id, subject=risk.id
    )
    note = form.add("Your note", Lines(hint="What you asked, found and did"))
    history = form.add("", Tick("Keep it on the brief as history"))
    history.setVisible(risk.state is RiskState.OPEN)
    form.offer(
        "Close the item",
        lambda: backend.change(
            close_item, risk.id, note.value(), keep_as_history=history.isChecked(), seen=risk.items
        ),
    )
