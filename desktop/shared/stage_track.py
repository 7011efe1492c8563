"""The stages in a row, with how each one ended."""

from PySide6.QtWidgets import QWidget

from core.domain.guided_course import Ending
from core.guided.working_memory import Working
from desktop.shared.widgets.basics import STRETCH, Label, row

_ENDINGS = {
    Ending.MET: " ✓",
    Ending.FOLLOWED: " (moved on)",
    Ending.FORCED: " (forced)",
    Ending.SKIPPED: " (skipped)",
}


class StageTrack(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._row = row(spacing=3)
        self.setLayout(row(self._row, STRETCH))
        self.setMinimumWidth(200)

    def show_stages(self, working: Working) -> None:
        for chip in self.findChildren(Label):
            chip.hide()
            chip.deleteLater()
        for number, stage in enumerate(working.stages):
            school = f": {working.school}" if stage.schools and working.school else ""
            ending = _ENDINGS[working.endings[number]] if number in working.endings else ""
            kind = "current" if number == working.stage else "stage"
            chip = Label(stage.title + school + ending, kind, wrap=False)
            self._row.addWidget(chip)
            chip.show()
