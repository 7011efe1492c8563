"""The case library, and the ways to begin."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import Signal

from core.domain.case import Case, Style
from core.domain.roleplay import Difficulty, Roleplay
from core.guided.protocols import PROTOCOLS
from core.practice.attempts import history
from core.practice.cases import library
from core.practice.cases.case_files import read_case
from core.practice.cases.library import Listed
from core.practice.client.phrases import STYLES
from desktop.practice.case_drafting import CaseDrafting
from desktop.practice.case_editor import CaseEditor
from desktop.practice.case_export import case_export
from desktop.practice.demonstration import PlayTheClient, WatchTheEngine
from desktop.practice.readiness import can_practise
from desktop.shared.backend import Backend
from desktop.shared.export_preview import save_as
from desktop.shared.widgets.basics import (
    STRETCH,
    Button,
    Label,
    MenuButton,
    boxed,
    card,
    column,
    row,
)
from desktop.shared.widgets.fields import Choice, labelled
from desktop.shared.widgets.form import confirm
from desktop.shared.widgets.lists import Item, ItemList
from desktop.shared.widgets.pickers import pick_file
from desktop.shared.widgets.screen import Screen

_DIFFICULTIES = {
    "standard": "Standard",
    "easy": "Easy: quick to trust",
    "hard": "Hard: slow to trust",
}
_FEEDBACK = {"live": "After each turn", "kept": "Kept for the debrief"}


class CasesTab(Screen):
    begun = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._cases: dict[str, Listed] = {}
        self._wanted: str | None = None
        self.list, self.drafting = ItemList("Cases"), CaseDrafting(backend)
        self._name, self._referral = Label(kind="heading"), Label(kind="large")
        self._style = Choice({"": "The case's own"} | {k: k.capitalize() for k in STYLES})
        self._difficulty, self._feedback = Choice(_DIFFICULTIES), Choice(_FEEDBACK)
        self._actions = MenuButton("Case", {})
        titles = {key: protocol.title for key, protocol in PROTOCOLS.items()}
        ways = (("Watch the app conduct it", WatchTheEngine), ("Play the client", PlayTheClient))
        others = (
            MenuButton(text, {title: self._demonstrator(way, key) for key, title in titles.items()})
            for text, way in ways
        )
        start = card(
            "Hold a session",
            labelled("Client's style", self._style),
            labelled("Difficulty", self._difficulty),
            labelled("Feedback", self._feedback),
            row(Button("Start the session", self._start, "primary"), *others, STRETCH),
        )
        referral = card("", row((self._name, 1), self._actions), self._referral)
        adders = row(
            Button(
                "Open a case file…",
                lambda: pick_file(self, "Open a case", "Cases (*.toml)", self._open),
            ),
            Button("Draft a new case…", self.drafting.describe),
            STRETCH,
        )
        right = column(referral, start, self.drafting, STRETCH, spacing=10)
        self.lay_out(row(boxed(column((self.list, 1), adders), width=380), (right, 1), spacing=12))
        self.list.chosen.connect(self._show_chosen)
        self.drafting.drafted.connect(self._choose)

    def refresh(self) -> None:
        self.backend.ask(library.case_library).then(self, self._show)
        self.drafting.refresh()

    def _show(self, cases: dict[str, Listed]) -> None:
        self._cases = cases
        self.list.fill([_item(key, listed) for key, listed in cases.items()], self._wanted)
        self._wanted = None
        self._show_chosen()

    def _show_chosen(self) -> None:
        key = self.list.key or ""
        listed, backend = self._cases[key], self.backend
        self._name.setText(
            f"{listed.case.name}, {listed.case.age}, {listed.case.pronouns} (fictional)"
        )
        self._referral.setText(listed.case.referral)
        actions: dict[str, Callable[[], object]] = {
            "Edit, which shows all that is hidden…": lambda: CaseEditor(
                self, backend, key, listed.case
            ),
            "Save as a file…": lambda: save_as(self, backend, case_export(listed.case)),
        }
        if listed.edited:
            verb = "Restore" if listed.shipped else "Delete"
            about = "Your version of this case is lost. Attempts at it stay."
            actions[f"{verb}…"] = lambda: confirm(
                self,
                f"{verb} this case",
                about,
                verb,
                lambda: backend.change(library.remove_case, key),
            )
        self._actions.offer(actions)

    def _settings(self) -> tuple[Style | None, Difficulty]:
        return cast(Style, self._style.value()) or None, cast(Difficulty, self._difficulty.value())

    def _start(self) -> None:
        if self.list.key and can_practise(self.backend):
            live = self._feedback.value() == "live"
            job = self.backend.change(
                history.begin, self.list.key, *self._settings(), live_feedback=live
            )
            job.then(self, self.begun.emit)

    def _demonstrator(
        self, way: type[WatchTheEngine | PlayTheClient], protocol: str
    ) -> Callable[[], None]:
        def show() -> None:
            if self.list.key and can_practise(self.backend):
                roleplay = Roleplay.first(self._cases[self.list.key].case, 0, *self._settings())
                way(self, self.backend, roleplay, protocol)

        return show

    def _choose(self, case_id: str) -> None:
        self._wanted = case_id
        self.refresh()

    def _open(self, file: Path) -> None:
        def add(case: Case) -> None:
            self.backend.ask(library.add_shared_case, case).then(self, self._choose)

        self.backend.chores.run(lambda: read_case(file)).then(self, add)


def _item(key: str, listed: Listed) -> Item:
    case = listed.case
    if not listed.reviewed:
        return Item(key, case.title, f"{case.first_name}, {case.age}", "draft", "caution")
    edited = " · edited" if listed.edited and listed.shipped else ""
    return Item(
        key, case.title, f"{case.first_name}, {case.age} · {case.style}{edited}", case.school
    )
