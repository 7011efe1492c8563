"""What shows before a guided session has begun."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.guided import courses
from core.guided.protocols import PROTOCOL_FAULTS, PROTOCOLS
from core.vault import settings
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, card, row
from desktop.shared.widgets.fields import Lines
from desktop.shared.widgets.kept_form import KeptForm

_PLAN = "A timed agenda, questions in this client's words, and homework options, to edit and print."
_CONTACTS = "If a risk comes up, these are shown at once. The app never supplies any itself."


def plan_card(open_plan: Callable[[], object]) -> QWidget:
    about = Label(_PLAN, "muted")
    return card(
        "Before the session", row((about, 1), Button("Plan the session", open_plan, "primary"))
    )


def protocol_cards(begin: Callable[[str, bool], object]) -> list[QWidget]:
    cards: list[QWidget] = []
    for key, protocol in PROTOCOLS.items():
        rehearse = Button("Rehearse", partial(begin, key, True))
        start = Button("Start", partial(begin, key, False), "primary")
        rehearse.setAccessibleName(f"Rehearse: {protocol.title}")
        start.setAccessibleName(f"Start: {protocol.title}")
        track = Label(" › ".join(stage.title for stage in protocol.stages), "muted")
        cards.append(card(protocol.title, row((track, 1), rehearse, start)))
    return [*cards, *(Label(fault, "alert") for fault in PROTOCOL_FAULTS)]


def begin_course(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    protocol: str,
    *,
    rehearsal: bool,
    has_contacts: bool,
    begun: Callable[[], object],
) -> None:
    def start() -> Job[None]:
        job = backend.ask(courses.start_course, client_id, protocol, rehearsal=rehearsal)
        return job.then(parent, lambda _: begun())

    if has_contacts:
        start()
        return
    form = KeptForm(parent, backend, "Crisis contacts", _CONTACTS, client_id=None)
    contacts = form.add(
        "One on each line",
        Lines(hint="Your duty line, the local crisis team, emergency services", rows=5),
    )

    def save() -> Job[None]:
        backend.change(settings.change, crisis_contacts=contacts.value())
        return start()

    form.offer("Save and start", save)
