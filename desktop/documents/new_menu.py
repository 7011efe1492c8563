"""The menu that starts a document of any kind."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.chart.clients import ClientView, client_view
from core.documents import drafts
from core.documents.templates import COURSE_TEMPLATES
from core.domain.document import LETTERS, WORKSHEETS, Kind
from desktop.documents.letter_form import letter_form
from desktop.documents.worksheet_forms import worksheet_form
from desktop.shared.backend import Backend
from desktop.shared.forms.terms_form import terms_form
from desktop.shared.widgets.basics import MenuButton


def new_menu(
    parent: QWidget, backend: Backend, client_id: str, show: Callable[[str], object]
) -> MenuButton:
    def start_note() -> None:
        backend.change(drafts.current, client_id, Kind.PROGRESS_NOTE).then(parent, show)

    def start(kind: Kind) -> None:
        backend.change(drafts.start_document, client_id, kind).then(parent, show)

    def start_plan(client: ClientView) -> None:
        terms_form(parent, backend, client, partial(start, Kind.TREATMENT_PLAN))

    starts: dict[str, Callable[[], object]] = {"Progress note for the last session": start_note}
    for kind, template in COURSE_TEMPLATES.items():
        if kind in LETTERS:
            starts[f"{template.name}…"] = partial(
                letter_form, parent, backend, client_id, kind, show
            )
        elif kind in WORKSHEETS:
            starts["Worksheet…"] = partial(worksheet_form, parent, backend, client_id, show)
        elif kind is Kind.TREATMENT_PLAN:
            starts[f"{template.name}…"] = lambda: backend.ask(client_view, client_id).then(
                parent, start_plan
            )
        else:
            starts[template.name] = partial(start, kind)
    return MenuButton("New", starts)
