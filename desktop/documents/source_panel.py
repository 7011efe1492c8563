"""The panel that shows where the chosen entry came from."""

from collections.abc import Callable, Iterator
from functools import partial

from core.documents.library import DocumentView
from core.domain.document import ORIGIN_NAMES, Entry
from core.domain.turns import Quote, Span
from desktop.shared.widgets.basics import Button, Label, MenuButton, Part, Scroller, card


class SourcePanel(Scroller):
    def __init__(
        self, show_source: Callable[[str, Span], object], move: Callable[[Entry, str], object]
    ) -> None:
        super().__init__()
        self._show_source, self._move = show_source, move
        self.setFixedWidth(250)
        self.clear()

    def clear(self) -> None:
        self.show_parts(
            card("Source", Label("Click an entry to see the words that it came from.", "muted"))
        )

    def show_entry(self, entry: Entry, document: DocumentView) -> None:
        changed = (
            "These words have since changed or moved. Edit the entry to keep it, or remove it."
        )
        moves: dict[str, Callable[[], object]] = {
            section.title: partial(self._move, entry, section.key)
            for section in document.content.sections
        }
        earlier = entry.supersedes
        self.show_parts(
            card(
                "Source",
                Label(changed, "caution") if entry.needs_review else None,
                *self._quoted(entry, document),
                Label(f"{ORIGIN_NAMES[entry.origin]}.", "muted"),
                None if document.signature else MenuButton("Move to", moves, "link"),
            ),
            card("It supersedes", *self._quoted(earlier, document)) if earlier else None,
        )

    def _quoted(self, entry: Entry, document: DocumentView) -> Iterator[Part]:
        for source in entry.sources:
            if source.session_id and source.day:
                words = Quote(source.span, source.role, source.revision).attributed
                yield Label(f"{source.role.title()}: {words}" if entry.cites else words)
                show = partial(self._show_source, source.session_id, source.span)
                yield Button(document.place_of(source), show, "link")
