"""Shows a real session and its note as the supervisor will see them, before they go."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from core.domain.errors import Refusal
from core.domain.packet import Packet
from core.domain.rubric import Rating
from core.domain.turns import has_speech
from core.rating.rating import rate, unrated
from core.supervision import names, notes, reviews
from core.supervision.sharing import Shareable, shareable, shareable_note
from desktop.shared.backend import Backend
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import STRETCH, Label, column, row
from desktop.shared.widgets.fields import Lines, Tick
from desktop.shared.widgets.kept_form import KeptForm
from desktop.supervision.note_text import NoteText
from desktop.supervision.ratings import OwnRatings
from desktop.supervision.sending import QUESTION, send

_ABOUT = (
    "The list may be incomplete, and a story can identify someone without a name. Read it through."
)


def send_session(parent: QWidget, backend: Backend, session_id: str) -> None:
    """Offers a session to a supervisor. A recap says little that its note does not, so it stays."""
    backend.ask(shareable, session_id).then(
        parent, lambda found: SharingForm(parent, backend, found, has_speech(found.turns))
    )


def send_note(parent: QWidget, backend: Backend, document_id: str) -> None:
    """Offers a signed progress note to a supervisor, for their co-signature."""
    backend.ask(shareable_note, document_id).then(
        parent, lambda found: SharingForm(parent, backend, found, with_text=False)
    )


class SharingForm(KeptForm):
    def __init__(
        self, parent: QWidget, backend: Backend, session: Shareable, with_text: bool
    ) -> None:
        super().__init__(
            parent,
            backend,
            "Send to a supervisor",
            _ABOUT,
            client_id=session.client.id,
            subject=session.session_id,
            width=1180,
        )
        self._session = session
        self._with_note = Tick("The signed note, to be co-signed", session.note is not None)
        self._with_text = Tick("The session's text", with_text or session.note is None)
        self._with_note.setEnabled(session.note is not None)
        self._with_text.setEnabled(bool(session.turns))
        self._hidden = Lines("\n".join(session.identifiers), "Words to replace", rows=None)
        self._question, self._ratings = Lines(hint=QUESTION, rows=2), OwnRatings(backend)
        self.fields |= {
            "hidden": self._hidden,
            "question": self._question,
            "ratings": self._ratings,
        }
        self._note, self._text, self._asked = NoteText(), SessionText(), Lines(rows=2)
        self._asked.setReadOnly(True)
        self._asked.setAccessibleName("Your question as it goes")
        self._read = Tick("I have read the preview")
        self._refresh = Autosave(self, backend, self._show_preview)
        for field in (self._hidden, self._question):
            field.on_edit(self._refresh.touch)
        for tick in (self._with_note, self._with_text):
            tick.on_edit(self._show_preview)
        for choice in (self._hidden, self._with_note, self._with_text):
            choice.on_edit(lambda: self._read.setChecked(False))
        self.setMinimumHeight(620)
        self.offer("Continue", self._rate, self._read, body=(self._body(), 1))
        self._show_preview()

    def _body(self) -> QLayout:
        unsigned = None if self._session.note else Label("Sign the note to send it.", "muted")
        what = row(
            self._with_note, self._with_text, (unsigned, 1) if unsigned else STRETCH, spacing=16
        )
        also = Label("Your name and the session's date go too.", "muted")
        preview = column(what, (self._note, 1), (self._text, 1), self._asked, also)
        caption = Label("Words to replace, one on each line", "muted")
        choices = column(caption, (self._hidden, 1), self._question, self._ratings)
        return row((preview, 1), (choices, 1), spacing=14)

    def restored(self) -> None:
        """Adds back any name that is missing, since the session may have been corrected since."""
        super().restored()
        listed = dict.fromkeys([*self._hidden.value().split("\n"), *self._session.identifiers])
        self._hidden.set_value("\n".join(listed))
        self._refresh.flush()

    def _show_preview(self) -> None:
        session, hidden = self._session, self._hidden.value().split("\n")
        if session.note:
            self._note.show_note(notes.replaced(session.note, hidden))
        self._text.show_turns(names.replaced(session.turns, hidden))
        asked = session.asked(self._question.value(), hidden)
        self._asked.set_value(f"Your question: {asked}")
        self._asked.setVisible(bool(asked))
        self._note.setVisible(self._with_note.isChecked())
        for part in (self._text, self._ratings):
            part.setVisible(self._with_text.isChecked())

    def _rate(self) -> None:
        self._refresh.flush()
        if not self._read.isChecked():
            raise Refusal("Read the preview first, and tick the box.")
        session, rubric, toolkit = self._session, self._ratings.rubric, self.backend.toolkit
        with_text = self._with_text.isChecked()
        # What was ticked as read is what goes, whatever is changed while the session is rated.
        pack = partial(
            reviews.packet_of_session,
            session_id=session.session_id,
            hidden=self._hidden.value().split("\n"),
            own=self._ratings.scores(),
            question=self._question.value(),
            with_text=with_text,
            note_digest=session.note.digest if session.note and self._with_note.isChecked() else "",
        )

        def pack_with(rating: Rating) -> None:
            self.wait_for(self.backend.ask(partial(pack, rating=rating)), self._send)

        if with_text and session.client.details.suggestions and toolkit.store.can_read():
            job = self.backend.chores.run(lambda: rate(session.turns, rubric, toolkit))
            self.wait_for(job, pack_with)
        else:
            pack_with(unrated(rubric))

    def _send(self, packet: Packet) -> None:
        send(self, packet, self._session.session_id, self._session.client.id)
