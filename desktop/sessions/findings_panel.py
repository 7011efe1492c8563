"""A session's findings, each decided with one key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from core.findings import review
from core.findings.review import FindingView
from core.sessions.detail import SessionDetail
from core.vocabulary import NOT_SCREENED, SEVERITY_ANCHORS, Coverage, Status
from desktop.backend import Backend
from desktop.sessions.text_view import SessionText
from desktop.sessions.work_forms import finding_form
from desktop.widgets.basics import STRETCH, Button, Label, column, row
from desktop.widgets.lists import Item, ItemList

_TONES = {Status.SUGGESTED: "caution", Status.CONFIRMED: "accent", Status.DISMISSED: "muted"}
_UNREAD = {
    Coverage.UNREAD: f"{NOT_SCREENED} yet.",
    Coverage.PART: "Part of this is not in English, and was not analysed.",
    Coverage.OTHER_LANGUAGE: "Not analysed: the models read only English.",
}


class FindingsPanel(QWidget):
    def __init__(self, backend: Backend, text: SessionText) -> None:
        super().__init__()
        self._backend, self._text = backend, text
        self._session_id = ""
        self._groups: dict[str, list[FindingView]] = {}
        self.list = ItemList("Findings", "No findings. To add one, select words in the text.")
        self._notice, self._anchor = Label(kind="caution"), Label(kind="muted")
        self._finish = Button("Mark as reviewed", self._finish_review)
        actions: dict[str, Callable[[], None]] = {
            "Confirm": partial(self.decide, Status.CONFIRMED),
            "Retype": self._retype,
            "Dismiss": partial(self.decide, Status.DISMISSED),
        }
        self._buttons = [
            Button(f"{title} ({title[0]})", action) for title, action in actions.items()
        ]
        keys = {title[0]: action for title, action in actions.items()}
        keys |= {str(level): partial(self._set_severity, level) for level in SEVERITY_ANCHORS}
        for key, action in keys.items():
            QShortcut(
                QKeySequence(key), self.list, context=Qt.ShortcutContext.WidgetShortcut
            ).activated.connect(action)
        layout = column(
            self._notice,
            (self.list, 1),
            self._anchor,
            row(*self._buttons, STRETCH, spacing=5),
            self._finish,
            spacing=6,
        )
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)
        self.list.chosen.connect(self._point)

    def show_session(self, session: SessionDetail) -> None:
        summary = session.summary
        self._session_id = summary.id
        self._groups = {group[0].id: group for group in review.grouped(session.findings)}
        self.list.fill([_item(group) for group in self._groups.values()])
        off = summary.coverage is Coverage.UNREAD and not session.suggestions_agreed
        self._notice.say(
            f"{NOT_SCREENED}: suggestions are off." if off else _UNREAD.get(summary.coverage, "")
        )
        self._finish.setVisible(
            not summary.missed and (not summary.reviewed or summary.to_review > 0)
        )
        self._finish.setText(
            "Dismiss the rest and finish" if summary.to_review else "Mark as reviewed"
        )
        self._explain()

    def decide(self, status: Status) -> None:
        """Then moves on to the next suggestion."""
        if group := self._chosen():
            self._backend.change(review.decide, [finding.id for finding in group], status)
            keys, here = list(self._groups), self.list.currentRow()
            later = (
                n
                for n in range(here + 1, len(keys))
                if self._groups[keys[n]][0].status is Status.SUGGESTED
            )
            self.list.setCurrentRow(next(later, here))
            self.list.setFocus()

    def _chosen(self) -> list[FindingView]:
        return self._groups.get(self.list.key or "", [])

    def _point(self) -> None:
        self._explain()
        if group := self._chosen():
            self._text.point_at(group[0].quote.span)

    def _explain(self) -> None:
        group = self._chosen()
        for button in self._buttons:
            button.setEnabled(bool(group))
        level = max((finding.severity for finding in group), default=0)
        self._anchor.say(
            f"Severity {level}: {SEVERITY_ANCHORS[level]}. Keys 1–5 change it." if level else ""
        )

    def _set_severity(self, level: int) -> None:
        if group := self._chosen():
            self._backend.change(
                review.decide, [f.id for f in group], group[0].status, severity=level
            )

    def _retype(self) -> None:
        if group := self._chosen():
            ids, first = [finding.id for finding in group], group[0]
            finding_form(
                self,
                first.quote.attributed,
                lambda kind, level: self._backend.change(
                    review.decide, ids, Status.CONFIRMED, retype=kind, severity=level
                ),
                first.type,
                first.severity,
            )

    def _finish_review(self) -> None:
        self._backend.change(review.finish_review, self._session_id)


def _item(group: list[FindingView]) -> Item:
    first = group[0]
    standing = "words changed" if first.outdated else first.status
    body = "\n".join(dict.fromkeys(finding.quote.attributed for finding in group))
    return Item(
        first.id,
        first.name,
        body,
        f"{max(f.severity for f in group)} · {standing}",
        _TONES[first.status],
    )
