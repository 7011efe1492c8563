"""Reviews sent and received."""

from pathlib import Path

from core.domain.dates import long_date
from core.domain.packet import Packet
from core.supervision import review_file, reviews
from core.supervision.reviews import ReviewView
from desktop.shared import export_file
from desktop.shared.backend import Backend
from desktop.shared.export_preview import ExportPreview
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, column, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form, confirm
from desktop.shared.widgets.pickers import pick_file
from desktop.shared.widgets.screen import Screen
from desktop.supervision import exports
from desktop.supervision.review_panel import ReviewPanel
from desktop.supervision.sending import send_back
from desktop.supervision.verdict_form import verdict_form

_EMPTY = (
    "No reviews yet. Send a role-play from its debrief, or a session or its signed note from a "
    "client's Sessions tab. If you supervise, open the file that a trainee has sent you."
)


class ReviewsTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._wanted: str | None = None
        self.panel: ReviewPanel | None = None
        self._choice, self._empty = Choice({}, name="Review"), Label(_EMPTY, "muted")
        self._return = Button("Return to the trainee…", self._send_back, "primary")
        self._verdicts = (
            Button("Return with comments…", lambda: self._decide(approved=False)),
            Button("Co-sign…", lambda: self._decide(approved=True), "primary"),
        )
        self._with_a_review = (Button("Delete…", self._delete), Button("Export PDF…", self._export))
        kinds = f"Reviews (*{review_file.SUFFIX})"
        opener = Button(
            "Open a review file…", lambda: pick_file(self, "Open a review", kinds, self._open)
        )
        top = row((self._choice, 1), opener, *self._with_a_review, self._return, *self._verdicts)
        self._layout = column(top, (self._empty, 1))
        self.lay_out(self._layout)
        self._choice.activated.connect(lambda _: self.refresh())

    def refresh(self) -> None:
        self.backend.saving.emit()
        self.backend.ask(reviews.reviews).then(self, self._show)

    def _show(self, found: dict[str, ReviewView]) -> None:
        self._choice.offer(
            {key: _title(view) for key, view in found.items()}, self._wanted or self._choice.value()
        )
        self._wanted, view = None, found.get(self._choice.value())
        self._empty.setVisible(view is None)
        self._return.setVisible(bool(view and view.received and not view.packet.note))
        for button in self._verdicts:
            button.setVisible(bool(view and view.received and view.packet.note))
        for widget in (self._choice, *self._with_a_review):
            widget.setEnabled(view is not None)
        if view and self.panel and self.panel.shows(view):
            return
        self.backend.saving.emit()
        if self.panel:
            self.panel.hide()
            self.panel.deleteLater()
        self.panel = ReviewPanel(self.backend, view) if view else None
        if view and self.panel:
            self._layout.addWidget(self.panel, 1)
            self.backend.log_view("review", view.client_id)

    def _open(self, file: Path) -> None:
        form = Form(
            self, "Open a review", "The passphrase is the one that the sender chose for this file."
        )
        passphrase = form.add("Passphrase", Line(secret=True))

        def take_in(packet: Packet) -> None:
            self._wanted = packet.id
            form.submit(lambda: self.backend.change(reviews.take_in, packet))

        def unseal() -> None:
            typed = passphrase.value()
            job = self.backend.chores.run(lambda: review_file.unsealed(file, typed))
            form.wait_for(job, take_in)

        form.offer("Open", unseal)

    def _send_back(self) -> None:
        self.backend.saving.emit()
        self.backend.ask(reviews.signed_off, self._choice.value()).then(
            self, lambda packet: send_back(self, self.backend, packet)
        )

    def _decide(self, *, approved: bool) -> None:
        verdict_form(self, self.backend, self._choice.value(), approved=approved)

    def _export(self) -> None:
        key = self._choice.value()

        def make(_: bool) -> Job[export_file.Printable]:
            return self.backend.ask(exports.reviewed_session, key)

        ExportPreview(self, self.backend, make)

    def _delete(self) -> None:
        key, about = (
            self._choice.value(),
            "It is deleted from this vault. Files already saved stay.",
        )
        confirm(
            self,
            "Delete this review",
            about,
            "Delete",
            lambda: self.backend.change(reviews.remove_review, key),
        )


def _title(view: ReviewView) -> str:
    packet = view.packet
    sender = f"from {packet.trainee}" if view.received and packet.trainee else ""
    parts = (view.standing, view.client_name, packet.title, long_date(packet.day), sender)
    return " · ".join(filter(None, parts))
