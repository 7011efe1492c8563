"""The form for a new client, or for changing one."""

from datetime import date
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.clients import ClientView, Details, NearMatch, add_client, change_client
from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.text.written_dates import typed_day
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Label, Part, row
from desktop.shared.widgets.date_fields import Appointment
from desktop.shared.widgets.fields import Choice, Line, Lines, Tick
from desktop.shared.widgets.kept_form import KeptForm

_AGREEMENT = {"": "Choose…", "on": "Yes, the client has agreed", "off": "No"}
_SHARING = "The client has agreed to sessions being shared, with names replaced"
_RECORDING = "The client has agreed to sessions being recorded, and transcribed on this computer"
_LABELS = {
    "birth_date": "Birth date",
    "record_number": "Record number",
    "pronouns": "Pronouns",
    "phone": "Phone",
    "address": "Address",
    "diagnoses": "Your diagnoses",
    "medication": "Medication",
    "doctor": "Doctor",
    "emergency_contact": "Emergency contact",
}
# Short fields share a row, so that the form fits a small screen.
_ROWS = (
    "birth_date record_number",
    "pronouns phone",
    "address",
    "diagnoses",
    "medication",
    "doctor emergency_contact",
)


class DetailsForm(KeptForm):
    added = Signal(str)

    def __init__(self, parent: QWidget, backend: Backend, client: ClientView | None = None) -> None:
        title = "Client details" if client else "New client"
        super().__init__(parent, backend, title, client_id=client.id if client else None, width=820)
        self._client = client
        known = client.details if client else Details("", suggestions=False)
        self._name = self.add("Name", Line(known.name))
        agreed = ("on" if known.suggestions else "off") if client else ""
        self._suggestions = self.add("Suggestions agreed", Choice(_AGREEMENT, agreed))
        decided = f" Recorded on {long_date(client.suggestions_decided_on)}." if client else ""
        meaning = "With No, no model reads this client's text, and nothing screens it for risk."
        self.add("", Label(meaning + decided, "muted"))
        self._sharing = self.add(
            "Supervision", _consent(_SHARING, client.sharing_agreed_on if client else None)
        )
        self._recording = self.add(
            "Recording", _consent(_RECORDING, client.recording_agreed_on if client else None)
        )
        born = long_date(known.birth_date) if known.birth_date else ""
        lines = {
            key: Line(born, "Such as 2 Apr 1990")
            if key == "birth_date"
            else Line(getattr(known, key))
            for key in _LABELS
        }
        for keys in _ROWS:
            self._add_row({_LABELS[key]: lines[key] for key in keys.split()})
        self._born, self._texts = lines.pop("birth_date"), lines
        self._goals = self.add("Goals", Lines("\n".join(known.goals), "One on each line"))
        self._next = self.add("Next appointment", Appointment(known.next_appointment))
        self._someone_else = Tick("This is someone else")
        self.offer("Save", self._save, self._someone_else)
        self._someone_else.hide()

    def complain(self, error: BaseException) -> None:
        if isinstance(error, NearMatch):
            self._someone_else.show()
        super().complain(error)

    def _add_row(self, lines: dict[str, Line]) -> None:
        parts: list[Part] = []
        for label, line in lines.items():
            caption = Label(label, wrap=False)
            caption.setBuddy(line)
            caption.setMinimumWidth(125)
            line.setAccessibleName(label)
            parts += [caption, (line, 1)]
        self._rows.addRow(cast(Label, parts[0]), row(*parts[1:], spacing=14))
        self.fields.update(lines)

    def _save(self) -> Job[Any]:
        if not self._suggestions.value():
            raise Refusal("Say whether the client has agreed to suggestions.")
        details = Details(
            self._name.value(),
            self._suggestions.value() == "on",
            birth_date=_birth_date(self._born.value().strip()),
            sharing=self._sharing.isChecked(),
            recording=self._recording.isChecked(),
            goals=tuple(self._goals.value().splitlines()),
            next_appointment=self._next.moment(),
            **{key: line.value() for key, line in self._texts.items()},
        )
        other = self._someone_else.isChecked()
        if self._client:
            return self.backend.change(change_client, self._client.id, details, someone_else=other)
        return self.backend.change(add_client, details, someone_else=other).then(
            self, self.added.emit
        )


def _consent(words: str, agreed_on: date | None) -> Tick:
    return Tick(f"{words} (since {long_date(agreed_on)})" if agreed_on else words, bool(agreed_on))


def _birth_date(typed: str) -> date | None:
    day = typed_day(typed, date.today()) if typed else None
    if day and str(day.year) not in typed:
        raise Refusal("Write the birth date with its year in full.")
    return day
