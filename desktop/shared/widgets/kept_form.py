"""A form whose typing goes to the vault as it happens, and comes back after a lock or a crash."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop.shared.backend import Backend
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.keeper import Keeper


class KeptForm(Form):
    """A form whose unsaved typing is kept in the vault, and comes back when it next opens.

    Escape keeps what was typed for next time; only the Discard button throws it away.
    """

    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        title: str,
        about: str = "",
        *,
        client_id: str | None,
        subject: str | None = None,
        width: int = 520,
    ) -> None:
        """Keeps the typing by title, client and `subject`: the id of whatever is being edited."""
        super().__init__(parent, title, about, width=width)
        self.backend, self._client_id = backend, client_id
        self._keeper = keeper = Keeper(self, backend, f"{title}/{client_id}/{subject}", client_id)
        keeper.edited.connect(lambda: self.cancel.setText("Discard"))
        keeper.restored.connect(self.restored)
        self.cancel.clicked.connect(keeper.discard)
        self.accepted.connect(keeper.discard)
        self.rejected.connect(keeper.flush)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._keeper.watch(self.fields)

    def restored(self) -> None:
        self.problem.say("This is what you had typed and not saved.")
