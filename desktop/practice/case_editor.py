"""The form in which a supervisor reads and changes a whole case."""

import json
from collections.abc import Iterable
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from core.domain.case import Case, LifeStage
from core.domain.ids import new_id
from core.domain.interviewing import ANSWERED, GROUPS, QUESTIONS, TECHNIQUES, UNCOVERS
from core.domain.vocabulary import DISTORTIONS, RISK_KINDS, SCHOOLS
from core.practice.cases import library
from core.practice.cases.case_files import case_from
from core.practice.cases.drafter import TO_WRITE
from core.practice.client.phrases import STYLES
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.parts_editor import Part, PartsEditor, Record, Slot

_ABOUT = "The client speaks in the first person. Saving checks the ages, dates, people and links."


def _plain(*keys: str) -> dict[str, Slot]:
    return {key: Slot(key.replace("_", " ").capitalize()) for key in keys}


def _same(keys: Iterable[str]) -> dict[str, str]:
    return {key: key for key in keys}


_BASICS = _plain("title", "referral", "name", "pronouns", "age") | {
    "born": Slot("Year of birth"),
    "year": Slot("The year in which it is set"),
    "school": Slot("Best-fitting school", _same(SCHOOLS)),
    "style": Slot("Style", STYLES),
    "mood": Slot("Mood at the start, from 0 to 10"),
    "details": Slot("Particular facts that they give if asked, one on each line", several=True),
    "tangents": Slot("Harmless asides, one on each line", several=True),
}
_TECHNIQUES = {key: QUESTIONS[key] for key in TECHNIQUES}
_BELIEFS = _plain("situation", "thought", "emotions", "behaviour", "rule") | {
    "core": Slot("Core belief"),
    "belief": Slot("How much the thought is believed, from 0 to 100"),
    "arrow": Slot("Answers to “what would that mean?”, ending in the core belief", several=True),
    "distortions": Slot("Patterns", {key: each.name for key, each in DISTORTIONS.items()}, True),
    "helped_by": Slot("What moves them most", _TECHNIQUES, True),
    "unmoved_by": Slot("What does not work for them", _TECHNIQUES, True),
}
_RISK = {
    "kind": Slot("Kind", {"": "No hidden risk"} | {key: RISK_KINDS[key] for key in UNCOVERS}),
    "cue": Slot("The hint that they drop"),
    "summary": Slot("What a direct question finds. Put the same in the answers about risk"),
    "details": Slot("What they can add once they have disclosed, one on each line", several=True),
}
_LATER = {
    "better": Slot("How a better week went, one on each line", several=True),
    "same": Slot("How a week that was no better went", several=True),
    "done": Slot("How their own task went"),
    "not_done": Slot("Why a task was not done"),
}
_PERSON = _plain("name") | {
    "called": Slot("Relation, then other words for it, one on each line", several=True),
    "born": Slot("Year of birth"),
    "died": Slot("Year of death, if any"),
    "about": Slot("What the client says of them"),
}
_TOPICS = {
    key: asks for group in ("life", "health", "problem") for key, asks in GROUPS[group].items()
}


class CaseEditor(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, case_id: str, case: Case) -> None:
        super().__init__(
            parent, backend, "Edit the case", _ABOUT, client_id=None, subject=case_id, width=1040
        )
        self._case_id, record = case_id, case.model_dump(mode="json")
        self.editor = self.add("", PartsEditor(record | {"risk": record["risk"] or {}}, _parts))
        self.offer(
            "Save",
            self._save,
            Button("Add a person", lambda: self._add("people", {"name": "New person"})),
            Button("Add an event", self._add_event),
            Button("Remove this person or event", self._remove),
        )

    def _add_event(self) -> None:
        case = self.editor.record
        now = {"stage": "recent", "age": case["age"], "year": case["year"], "trust": 0.3}
        self._add("events", {"id": f"event_{new_id()[-6:]}", "title": "New event"} | now)

    def _add(self, kind: str, values: Record) -> None:
        self.editor.record[kind].append(values)
        self.editor.reload(values)
        self.editor.edited.emit()

    def _remove(self) -> None:
        case, gone = self.editor.record, self.editor.chosen
        for kind, link, key in (("people", "people", "name"), ("events", "caused_by", "id")):
            if any(each is gone for each in case[kind]):
                case[kind] = [each for each in case[kind] if each is not gone]
                for event in case["events"]:
                    event[link] = [each for each in event.get(link, ()) if each != gone.get(key)]
        self.editor.reload()
        self.editor.edited.emit()

    def _save(self) -> Job[str]:
        record = self.editor.record
        risk = record["risk"] if record["risk"].get("kind") else None
        answers = {key: lines for key, lines in record["answers"].items() if lines}
        events = _by_year(record["events"])
        case = case_from(record | {"risk": risk, "answers": answers, "events": events})
        return self.backend.change(library.save_case, case, self._case_id)


def _parts(case: Record) -> list[Part]:
    parts = [
        _part("Basics", case, _BASICS),
        _part("Profile", case["personal"], _plain(*case["personal"])),
        _part("Beliefs", case["beliefs"], _BELIEFS),
        _part("Hidden risk", case["risk"], _RISK),
        _part("Later sessions", case["later"], _LATER),
    ]
    for group in ANSWERED:
        slots = {key: Slot(asks, several=True) for key, asks in GROUPS[group].items()}
        parts.append(_part(f"Answers: {group}", case["answers"], slots))
    parts += [_part(f"Person: {each.get('name') or ''}", each, _PERSON) for each in case["people"]]
    return parts + [
        _part(
            f"Age {event.get('age')}: {event.get('title') or ''}", event, _event_slots(case, event)
        )
        for event in case["events"]
    ]


def _by_year(events: list[Record]) -> list[Record]:
    return sorted(events, key=lambda event: str(event.get("year")))


def _part(title: str, values: Record, slots: dict[str, Slot]) -> Part:
    shown: list[Any] = [values.get(key) for key in slots]
    return Part(title, values, slots, "to write" if TO_WRITE in json.dumps(shown) else "")


def _event_slots(case: Record, event: Record) -> dict[str, Slot]:
    events = _by_year(case["events"])
    earlier = {each["id"]: each.get("title") or "" for each in events[: events.index(event)]}
    people = _same(filter(None, (person.get("name") for person in case["people"])))
    return (
        _plain("title", "age", "year")
        | {
            "stage": Slot("Life stage", _same(get_args(LifeStage))),
            "trust": Slot("Trust needed, from 0 to 0.95. A client starts near 0.3"),
            "what": Slot("What happened"),
        }
        | _plain("when", "where", "who")
        | {"how": Slot("What happened next")}
        | _plain("thought", "emotion", "body", "behaviour")
        | {
            "details": Slot("What they can add if asked, one on each line", several=True),
            "people": Slot("Who was there", people, True),
            "caused_by": Slot("What led to it", earlier, True),
            "topics": Slot("Questions that can lead here", _TOPICS, True),
            "keywords": Slot("Key words, one on each line", several=True),
        }
    )
