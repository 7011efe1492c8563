"""Crisis contacts, the weights of priority, and the list of techniques."""

from core.chart.techniques import TechniqueView, save_technique, technique_list
from core.domain.settings import Settings
from core.vault import settings
from desktop.settings.tab import SettingsTab
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, card, column, row
from desktop.shared.widgets.fields import Choice, Line, Lines, Tick, labelled
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Item, ItemList

_WEIGHTS = {"0": "Not at all", "1": "Once", "2": "Twice", "3": "Three times", "4": "Four times"}


class ClinicalTab(SettingsTab):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._techniques: dict[str, TechniqueView] = {}
        self._weights = {part: Choice(_WEIGHTS) for part in ("Recency", "Frequency", "Severity")}
        self.list = ItemList("Techniques")
        contacts = card(
            "Crisis contacts",
            Label(
                "Shown in relapse plans and when a guided session meets a risk. The "
                "app never supplies any.",
                "muted",
            ),
            self.setting("One on each line", "crisis_contacts", Lines(rows=5)),
        )
        weights = card(
            "Priority",
            *(labelled(f"{part} counts", choice) for part, choice in self._weights.items()),
        )
        tools = row(
            Button("Add", lambda: self._edit(None)), Button("Edit", self._edit_chosen), STRETCH
        )
        techniques = column(Label("Techniques", "heading"), (self.list, 1), tools)
        self.lay_out(
            row((column(contacts, weights, STRETCH, spacing=10), 2), (techniques, 1), spacing=14)
        )
        self.list.itemActivated.connect(lambda _: self._edit_chosen())
        for choice in self._weights.values():
            choice.activated.connect(lambda _: self._save_weights())

    def refresh(self) -> None:
        super().refresh()
        self.backend.ask(technique_list).then(self, self._show_techniques)

    def show_settings(self, chosen: Settings) -> None:
        super().show_settings(chosen)
        for choice, weight in zip(self._weights.values(), chosen.priority_weights, strict=True):
            choice.set_value(str(weight))

    def _save_weights(self) -> None:
        self.backend.change(
            settings.change, priority_weights=[c.value() for c in self._weights.values()]
        )

    def _show_techniques(self, listed: dict[str, TechniqueView]) -> None:
        self._techniques = listed
        self.list.fill(
            [
                Item(key, each.name, badge="retired" if each.retired else "")
                for key, each in listed.items()
            ]
        )

    def _edit_chosen(self) -> None:
        self._edit(self._techniques.get(self.list.key or ""))

    def _edit(self, old: TechniqueView | None) -> None:
        form = Form(self, "Technique")
        name = form.add("Name", Line(old.name if old else ""))
        across = form.add(
            "",
            Tick("Judge it across sessions, as with exposure", bool(old and old.across_sessions)),
        )
        retired = form.add("", Tick("Retired: no longer offered", bool(old and old.retired)))
        form.offer(
            "Save",
            lambda: self.backend.change(
                save_technique,
                old.key if old else None,
                name.value(),
                across_sessions=across.isChecked(),
                retired=retired.isChecked(),
            ),
        )
