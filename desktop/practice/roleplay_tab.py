"""One attempt: the conversation on the left; its feedback, and then its debrief, on the right."""

import time
from functools import partial

from PySide6.QtCore import QTimer, Signal

from core.domain.attempt import Attempt, Summary
from core.domain.errors import Refusal, plain_message
from core.domain.roleplay import Exchange
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.practice.attempts import drills, history, turn_taking
from core.practice.attempts.debrief import debrief_of, steps_of, try_at
from core.practice.attempts.history import AttemptView
from core.practice.client import feedback, replying
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import PRACTISING
from core.vault import unsaved
from desktop.practice.drill_card import drill_card
from desktop.practice.ending_form import EndingForm
from desktop.shared.backend import Backend
from desktop.shared.feedback_cards import debrief_cards, safety_cards, step_card
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import Button, Label, Part, Scroller, boxed, card, column, row
from desktop.shared.widgets.fields import Line, Lines
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.screen import Screen
from desktop.supervision.ratings import ratings_card
from desktop.supervision.sending import preview_attempt, send_attempt

_UNSENT = "practice/unsent"
_RECENT_STEPS = 12


class RoleplayTab(Screen):
    record_wanted = Signal(str)
    # From the model's thread: the attempt, and its client's reply so far.
    _heard = Signal(object, str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.view: AttemptView | None = None
        self._toolkit = CachedToolkit(backend.toolkit)
        self._waiting, self._hint, self._all_steps = "", "", False
        self._last_active = time.monotonic()
        self._title, self._wording = Label(kind="heading"), Label(kind="muted")
        self.text, self._side = SessionText(), Scroller()
        self.text.setPlaceholderText("The client is waiting. Begin as you would in the room.")
        self.input = Line(hint="What you say")
        self._saying = boxed(
            row(
                (self.input, 1),
                Button("Say it", self._say, "primary"),
                Button("Hint", self._give_hint),
            )
        )
        self._end = Button("End the session", self._end_session)
        self._for_sessions = (
            Button("Brief and documents", self._open_record),
            Button("Next session", self._next_session, "primary"),
        )
        self._afterwards = boxed(
            row(
                self._for_sessions[0],
                Button("Export PDF…", lambda: preview_attempt(self, backend, self._attempt)),
                Button("Send to a supervisor…", lambda: send_attempt(self, backend, self._attempt)),
                self._for_sessions[1],
            )
        )
        talk = column((self.text, 1), self._wording, self._saying)
        top = row((self._title, 1), self._end, self._afterwards)
        self._body = boxed(column(top, (row((talk, 1), self._side, spacing=12), 1)))
        self._body.hide()
        self._empty = Label(
            "No session is open. Choose a case under Cases, and start one.", "muted"
        )
        self.lay_out(column((self._body, 1), self._empty))
        self.input.returnPressed.connect(self._say)
        self._heard.connect(self._show_reply_so_far)
        self._keep_unsent_words()

    @property
    def _attempt(self) -> Attempt:
        assert self.view is not None
        return self.view.attempt

    def refresh(self) -> None:
        """Opens the latest attempt, if none is showing or the one that was has been deleted.

        Otherwise nothing is loaded, since what is on the screen is newer than what is stored.
        """

        def choose(listed: dict[str, Summary]) -> None:
            if self.view is None or self.view.id not in listed:
                self._show_view(None)
                for key in list(listed)[-1:]:
                    self.open(key)

        self.backend.ask(history.summaries).then(self, choose)

    def open(self, attempt_id: str) -> None:
        if self._waiting and self.view and self.view.id == attempt_id:
            return
        self.backend.ask(history.attempt_view, attempt_id).then(self, self._show_view)

    def _show_view(self, view: AttemptView | None) -> None:
        self.input.set_value(self.input.value() or self._waiting)
        self.view, self._waiting, self._hint, self._all_steps = view, "", "", False
        self._last_active = time.monotonic()
        self._body.setVisible(view is not None)
        self._empty.setVisible(view is None)
        if view:
            self._show()
            self.input.setFocus()
            if view.attempt.rating is None:
                self.backend.warm_up(*PRACTISING)

    def _show(self) -> None:
        attempt = self._attempt
        over, exchanges = attempt.rating is not None, attempt.roleplay.exchanges
        self._title.setText(f"{attempt.title} · debrief" if over else attempt.title)
        self._show_turns()
        worded = (
            "Worded by the model." if exchanges and exchanges[-1].by_model else "Authored wording."
        )
        if self._waiting:
            self._wording.say("The client is thinking…")
        else:
            self._wording.say(worded if exchanges and not over else "")
        for widget, shown in (
            (self._saying, not over),
            (self._end, not over),
            (self._afterwards, over),
            *((button, not attempt.drill) for button in self._for_sessions),
        ):
            widget.setVisible(shown)
        self._end.setEnabled(bool(exchanges[attempt.first_own :]) and not self._waiting)
        self._side.setFixedWidth(560 if over else 380)
        self._side.show_parts(*(self._debrief() if over else self._as_it_goes()), spacing=8)
        QTimer.singleShot(0, self._side, lambda: self._side.verticalScrollBar().setValue(0))

    def _show_turns(self, reply: str = "") -> None:
        roleplay = self._attempt.roleplay
        pending = (
            Turn("Therapist", Role.THERAPIST, self._waiting),
            Turn(roleplay.case.first_name, Role.CLIENT, reply),
        )
        self.text.show_turns([*roleplay.turns(), *(t for t in pending if t.text)], numbered=True)
        self.text.show_the_end()

    def _show_reply_so_far(self, view: AttemptView, reply: str) -> None:
        if self.view is view and self._waiting:
            self._show_turns(reply)

    def _as_it_goes(self) -> list[Part]:
        attempt, steps = self._attempt, self._steps(self._attempt.live_feedback)[::-1]
        return [
            card("Hint", Label(self._hint), kind="caution") if self._hint else None,
            drill_card(attempt, self._begin_drill) if attempt.drill else None,
            *self._taken_back(),
            *steps,
            self._earlier_turns(),
            card("Referral", Label(attempt.roleplay.case.referral)),
        ]

    def _taken_back(self) -> list[Part]:
        attempt = self._attempt
        number = len(attempt.roleplay.exchanges)
        tries = (
            try_at(attempt, number, each) for each in turn_taking.earlier_tries(attempt, number)
        )
        return [card("You had said", Label(f"“{each.therapist}”", "muted")) for each in tries]

    def _debrief(self) -> list[Part]:
        attempt = self._attempt
        assert attempt.rating is not None
        ratings = ratings_card(attempt.rating, self.text.point_at_turn, own=attempt.own_scores)
        debrief = debrief_of(attempt)
        drill: list[Part] = [drill_card(attempt, self._begin_drill)] if attempt.drill else []
        return [
            *safety_cards(debrief),
            *(drill or [*debrief_cards(debrief), ratings]),
            self._earlier_turns(),
            *self._steps(with_feedback=True),
        ]

    def _steps(self, with_feedback: bool) -> list[Part]:
        assert self.view is not None
        steps = list(enumerate(steps_of(self._attempt)))[self._attempt.first_own :]
        fixed = self.view.next_id or self._waiting
        return [
            step_card(
                n,
                step,
                with_feedback=with_feedback,
                rewind=None if fixed else partial(self._rewind, n),
                dispute=partial(self._dispute, n),
            )
            for n, step in (steps if self._all_steps else steps[-_RECENT_STEPS:])
        ]

    def _earlier_turns(self) -> Button | None:
        hidden = not self._all_steps and self._attempt.roleplay.exchanges[_RECENT_STEPS:]
        return Button("Show earlier turns", self._show_all_steps, "link") if hidden else None

    def _show_all_steps(self) -> None:
        self._all_steps = True
        self._show()

    def _say(self) -> None:
        if self._waiting or (view := self.view) is None:
            return
        try:
            text = replying.checked_turn(self.input.value())
        except Refusal as refusal:
            self.backend.said.emit(str(refusal))
            return
        roleplay, toolkit = view.attempt.roleplay, self._toolkit
        self._waiting, self._hint = text, ""
        self.input.clear()
        self._show()

        def replied(exchange: Exchange) -> None:
            if self.view is view:
                now = time.monotonic()
                turn_taking.add_exchange(view.attempt, exchange, now - self._last_active)
                self._waiting, self._last_active = "", now
                if view.attempt.drill and drills.is_over(view.attempt):
                    view.attempt.rating = drills.rating_of(view.attempt)
                self._keep()
                self._autosave.touch()

        def failed(error: BaseException) -> None:
            self.backend.said.emit(plain_message(error))
            if self.view is view:
                self._waiting = ""
                self.input.set_value(self.input.value() or text)
                self._show()

        listener = partial(self._heard.emit, view)
        job = self.backend.wording.run(
            lambda: replying.respond(roleplay, text, toolkit, toolkit.writer(), listener)
        )
        job.then(self, replied).otherwise(self, failed)

    def _give_hint(self) -> None:
        if not (self._hint or self._waiting):
            self._hint = drills.hint(self._attempt) or feedback.hint(self._attempt.roleplay)
            self._attempt.hints.append(len(self._attempt.roleplay.exchanges))
            self._keep()

    def _rewind(self, number: int) -> None:
        turn_taking.rewind(self._attempt, number)
        self._hint = ""
        self._keep()
        self.input.setFocus()

    def _dispute(self, number: int) -> None:
        assert self.view is not None
        attempt, about = self._attempt, "Your supervisor sees this beside the turn."
        subject = f"{self.view.id}/{number}"
        form = KeptForm(
            self, self.backend, "Dispute the feedback", about, client_id=None, subject=subject
        )
        why = form.add("Why it is wrong", Lines(attempt.disputes.get(number, "")))

        def save() -> None:
            turn_taking.dispute(attempt, number, why.value())
            self._keep()
            form.accept()

        form.offer("Save", save)

    def _begin_drill(self, skill: str, level: int) -> None:
        self.backend.change(history.begin_drill, skill, level).then(self, self.open)

    def _keep(self) -> None:
        assert self.view is not None
        self.backend.ask(history.keep, self.view.id, turn_taking.snapshot(self._attempt))
        self._show()

    def _end_session(self) -> None:
        if self._attempt.drill:
            self._attempt.rating = drills.rating_of(self._attempt)
            self._keep()
        elif view := self.view:
            EndingForm(self, self.backend, view).accepted.connect(lambda: self.open(view.id))

    def _next_session(self) -> None:
        if self.view:
            self.backend.change(history.begin_next_session, self.view.id).then(self, self.open)

    def _open_record(self) -> None:
        if self.view and self.view.client_id:
            self.record_wanted.emit(self.view.client_id)

    def _keep_unsent_words(self) -> None:
        backend = self.backend

        def keep() -> None:
            backend.saves.keep(
                unsaved.keep, _UNSENT, None, {"text": self.input.value() or self._waiting}
            )

        def restore(kept: dict[str, str]) -> None:
            kept = backend.saves.latest(kept, unsaved.keep, _UNSENT, None)
            self.input.insert(kept.get("text", ""))
            self.input.on_edit(self._autosave.touch)

        self._autosave = Autosave(self, backend, keep)
        backend.ask(unsaved.recall, _UNSENT).then(self, restore)
