"""Signing a document, and adding to a signed one."""

from PySide6.QtWidgets import QWidget

from core.brief.goals import addresses
from core.documents import editing
from core.documents.library import DocumentView
from core.domain.document import Kind
from core.domain.settings import Settings
from core.vault import settings
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Label
from desktop.shared.widgets.fields import Line, Lines, Tick, Ticks
from desktop.shared.widgets.kept_form import KeptForm

_SIGNING = (
    "Signing makes every entry your own, and locks the document. After that you "
    "can only add dated addenda."
)
_RETRACTING = (
    "The document stays in the vault, marked as entered in error with your reason, and prints "
    "nowhere. This cannot be undone."
)
_STALE = "The record has changed since this was drafted."


def signing_form(parent: QWidget, backend: Backend, document: DocumentView) -> None:
    def ask(risks: list[str]) -> None:
        backend.ask(settings.load).then(
            parent, lambda chosen: _Signing(parent, backend, document, chosen, risks)
        )

    backend.signing.emit()
    backend.saving.emit()
    backend.ask(editing.unassessed_risks, document.id).then(parent, ask)


def retraction_form(parent: QWidget, backend: Backend, document: DocumentView) -> None:
    def ask(chosen: Settings) -> None:
        client_id = document.client.id
        form = KeptForm(
            parent, backend, "Retract", _RETRACTING, client_id=client_id, subject=document.id
        )
        fields = (
            form.add("Reason", Lines()),
            form.add("Your name", Line(chosen.clinician_name)),
            form.add("Your role", Line(chosen.clinician_role)),
        )

        def retract() -> Job[None]:
            reason, name, role = (field.value() for field in fields)
            return backend.change(editing.retract, document.id, reason, name, role)

        form.offer("Retract", retract, kind="danger")

    backend.ask(settings.load).then(parent, ask)


class _Signing(KeptForm):
    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        document: DocumentView,
        chosen: Settings,
        unassessed: list[str],
    ) -> None:
        about = f"{_STALE} {_SIGNING}" if document.stale else _SIGNING
        title, about = ("Addendum", "") if document.signature else ("Sign", about)
        super().__init__(
            parent, backend, title, about, client_id=document.client.id, subject=document.id
        )
        self._document = document
        self._text, self._anyway = Lines(rows=4), Tick("Sign without a risk assessment")
        if document.signature:
            self.add("Text", self._text)
        elif unassessed:
            self.add(
                "",
                Label(
                    f"Open risk: {', '.join(unassessed)}. This note has no risk assessment.",
                    "alert",
                ),
            )
            self.add("Risk assessment", self._text)
            self.add("", self._anyway)
        if document.signing_deletes_sound:
            self.add("", Label("Signing deletes this session's sound for good.", "caution"))
        open_goals = [
            goal
            for goal in document.client.details.goals
            if document.kind is Kind.PROGRESS_NOTE and not addresses(document.content, goal)
        ]
        self._goals = Ticks({goal: goal for goal in open_goals})
        if open_goals and not document.signature:
            self.add("Goals addressed", self._goals)
        self._name = self.add("Your name", Line(chosen.clinician_name))
        self._role = self.add("Your role", Line(chosen.clinician_role))
        self.offer("Sign", self._sign)

    def _sign(self) -> Job[None]:
        document_id, text = self._document.id, self._text.value()
        signer = (self._name.value(), self._role.value())
        if self._document.signature:
            return self.backend.change(editing.add_addendum, document_id, text, *signer)
        backend, anyway = self.backend, self._anyway.isChecked()
        goals = self._goals.value().splitlines()

        def sign() -> None:
            backend.saves.require_saved(document_id)
            backend.vault.run(
                editing.sign,
                document_id,
                *signer,
                risk_assessment=text,
                unassessed=anyway,
                goals=goals,
            )

        return backend.alter(sign)
