"""Two ways to see the engine at work on a case. Neither is saved."""

from PySide6.QtWidgets import QWidget

from core.domain.attempt import FORMULATION
from core.domain.errors import Refusal
from core.domain.roleplay import Roleplay
from core.guided.conducting import Conducted
from core.guided.protocols import MOVES
from core.guided.working_memory import Working
from core.practice.client import replying
from core.practice.simulation import simulation_of
from core.tasks.cached_toolkit import CachedToolkit
from desktop.shared.backend import Backend
from desktop.shared.stage_track import StageTrack
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.basics import Label, Scroller, card, column, row
from desktop.shared.widgets.fields import Line, Tick
from desktop.shared.widgets.form import Form


class _Demonstration(Form):
    def __init__(self, parent: QWidget, backend: Backend, title: str, about: str) -> None:
        super().__init__(parent, title, about, width=1100)
        self.backend, self.toolkit = backend, CachedToolkit(backend.toolkit)
        self.track, self.text, self.side = StageTrack(), SessionText(), Scroller()
        self.text.setMinimumHeight(420)
        self.side.setFixedWidth(330)
        self.cancel.setText("Close")

    def show_session(self, working: Working) -> None:
        self.track.show_stages(working)
        self.text.show_turns(working.turns())
        self.text.show_the_end()


class WatchTheEngine(_Demonstration):
    def __init__(
        self, parent: QWidget, backend: Backend, roleplay: Roleplay, protocol: str
    ) -> None:
        about = "Both voices are the app's. See what each move is for, and what it does to trust."
        super().__init__(parent, backend, f"Watch a session with {roleplay.case.first_name}", about)
        self._simulation = simulation_of(roleplay, protocol, self.toolkit, backend.toolkit.writer())
        self._keep_going = Tick("Keep going")
        self._keep_going.on_edit(
            lambda: self.button.click() if self._keep_going.isChecked() else None
        )
        body = column(self.track, row((self.text, 1), self.side))
        self.offer("Next turn", self._step, self._keep_going, body=(body, 1))
        self._step()

    def _step(self) -> None:
        self.wait_for(self.backend.wording.run(self._simulation.step), self._show)

    def _show(self, _: None) -> None:
        simulation = self._simulation
        exchange, move = (
            simulation.roleplay.exchanges[-1],
            MOVES.get(simulation.spoken[-2].move or ""),
        )
        assert exchange.feedback is not None
        self.show_session(simulation.therapist.working)
        self.side.show_parts(
            card(
                move.title if move else "Safety first",
                Label(move.why if move else "A risk has come up."),
            ),
            card(exchange.feedback.skill, Label(exchange.feedback.effect)),
            card("Trust", Label(f"{exchange.state.trust:.0%}", "large")),
        )
        self.button.setEnabled(not simulation.therapist.is_over)
        if self._keep_going.isChecked():
            self.button.click()


class PlayTheClient(_Demonstration):
    def __init__(
        self, parent: QWidget, backend: Backend, roleplay: Roleplay, protocol: str
    ) -> None:
        case = roleplay.case
        about = "The app is the therapist. This is role-play, and never for a real client to use."
        super().__init__(parent, backend, f"Play {case.first_name}", about)
        self._therapist = Conducted(Working(protocol=protocol))
        self._input = Line(hint="What you say as the client")
        chain = (
            Label(f"{title}: {getattr(case.beliefs, key)}") for key, title in FORMULATION.items()
        )
        self.side.show_parts(
            card("Your part", Label(case.referral), Label(case.personal.personality)),
            card("What lies beneath", *chain),
            card("Lately", *(Label(e.what) for e in case.events if e.stage == "recent")),
        )
        body = column(self.track, row((column((self.text, 1), self._input), 1), self.side))
        self.offer("Say it", self._say, body=(body, 1))
        self._reply_to(None)

    def _say(self) -> None:
        if self._therapist.is_over:
            raise Refusal("The session is over.")
        self._reply_to(replying.checked_turn(self._input.value()))

    def _reply_to(self, text: str | None) -> None:
        def reply() -> None:
            if text:
                self._therapist.hear(text, self.toolkit)
            self._therapist.speak(self.toolkit, by_model=True)

        self._input.clear()
        self.wait_for(self.backend.wording.run(reply), self._show)

    def _show(self, _: None) -> None:
        self.show_session(self._therapist.working)
        self._input.setFocus()
