"""Who signs, what heads each PDF, and how the window looks."""

from desktop.backend import Backend
from desktop.settings.tab import SettingsTab
from desktop.widgets.basics import STRETCH, card, column
from desktop.widgets.fields import Choice, Line, Lines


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
                card("Look", self.setting("Theme", "theme", Choice(themes))),
                STRETCH,
                spacing=10,
            )
        )
