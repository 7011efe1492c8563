"""The model catalog, and the check that decides what a wording model is used for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from core.domain.errors import plain_message
from core.workflows.model_check.check_sets import TASKS
from core.workflows.model_check.current_model import check_current_model
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, card, column, grid, row
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.pickers import pick_file, pick_folder
from desktop.shared.widgets.progress_row import ProgressRow
from desktop.shared.widgets.screen import Screen
from models import catalog
from models.progress import Progress
from models.store import CheckResult

_PRIVACY = "A download is the only time that the app uses the network. No records are sent."


class ModelsTab(Screen):
    installed = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._store = backend.toolkit.store
        self.progress, self.problem, self._page = ProgressRow(), Label(kind="alert"), Scroller()
        self._device = Label(kind="muted")
        self._ask_device = Button("Show what the wording model runs on", self._find_device, "link")
        self.problem.hide()
        self.lay_out(
            column(self.progress, self.problem, (self._page, 1), self._device, self._ask_device)
        )
        self.progress.cancelled.connect(backend.toolkit.stop_writer)
        self.progress.ended.connect(self.refresh)

    def refresh(self) -> None:
        def result() -> CheckResult | None:
            gguf = self._store.current_writer()
            return self._store.check_result(gguf) if gguf else None

        self.backend.chores.run(result).then(self, self._show)
        self._device.hide()
        self._ask_device.setVisible(
            bool(self._store.current_writer()) and not self.progress.running
        )

    def get_recommended(self) -> None:
        self._install(partial(self._store.get, catalog.recommended()))

    def _find_device(self) -> None:
        """Shows what the wording model runs on: only when asked, as it means loading the model."""

        def device() -> str:
            writer = self.backend.toolkit.writer()
            return f"The wording model runs on {writer.device()}." if writer else ""

        self._ask_device.hide()
        self._device.say("Loading the model…")
        self.backend.wording.run(device).then(self, self._device.say).otherwise(
            self, lambda error: self._device.say(plain_message(error))
        )

    def _show(self, result: CheckResult | None) -> None:
        known = {entry.id for entry in catalog.CATALOG}
        added = (
            self._row(name, name, "Added from a file.")
            for name in self._store.writers()
            if name not in known
        )
        offline = row(
            Label(_PRIVACY, "muted", wrap=False),
            STRETCH,
            Button(
                "Use a file…",
                lambda: pick_file(self, "Add a model", "Models (*.gguf)", self._add),
                "link",
            ),
            Button("Use a folder…", lambda: pick_folder(self, "Add models", self._add), "link"),
            Button(
                "Save a model pack…",
                lambda: pick_folder(self, "Save the models to", self._pack),
                "link",
            ),
        )
        self._page.show_parts(
            card("Models", *map(self._catalog_row, catalog.CATALOG), *added, offline),
            self._check_card(result),
        )
        if content := self._page.widget():
            content.setEnabled(not self.progress.running)

    def _catalog_row(self, entry: catalog.Entry) -> QLayout:
        best = entry is catalog.recommended()
        size, memory = catalog.download_size([entry]), entry.memory_bytes / catalog.GB
        facts = (
            f"{entry.purpose} {size} to download · needs {memory:g} GB of memory · {entry.licence}"
        )
        title = f"{entry.title}  (recommended for this computer)" if best else entry.title
        return self._row(entry.id, title, facts)

    def _row(self, model_id: str, title: str, facts: str) -> QLayout:
        current = self._store.current_writer()
        action: QWidget = Label("In use", "heading", wrap=False)
        if not self._store.has(model_id):
            action = Button(
                "Download", lambda: self._install(partial(self._store.get, catalog.find(model_id)))
            )
        elif model_id in self._store.writers() and (current is None or current.stem != model_id):
            action = Button("Use", lambda: self._run(lambda _: self._store.use(model_id)))
        action.setAccessibleDescription(title)
        return row((column(Label(title, "strong"), Label(facts, "muted"), spacing=0), 1), action)

    def _check_card(self, result: CheckResult | None) -> QWidget:
        about = "A wording model is used only for the tasks at which it beats the built-in way."
        gguf = self._store.current_writer()
        if result and gguf and not self._store.own_check(gguf):
            about += " These scores came with the app."
        elif result:
            reads, writes = round(result.speed.reading), round(result.speed.writing)
            about += f" This one reads {reads} and writes {writes} tokens a second."
        scores = {score.task: score for score in result.tasks} if result else {}
        lines = []
        for name, task in TASKS.items():
            score = scores.get(name)
            marks = (
                (f"{score.score:.0%}", f"{score.built_in:.0%}") if score else ("Not checked", "")
            )
            lines.append(
                (task.title, *marks, "The model" if score and score.earned else "Built-in")
            )
        table = grid(("", "With the model", "Built-in", "Used"), lines, (3, 2, 2, 2))
        button = Button("Check the model", self._check)
        button.setEnabled(gguf is not None)
        return card("Model check", Label(about, "muted"), table, action=button)

    def _run(self, work: Callable[[Progress], object], then: Callable[[], object] = tuple) -> None:
        self.problem.hide()
        job = self.progress.run(
            self.backend.installing, work, lambda error: self.problem.say(plain_message(error))
        )
        job.then(self, lambda _: then())
        self.refresh()

    def _install(self, work: Callable[[Progress], object]) -> None:
        self._run(work, self._after_installing)

    def _add(self, source: Path) -> None:
        def add(progress: Progress) -> None:
            # Windows cannot replace a file that is in use.
            self.backend.toolkit.unload_writer()
            self._store.add(source, progress)

        self._install(add)

    def _pack(self, folder: Path) -> None:
        self._run(
            partial(self._store.save_pack, folder),
            lambda: self.backend.said.emit(f"Saved the models to {folder}"),
        )

    def _after_installing(self) -> None:
        self.installed.emit()
        self.backend.chores.run(self._store.needs_check).then(self, self._offer_check)

    def _offer_check(self, is_needed: bool) -> None:
        if is_needed and self._store.can_read():
            form = Form(
                self,
                "Check the model now?",
                "It takes a few minutes. Until then, the built-in way is used.",
            )
            form.accepted.connect(self._check)
            form.cancel.setText("Later")
            form.offer("Check", lambda: form.accept())

    def _check(self) -> None:
        self._run(partial(check_current_model, self.backend.toolkit))
