"""Signing a document, and adding to a signed one."""

from PySide6.QtWidgets import QWidget

from core.documents import editing
from core.documents.library import DocumentView
from core.vault import settings
from desktop.backend import Backend
from desktop.widgets.fields import Line, Lines
from desktop.widgets.kept_form import KeptForm

_SIGNING = (
    "Signing makes every entry your own, and locks the document. After that you "
    "can only add dated addenda."
)
_STALE = "The record has changed since this was drafted. "


def signing_form(parent: QWidget, backend: Backend, document: DocumentView) -> None:
    def ask(chosen: settings.Settings) -> None:
        title, about = (
            ("Addendum", "") if document.signature else ("Sign", _STALE * document.stale + _SIGNING)
        )
        form = KeptForm(
            parent, backend, title, about, client_id=document.client.id, subject=document.id
        )
        text = form.add("Text", Lines(rows=5)) if document.signature else None
        name = form.add("Your name", Line(chosen.clinician_name))
        role = form.add("Your role", Line(chosen.clinician_role))
        form.offer(
            "Sign",
            lambda: (
                backend.change(
                    editing.add_addendum, document.id, text.value(), name.value(), role.value()
                )
                if text
                else backend.change(editing.sign, document.id, name.value(), role.value())
            ),
        )

    backend.ask(settings.load).then(parent, ask)
