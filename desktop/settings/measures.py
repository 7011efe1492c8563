"""The questionnaires: their cut-offs and reliable change, and the clinician's own scales."""

from PySide6.QtWidgets import QWidget

from core.chart.measures.catalogue import OwnScale, instruments_of, save_scale, set_figures
from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS, Instrument
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, column, row
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen

_HEADINGS = ("Scale", "About", "Totals", "Better is", "Cut-off", "Reliable change")
_ABOUT = (
    "Cut-offs vary by service, so check them against yours. Reliable change is claimed only where "
    "there is a figure."
)
_FOR_ALL = "These figures apply to every client, and to scores already recorded."
_DIRECTIONS = {"": "A lower total", "higher": "A higher total"}


class MeasuresTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._listed: list[Instrument] = []
        self.table = Table("Scales", _HEADINGS, stretched=1)
        self.table.verticalHeader().setDefaultSectionSize(34)
        self.table.cellActivated.connect(lambda *_: self._edit())
        add = Button("Add a scale", lambda: ScaleForm(self, backend, None))
        top = row((Label(_ABOUT, "muted"), 1), Button("Edit", self._edit), add)
        self.lay_out(column(top, (self.table, 1), spacing=10))

    def refresh(self) -> None:
        self.backend.ask(instruments_of).then(self, self._show)

    def _show(self, instruments: dict[str, Instrument]) -> None:
        self._listed = list(instruments.values())
        self.table.fill([_cells(each) for each in self._listed])

    def _edit(self) -> None:
        if self._listed:
            chosen = self._listed[self.table.currentRow()]
            (FiguresForm if chosen.key in INSTRUMENTS else ScaleForm)(self, self.backend, chosen)


class FiguresForm(Form):
    """The two figures of a built-in questionnaire."""

    def __init__(self, parent: QWidget, backend: Backend, old: Instrument) -> None:
        super().__init__(parent, old.name, _FOR_ALL)
        figures = _Figures(self, old)
        self.offer(
            "Save",
            lambda: backend.change(set_figures, old.key, *figures.read()),
            Button("Use the usual figures", lambda: figures.fill(INSTRUMENTS[old.key]), "link"),
        )


class ScaleForm(Form):
    """A scale of the clinician's own."""

    def __init__(self, parent: QWidget, backend: Backend, old: Instrument | None) -> None:
        about = "It is kept as a total. Name it as you write it in recaps and spreadsheets."
        super().__init__(parent, old.name if old else "Add a scale", _FOR_ALL if old else about)
        self._backend, self._key = backend, old.key if old else None
        self._name = self.add("Name", Line(old.name if old else "", "Such as RSES"))
        self._about = self.add(
            "About", Line(old.about if old else "", "In a client's words, such as self-esteem")
        )
        self._highest = self.add("Highest total", Line(str(old.highest) if old else ""))
        self._better = self.add(
            "Better is", Choice(_DIRECTIONS, "higher" if old and old.higher_is_better else "")
        )
        self._figures = _Figures(self, old)
        self._retired = Tick("Retired: no longer offered, and its scores are kept")
        if old:
            self.add("", self._retired).setChecked(old.retired)
        self.offer("Save", self._save)

    def _save(self) -> Job[str]:
        if (highest := self._highest.number("The highest total")) is None:
            raise Refusal("Give the highest total that the scale can have.")
        scale = OwnScale(
            self._name.value(),
            highest,
            self._about.value(),
            bool(self._better.value()),
            *self._figures.read(),
            retired=self._retired.isChecked(),
        )
        return self._backend.change(save_scale, self._key, scale)


class _Figures:
    """A form's fields for the cut-off and reliable change."""

    def __init__(self, form: Form, old: Instrument | None) -> None:
        self._cut_off = form.add("Cut-off", Line(hint="The first total in the clinical range"))
        self._change = form.add("Reliable change", Line(hint="In points; leave blank for none"))
        if old:
            self.fill(old)

    def fill(self, instrument: Instrument) -> None:
        self._cut_off.set_value("" if instrument.cut_off is None else str(instrument.cut_off))
        self._change.set_value(str(instrument.reliable_change or ""))

    def read(self) -> tuple[int | None, int | None]:
        return self._cut_off.number("The cut-off"), self._change.number("Reliable change")


def _cells(each: Instrument) -> list[tuple[str, str]]:
    texts = (
        f"{each.name} (retired)" if each.retired else each.name,
        each.about,
        f"0 to {each.highest}",
        "higher" if each.higher_is_better else "lower",
        each.clinical_range,
        f"{each.reliable_change} or more" if each.reliable_change else "",
    )
    return [(text or "not set", "muted" if each.retired or not text else "ink") for text in texts]
