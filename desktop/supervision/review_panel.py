"""One review: the session or its note on the left, and what each person made of it on the right."""

from PySide6.QtWidgets import QTabWidget, QWidget

from core.documents.library import document_view
from core.domain.dates import long_date
from core.domain.packet import Reply
from core.practice.attempts.drills import DRILLS, titles_of
from core.supervision import reviews
from core.supervision.reviews import ReviewView
from desktop.shared.backend import Backend
from desktop.shared.feedback_cards import debrief_cards, safety_cards, step_card
from desktop.shared.forms.signing import signing_form
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Part,
    Scroller,
    boxed,
    card,
    column,
    row,
)
from desktop.shared.widgets.fields import Lines, Tick
from desktop.shared.widgets.lists import Item, ItemList
from desktop.supervision.note_text import NoteText
from desktop.supervision.ratings import ratings_card
from desktop.supervision.sharing_form import send_note

_LONGEST_COMMENT = 20_000
_AWAITED = "When the file comes back, choose Open a review file."


class ReviewPanel(QWidget):
    def __init__(self, backend: Backend, view: ReviewView) -> None:
        super().__init__()
        self._backend, self._view = backend, view
        reply = backend.saves.latest(view.packet.reply, reviews.keep_reply, view.packet.id)
        self.reply = (reply or Reply()).model_copy(deep=True)
        self._autosave = Autosave(self, backend, self._keep)
        self.turns, self._about_turn = ItemList("Turns", whole=True), Scroller()
        self._about_turn.setFixedHeight(130)
        self._about_turn.setVisible(view.packet.debrief is not None)
        self._comment = Lines(hint="Comment on the chosen turn", rows=2)
        self._comment.setVisible(view.received)
        side = Scroller(*self._cards())
        side.setFixedWidth(500)
        self._tabs = self._what_was_sent()
        self.setLayout(row((self._tabs, 1), side, spacing=12))
        self._list_turns()
        self._show_turn()
        self.turns.chosen.connect(self._show_turn)
        self._comment.on_edit(self._take_comment)

    def shows(self, view: ReviewView) -> bool:
        """Whether the panel already shows this review, and need not be rebuilt.

        A received review is rebuilt only once it has a new verdict: what a supervisor has typed
        here is newer than what is stored.
        """
        new, old = view.packet, self._view.packet
        return (
            (new.id, new.verdict) == (old.id, old.verdict) if view.received else view == self._view
        )

    def _what_was_sent(self) -> QTabWidget:
        packet = self._view.packet
        session = boxed(column((self.turns, 1), self._about_turn, self._comment))
        tabs = QTabWidget(documentMode=True)
        if packet.note:
            tabs.addTab(note := NoteText(), "The note")
            note.show_note(packet.note)
        tabs.addTab(session, "The session")
        tabs.tabBar().setDrawBase(False)
        tabs.tabBar().setVisible(bool(packet.note and packet.turns))
        return tabs

    def _cards(self) -> list[Part]:
        packet, received = self._view.packet, self._view.received
        question = (
            card("The trainee's question", Label(packet.question)) if packet.question else None
        )
        note = (
            card("Comments on the note", *self._verdict(), *self._next_steps())
            if packet.note
            else None
        )
        if not packet.turns:
            return [question, note]
        ratings = ratings_card(
            packet.rating,
            self._point_at,
            own=packet.own_scores,
            corrected=self.reply.scores,
            correct=self._correct if received else None,
        )
        view = card("The supervisor's view", *self._summary(), *self._drills())
        if not (debrief := packet.debrief):
            return [question, note, view, ratings]
        disputes = [
            Label(f"Turn {2 * n + 1}, {step.kept.feedback.skill.lower()}: {step.dispute}")
            for n, step in enumerate(debrief.steps)
            if step.dispute
        ]
        disputed = card("Feedback that the trainee disputes", *disputes) if disputes else None
        return [*safety_cards(debrief), question, disputed, view, ratings, *debrief_cards(debrief)]

    def _verdict(self) -> list[Part]:
        view, verdict = self._view, self._view.packet.verdict
        parts: list[Part] = [Label(view.obstacle, "caution")] if view.obstacle else []
        if verdict:
            parts.append(Label(verdict.said, "muted" if view.obstacle else "strong"))
        if view.received:
            return [*parts, self._typed_into("on_the_note", "Comments on the note", rows=7)]
        if verdict and verdict.comments:
            parts.append(Label(verdict.comments))
        return parts or [Label(_AWAITED, "muted")]

    def _next_steps(self) -> list[Part]:
        """What a trainee can do about a note that has come back without being co-signed."""
        backend, note_id, verdict = self._backend, self._view.note_id, self._view.packet.verdict
        if not (note_id and verdict) or (verdict.approved and not self._view.obstacle):
            return []

        def answer() -> None:
            backend.ask(document_view, note_id).then(
                self, lambda note: signing_form(self, backend, note)
            )

        again = Button("Send the note again…", lambda: send_note(self, backend, note_id))
        return [row(Button("Answer with an addendum…", answer), again, STRETCH)]

    def _typed_into(self, field: str, hint: str, rows: int) -> Lines:
        """A box for one of the texts of the supervisor's reply, which is saved as it is typed."""
        box = Lines(getattr(self.reply, field), hint, rows=rows)
        box.on_edit(lambda: setattr(self.reply, field, box.value()[:_LONGEST_COMMENT]))
        box.on_edit(self._autosave.touch)
        return box

    def _drills(self) -> list[Part]:
        assigned = self.reply.drills
        if not self._view.received:
            return [Label(f"Drills assigned: {titles_of(assigned)}")] if assigned else []
        ticks = {skill: Tick(drill.title, skill in assigned) for skill, drill in DRILLS.items()}

        def assign() -> None:
            self.reply.drills = [skill for skill, tick in ticks.items() if tick.isChecked()]
            self._autosave.touch()

        for tick in ticks.values():
            tick.on_edit(assign)
        return [Label("Assign drills", "muted"), *ticks.values()]

    def _summary(self) -> list[Part]:
        reply = self.reply
        if self._view.received:
            return [self._typed_into("summary", "What went well, and what to work on next", rows=4)]
        if reply.day is None:
            return [Label(_AWAITED, "muted")]
        signed = f"{reply.supervisor or 'Your supervisor'}, {long_date(reply.day)}"
        return [Label(reply.summary), Label(signed, "muted")]

    def _list_turns(self) -> None:
        packet, items = self._view.packet, []
        for index, turn in enumerate(packet.turns):
            comment = self.reply.comments.get(index, "")
            step = packet.debrief.steps[index // 2] if packet.debrief and not index % 2 else None
            marks = {
                "unsafe": index in packet.rating.unsafe,
                "disputed": step and step.dispute,
                "rewound": step and step.taken_back,
                "hint": step and step.hints,
                "comment": comment,
            }
            badge = " · ".join(mark for mark, present in marks.items() if present)
            body = f"{turn.text}\n\nSupervisor: {comment}" if comment else turn.text
            items.append(Item(str(index), f"{index + 1}  {turn.speaker}", body, badge, "caution"))
        self.turns.fill(items)

    def _point_at(self, index: int) -> None:
        self._tabs.setCurrentIndex(self._tabs.count() - 1)
        self.turns.setCurrentRow(index)

    def _show_turn(self) -> None:
        index, debrief = self.turns.currentRow(), self._view.packet.debrief
        self._comment.set_value(self.reply.comments.get(index, ""))
        if debrief:
            self._about_turn.show_parts(step_card(index // 2, debrief.steps[index // 2]))

    def _take_comment(self) -> None:
        index, comment = self.turns.currentRow(), self._comment.value()[:_LONGEST_COMMENT]
        if comment != self.reply.comments.get(index, ""):
            self.reply.comments = {
                n: c for n, c in (self.reply.comments | {index: comment}).items() if c
            }
            self._autosave.touch()

    def _correct(self, name: str, score: int | None) -> None:
        self.reply.scores.pop(name, None)
        if score is not None:
            self.reply.scores[name] = score
        self._autosave.touch()

    def _keep(self) -> None:
        self._backend.saves.keep(
            reviews.keep_reply, self._view.packet.id, self.reply.model_copy(deep=True)
        )
        self._list_turns()
