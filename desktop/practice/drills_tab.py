"""The Drills tab: short exercises on one skill, and those that a supervisor has assigned."""

from PySide6.QtCore import Signal

from core.domain.attempt import Summary
from core.practice.attempts import drills, history
from core.practice.attempts.drills import DRILLS
from core.supervision import reviews
from desktop.practice.readiness import can_practise
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, card, column, row
from desktop.shared.widgets.fields import Choice, labelled
from desktop.shared.widgets.lists import Item, ItemList
from desktop.shared.widgets.screen import Screen


class DrillsTab(Screen):
    begun = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._passed: dict[str, int] = {}
        self.list, self._level = ItemList("Drills"), Choice({})
        self._title, self._about, self._goals = Label(kind="heading"), Label(kind="large"), Label()
        start = row(Button("Start the drill", self._start, "primary"), STRETCH)
        right = column(
            card("", self._title, self._about),
            card("", labelled("Level", self._level), self._goals, start),
            STRETCH,
            spacing=10,
        )
        self.lay_out(row(boxed(column(self.list), width=380), (right, 1), spacing=12))
        self.list.chosen.connect(self._show_chosen)
        self._level.on_edit(self._show_goals)

    def refresh(self) -> None:
        def count(listed: dict[str, Summary]) -> None:
            self._passed = drills.passed(listed.values())

        self.backend.ask(history.summaries).then(self, count)
        self.backend.ask(reviews.assigned_drills).then(self, self._show)

    def _show(self, assigned: dict[str, str]) -> None:
        items = []
        for skill, drill in DRILLS.items():
            standing = f"{self._passed.get(skill, 0)} of {len(drill.levels)} levels done"
            if who := assigned.get(skill):
                items.append(Item(skill, drill.title, f"{standing} · {who}", "assigned", "caution"))
            else:
                items.append(Item(skill, drill.title, standing))
        self.list.fill(items)
        self._show_chosen()

    def _show_chosen(self) -> None:
        if skill := self.list.key:
            drill = DRILLS[skill]
            self._title.setText(drill.title)
            self._about.setText(drill.about)
            levels = enumerate(drill.levels, start=1)
            due = min(self._passed.get(skill, 0) + 1, len(drill.levels))
            self._level.offer({str(n): f"{n}: {each.turns} turns" for n, each in levels}, str(due))
            self._show_goals()

    def _show_goals(self) -> None:
        if self.list.key and self._level.value():
            goals = DRILLS[self.list.key].goals_at(int(self._level.value()))
            self._goals.setText("\n".join(f"•  {goal.title}" for goal in goals))

    def _start(self) -> None:
        if self.list.key and can_practise(self.backend):
            job = self.backend.change(history.begin_drill, self.list.key, int(self._level.value()))
            job.then(self, self.begun.emit)
