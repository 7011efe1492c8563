"""The guided session's screen: where the session stands, the conversation, and the next move."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from core.chart.risks.items import open_item
from core.documents import drafts
from core.domain.document import Kind
from core.domain.guided_course import Ending, Line
from core.domain.vocabulary import RISK_KINDS, SCHOOLS, ConcernKind, Role
from core.guided import courses, engine, stages
from core.guided.closing import with_nothing_said
from core.guided.courses import CourseView, unsent_key
from core.guided.working_memory import Working
from core.text.transcripts.reading import clean
from core.vault import unsaved
from desktop.guided.closing_form import ClosingForm
from desktop.guided.concern_card import concern_card
from desktop.guided.conductor import Conductor
from desktop.guided.listening import Listening
from desktop.guided.notices import false_alarm, notices_for
from desktop.guided.side_panel import contacts_card, live_forms, risk_guidance
from desktop.guided.start_panel import begin_course, plan_card, protocol_cards
from desktop.guided.suggestion_card import SuggestionCard
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.stage_track import StageTrack
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import Button, Label, MenuButton, Scroller, boxed, column, row
from desktop.shared.widgets.fields import Choice, Lines
from desktop.shared.widgets.form import Form

_ABOUT = (
    "Type what the client says, and see the next move and words for it. A "
    "rehearsal never enters the record."
)
_RAISED = "Raised by the clinician during a guided session."
_LONGEST_TURN = 5000


class GuidedScreen(ClientTab):
    plan_wanted = Signal(str)

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self.conductor = Conductor(self, backend, client_id)
        self._track, self._side, self._text = StageTrack(), Scroller(), SessionText()
        self._goal = Label(kind="muted")
        self._side.setFixedWidth(370)
        self.card, self.input = SuggestionCard(), Lines(hint="What was said", rows=2)
        self._steering, self._end = (
            MenuButton("Steer", {}),
            Button("End the appointment", self._end_appointment),
        )
        adders = column(
            *(
                Button(title, partial(self._add, role))
                for title, role in (("Client said", Role.CLIENT), ("I said", Role.THERAPIST))
            ),
            spacing=2,
        )
        self._listening = Listening(backend, client_id, self.input, self._is_rehearsal)
        self._listening.said.connect(
            lambda role, text: self.conductor.add(Line(role=role, text=text))
        )
        talk = column(
            (self._text, 1),
            row((self.input, 1), adders),
            self._listening,
            boxed(column(self.card), 12, "card"),
        )
        top = column(self._track, row((self._goal, 1), self._steering, self._end), spacing=0)
        self._pages = QStackedWidget()
        self._pages.addWidget(
            Scroller(
                plan_card(self._open_plan), Label(_ABOUT, "muted"), *protocol_cards(self._begin)
            )
        )
        self._pages.addWidget(boxed(column(top, (row((talk, 1), self._side, spacing=12), 1))))
        self.lay_out(column(self._pages))
        self.conductor.updated.connect(self._show)
        self.card.said.connect(self.conductor.add)
        self.card.said.connect(lambda _: self.input.setFocus())
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(
            partial(self._add, Role.CLIENT)
        )
        self._keep_unsent_words()

    def refresh(self) -> None:
        self.conductor.load()

    def _is_rehearsal(self) -> bool:
        return bool(self.conductor.view and self.conductor.view.rehearsal)

    def _keep_unsent_words(self) -> None:
        backend, key = self.backend, unsent_key(self.client_id)

        def keep() -> None:
            unsent = f"{self.input.value()} {self._listening.in_doubt}".strip(" ")
            typed = {"text": unsent, **self.card.unsaid()}
            backend.saves.keep(unsaved.keep, key, self.client_id, typed)

        def restore(kept: dict[str, str]) -> None:
            kept = dict(backend.saves.latest(kept, unsaved.keep, key, self.client_id))
            self.input.insertPlainText(kept.pop("text", ""))
            self.card.edits.update(kept)
            autosave = Autosave(self, backend, keep)
            for field in (self.input, self.card.words):
                field.on_edit(autosave.touch)
            backend.spoken_to.connect(autosave.touch)

        backend.ask(unsaved.recall, key).then(self, restore)

    def _show(self) -> None:
        working, view = self.conductor.working, self.conductor.view
        self._pages.setCurrentIndex(0 if working is None else 1)
        if working is None or view is None:
            return
        self._track.show_stages(working)
        warning = "Rehearsal: nothing here enters the record. " if view.rehearsal else ""
        self._goal.setText(warning + _standing(working))
        self._end.setText("End the rehearsal" if view.rehearsal else "End the appointment")
        if not self._steering.menu().isVisible():
            self._steering.offer(self._steering_actions(working, view))
        self._text.show_turns(working.turns())
        self._text.highlight(
            [
                (f.span, "alert_tint" if f.likely else "caution_tint")
                for line in working.lines
                if line.heard
                for f in line.heard.risks
            ]
        )
        self._text.show_the_end()
        self.card.show_suggestions(self.conductor.suggestions, reading=self.conductor.is_reading)
        self.card.show_the_models(self.conductor.by_model)
        if working.escalation:
            guidance = risk_guidance(working.escalation.kinds, view)
            resume = Button("Resume the protocol", partial(self.conductor.change, engine.resume))
            dismiss = () if view.rehearsal else false_alarm(self, self.conductor, view)
            self._side.show_parts(*guidance, resume, *dismiss, spacing=8)
        else:
            self._side.show_parts(
                concern_card(self, self.conductor, working, view.briefing.danger_in(working)),
                *notices_for(self.conductor, working, view),
                contacts_card(view) if working.path is ConcernKind.DANGER else None,
                *live_forms(self, self.conductor, working),
                spacing=8,
            )

    def _steering_actions(
        self, working: Working, view: CourseView
    ) -> dict[str, Callable[[], object]]:
        change = self.conductor.change
        actions: dict[str, Callable[[], object]] = {
            "Stop for a risk…": partial(self._stop_for_risk, view),
            "Skip this stage": partial(change, lambda now: stages.advance(now, Ending.SKIPPED)),
            "Go back a stage": partial(change, stages.go_back),
            "Start closing for today": partial(change, lambda now: setattr(now, "closing", True)),
        }
        if any(stage.schools for stage in working.stages):
            actions |= {f"Use {s}": partial(self.conductor.choose_school, s) for s in SCHOOLS}
        if not working.lines:
            actions["Open the session plan"] = self._open_plan
        if not view.rehearsal:
            actions["Rehearse from here"] = partial(self._begin, working.protocol, True)
        return actions

    def _stop_for_risk(self, view: CourseView) -> None:
        """Opens a form with which the clinician stops the protocol for a risk no detector saw."""
        form = Form(self, "Stop for a risk")
        kind = form.add("Kind", Choice(RISK_KINDS))

        def stop() -> None:
            self.conductor.change(lambda now: now.escalate([kind.value()]))
            if not view.rehearsal:
                self.backend.change(open_item, self.client_id, kind.value(), _RAISED)
            form.accept()

        form.offer("Stop", stop)

    def _open_plan(self) -> None:
        job = self.backend.change(drafts.current, self.client_id, Kind.SESSION_PLAN)
        job.then(self, self.plan_wanted.emit)

    def _begin(self, protocol: str, rehearsal: bool) -> None:
        view = self.conductor.view
        begin_course(
            self,
            self.backend,
            self.client_id,
            protocol,
            rehearsal=rehearsal,
            has_contacts=bool(view and view.crisis_contacts.strip()),
            begun=partial(self.conductor.load, afresh=True),
        )

    def _add(self, role: Role) -> None:
        text = " ".join(clean(self.input.value()).split())
        if len(text) > _LONGEST_TURN:
            self.backend.said.emit(f"One turn can be at most {_LONGEST_TURN:,} characters long.")
        elif text:
            self.input.clear()
            self._listening.learn(role)
            self.conductor.add(Line(role=role, text=text))
        self.input.setFocus()

    def _end_appointment(self) -> None:
        working, view = self.conductor.working, self.conductor.view
        if working is None or view is None:
            return
        self._listening.stop()
        if not self._listening.is_at_rest:
            self.backend.said.emit(
                "The last words are still coming in. Choose End again in a moment."
            )
        elif view.rehearsal or not (working.lines or self.input.value().strip()):
            self.input.clear()
            closing = with_nothing_said(working)
            self.backend.ask(courses.end_appointment, self.client_id, working.id, closing).then(
                self, self._ended
            )
        elif self.input.value().strip():
            self.backend.said.emit("Some words are still in the box. Add them or clear them first.")
        else:
            ClosingForm(self, self.backend, self.client_id, working, view).ended.connect(
                self._ended
            )

    def _ended(self, session_id: str | None) -> None:
        self.conductor.working = None
        self.conductor.load(afresh=True)
        if session_id:
            self.source_wanted.emit(session_id, None)


def _standing(working: Working) -> str:
    if working.finished or working.closing:
        return "Closing: sum up, agree homework, then end the appointment."
    return f"{working.current.goal} Turn {working.turns_in_stage} of about {working.current.cap}."
