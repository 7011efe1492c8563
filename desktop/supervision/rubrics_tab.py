"""The rubrics, and the form that changes one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.domain.rubric import MEASURES, SIGNS, TOP_SCORE, Rubric
from core.rating import rubrics
from core.rating.rubrics import SHIPPED
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, Scroller, card, column, row
from desktop.shared.widgets.form import confirm
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.parts_editor import Part, PartsEditor, Record, Slot
from desktop.shared.widgets.screen import Screen

_ITEM = {
    "name": Slot("Name"),
    "low": Slot("What 0 looks like"),
    "high": Slot(f"What {TOP_SCORE} looks like"),
    "measure": Slot("How the app rates it", MEASURES),
    "full": Slot(
        "The count, or the share from 0 to 1, that earns the top score (for an absence, 0)"
    ),
    "part": Slot(
        "Where it belongs", {"any": "Anywhere", "opening": "First half", "closing": "Second half"}
    ),
    "signs": Slot("Signs", SIGNS, several=True),
}


class RubricsTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._page = Scroller()
        self.lay_out(column(self._page))

    def refresh(self) -> None:
        self.backend.ask(rubrics.rubrics).then(self, self._show)

    def _show(self, rubrics: dict[str, Rubric]) -> None:
        self._page.show_parts(*(self._card(key, rubric) for key, rubric in rubrics.items()))

    def _card(self, key: str, rubric: Rubric) -> QWidget:
        edit = Button("Edit", lambda: RubricEditor(self, self.backend, key, rubric), "link")
        edit.setAccessibleName(f"Edit {rubric.title}")
        restore = partial(self.backend.change, rubrics.restore_rubric, key)
        ask = partial(
            confirm, self, "Restore this rubric", "Your changes are lost.", "Restore", restore
        )
        heading = row(
            (Label(rubric.title, "heading"), 1),
            None if rubric == SHIPPED[key] else Button("Restore…", ask, "link"),
            edit,
        )
        return card(
            "",
            heading,
            Label(rubric.about, "muted"),
            Label(" · ".join(i.name for i in rubric.items)),
        )


class RubricEditor(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, key: str, rubric: Rubric) -> None:
        about = "Ratings that were already made keep the rubric as it was."
        super().__init__(
            parent, backend, "Edit the rubric", about, client_id=None, subject=key, width=1000
        )
        self.editor = self.add("", PartsEditor(rubric.model_dump(mode="json"), _parts))
        self.offer(
            "Save",
            lambda: backend.change(rubrics.save_rubric, key, self.editor.record),
            Button("Add an item", self._add),
            Button("Remove this item", self._remove),
        )

    def _add(self) -> None:
        item = {"name": "New item", "measure": "by_hand", "full": 1, "part": "any"}
        self.editor.record["items"].append(item)
        self.editor.reload(item)
        self.editor.edited.emit()

    def _remove(self) -> None:
        record, gone = self.editor.record, self.editor.chosen
        record["items"] = [item for item in record["items"] if item is not gone]
        self.editor.reload()
        self.editor.edited.emit()


def _parts(rubric: Record) -> list[Part]:
    about = Part("The rubric", rubric, {"title": Slot("Title"), "about": Slot("About it")})
    return [about, *(Part(item.get("name") or "", item, _ITEM) for item in rubric["items"])]
