"""The list of a client's sessions, which a search turns into a list of hits."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.brief.search import Hit, search
from core.chart.sessions.record import SessionSummary
from core.domain.dates import long_date
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import column
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.lists import Item, ItemList
from models.values import Vectors


class SessionList(QWidget):
    # A session's id, and a span in it or None.
    chosen = Signal(str, object)

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__()
        self._backend, self._client_id = backend, client_id
        self._hits: list[Hit] = []
        self._titles: dict[str, str] = {}
        self.search = Line(hint="Search, such as “sleep”")
        self.search.setClearButtonEnabled(True)
        self.sessions, self.hits = (
            ItemList("Sessions"),
            ItemList("Search results", "Nothing found."),
        )
        self.hits.hide()
        self.setFixedWidth(180)
        self.setLayout(column(self.search, self.sessions, self.hits))
        self.sessions.chosen.connect(lambda: self.chosen.emit(self.sessions.key, None))
        self.hits.chosen.connect(self._open_hit)
        self.search.returnPressed.connect(self._search)
        self.search.on_edit(lambda: None if self.search.value() else self._show_hits(None))

    def show_sessions(self, sessions: list[SessionSummary], choose: str | None) -> str | None:
        self._titles = {session.id: session.title for session in sessions}
        self.sessions.fill([_item(session) for session in reversed(sessions)], choose)
        return self.sessions.key

    def _search(self) -> None:
        """Searches the sessions. Matches by spelling show at once; those by meaning join them."""
        backend, words = self._backend, self.search.value().strip()[:200]

        def look(vector: Vectors | None) -> None:
            backend.ask(search, self._client_id, words, vector).then(self, show)

        def show(hits: list[Hit]) -> None:
            if words in self.search.value():
                self._show_hits(hits)

        if words:
            look(None)
        if words and backend.toolkit.store.can_read():
            backend.reading.run(lambda: backend.toolkit.embedder().embed([words])[0]).then(
                self, look
            )

    def _show_hits(self, hits: list[Hit] | None) -> None:
        self._hits = hits or []
        self.hits.fill(
            [
                Item(
                    str(n),
                    long_date(hit.day),
                    f"{self._titles.get(hit.session_id)}: {hit.span.quote}",
                )
                for n, hit in enumerate(self._hits)
            ],
            "0",
        )
        self.hits.setVisible(hits is not None)
        self.sessions.setVisible(hits is None)
        self._open_hit()

    def _open_hit(self) -> None:
        if self.hits.key is not None:
            hit = self._hits[int(self.hits.key)]
            self.chosen.emit(hit.session_id, hit.span)


def _item(session: SessionSummary) -> Item:
    settled = session.missed or (session.reviewed and not session.to_review)
    return Item(
        session.id, session.title, long_date(session.day), "" if settled else "review", "caution"
    )
