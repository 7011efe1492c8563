"""The settings for who signs, what heads each PDF, and how the window looks."""

from desktop import menu_entry
from desktop.settings.tab import SettingsTab
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, card, column
from desktop.shared.widgets.fields import Choice, Line, Lines


class LetterheadTab(SettingsTab):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        letterhead = card(
            "Letterhead",
            self.setting("Your name", "clinician_name", Line()),
            self.setting("Your role", "clinician_role", Line()),
            self.setting("Practice", "practice_name", Line()),
            self.setting("Address and phone", "practice_details", Lines()),
            self.setting("Paper", "paper", Choice({"A4": "A4", "Letter": "Letter"})),
        )
        themes = {"system": "As the computer", "light": "Light", "dark": "Dark"}
        self.lay_out(
            column(
                letterhead,
                card("Look", self.setting("Theme", "theme", Choice(themes)), self._menu_button()),
                STRETCH,
                spacing=10,
            )
        )

    def _menu_button(self) -> Button | None:
        def add() -> None:
            job = self.backend.chores.run(menu_entry.add_to_menu)
            job.then(self, lambda _: self.backend.said.emit("Thoughtline is in the menu."))

        return Button("Add to the applications menu", add) if menu_entry.can_be_added() else None
