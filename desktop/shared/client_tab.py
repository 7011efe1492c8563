"""The base class of the tabs on a client's page."""

from PySide6.QtCore import Signal

from desktop.shared.backend import Backend
from desktop.shared.widgets.screen import Screen


class ClientTab(Screen):
    # A session's id, and a span in it or None.
    source_wanted = Signal(str, object)

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend)
        self.client_id = client_id
