"""Changes a proposal, and confirms it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

from PySide6.QtWidgets import QWidget

from core.chart.proposals import Proposal
from core.domain import facts
from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.domain.facts import Fact
from core.domain.instruments import INSTRUMENTS, Instruments
from core.domain.vocabulary import (
    DISTORTIONS,
    ENTRY_KINDS,
    OUTCOME_NAMES,
    RISK_KINDS,
    SEVERITY_ANCHORS,
    Outcome,
    Status,
)
from core.workflows.write_up import Decide
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Label
from desktop.shared.widgets.date_fields import Appointment
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.form import Form

_FORMATS = {"": "Not recorded"} | {key: key.capitalize() for key in facts.FORMATS}
_RATINGS = {
    "belief_before": "Belief before",
    "belief_after": "Belief after",
    "distress_before": "Distress before",
    "distress_after": "Distress after",
}
# Reads one field of the form, when it is saved.
Reader = Callable[[], Any]


class ProposalForm(Form):
    def __init__(
        self,
        parent: QWidget,
        proposal: Proposal,
        techniques: Mapping[str, str],
        take: Callable[[Decide], Job[Any]],
        instruments: Instruments = INSTRUMENTS,
    ) -> None:
        quoted = proposal.quotes[0].attributed[:400] if proposal.quotes else proposal.detail
        super().__init__(parent, proposal.title, quoted, width=560)
        self._techniques, self._instruments = techniques, instruments
        fact = proposal.fact
        of_fact = self._fields_for(fact) if fact else {}
        of_step = self._decision_fields(proposal)

        def confirm() -> Job[Any]:
            changed = fact and replace(fact, **{name: read() for name, read in of_fact.items()})
            chosen = {name: read() for name, read in of_step.items()}
            return take(Decide(proposal.key, Status.CONFIRMED, changed, **chosen))

        self.offer("Confirm", confirm)

    def _decision_fields(self, proposal: Proposal) -> dict[str, Reader]:
        if risk := proposal.risk:
            kind = self.add("Kind", Choice(RISK_KINDS, risk.kind))
            past = self.add("", Tick("This is history, not a present risk", risk.past))
            return {"kind": kind.value, "past": past.isChecked}
        if not (proposal.findings or isinstance(proposal.fact, facts.Thought)):
            return {}
        first = next(iter(proposal.findings), None)
        fields = pattern_fields(
            self,
            first.type if first else "",
            first.severity if first else 3,
            optional=bool(proposal.fact),
        )
        return dict(zip(("kind", "severity"), fields, strict=True))

    def _fields_for(self, fact: Fact) -> dict[str, Reader]:
        match fact:
            case facts.Score():
                names = {
                    key: each.name
                    for key, each in self._instruments.items()
                    if key == fact.instrument or not each.retired
                }
                return {
                    "instrument": self.add("Questionnaire", Choice(names, fact.instrument)).value,
                    "total": self._number("Total", fact.total, needed=True),
                    "item9": self._number("PHQ-9 item 9", fact.item9),
                }
            case facts.NewTask():
                return {"task": self._words("Task", fact.task)}
            case facts.TaskReview():
                outcomes = {str(key): name for key, name in OUTCOME_NAMES.items() if key}
                outcome = self.add("Outcome", Choice(outcomes, fact.outcome))
                result = self.add("What happened", Line(fact.result))
                return {"outcome": lambda: Outcome(outcome.value()), "result": result.value}
            case facts.Thought():
                return {
                    "words": self._words("Thought", fact.words),
                    "belief": self._number("Belief", fact.belief),
                }
            case facts.Work():
                technique = self.add("Technique", Choice(self._techniques, fact.technique))
                ratings = {
                    name: self._number(label, getattr(fact, name))
                    for name, label in _RATINGS.items()
                }
                return {"technique": technique.value, **ratings}
            case facts.Medicine():
                return {
                    "name": self._words("Medicine", fact.name),
                    "dose": self.add("Dose", Line(fact.dose)).value,
                    "stopped": self.add("", Tick("It has been stopped", fact.stopped)).isChecked,
                }
            case facts.Setting():
                minutes = self._number("Minutes", fact.minutes)
                return {
                    "minutes": minutes,
                    "format": self.add("Format", Choice(_FORMATS, fact.format)).value,
                }
            case facts.Contact():
                kinds = {key: name for key, name in ENTRY_KINDS.items() if key}
                return {"how": self.add("Kind", Choice(kinds, fact.how)).value}
            case facts.Appointment():
                return self._appointment(fact)
            case facts.Coming() | facts.Noted():
                return {"words": self._words("Words", fact.words)}

    def _appointment(self, fact: facts.Appointment) -> dict[str, Reader]:
        if fact.or_day:
            days = {
                day.isoformat(): f"{day:%A} {long_date(day)}" for day in (fact.day, fact.or_day)
            }
            day = self.add("Which day?", Choice(days))
            return {"day": lambda: date.fromisoformat(day.value()), "or_day": lambda: None}
        field = self.add("When", Appointment(datetime.combine(fact.day, fact.at or time.min)))

        def moment() -> datetime:
            if (chosen := field.moment()) is None:
                raise Refusal("Give a day, or cancel and dismiss the appointment.")
            return chosen

        return {
            "day": lambda: moment().date(),
            "at": lambda: moment().time() if moment().time() != time.min else None,
        }

    def _words(self, label: str, value: str) -> Reader:
        line = self.add(label, Line(value))

        def read() -> str:
            if not line.value().strip():
                raise Refusal(f"Fill in “{label}”, or cancel and dismiss the proposal.")
            return line.value().strip()

        return read

    def _number(self, label: str, value: int | None, *, needed: bool = False) -> Reader:
        line = self.add(label, Line("" if value is None else str(value)))

        def read() -> int | None:
            if (number := line.number(label)) is None and needed:
                raise Refusal(f"Fill in “{label}”, or cancel and dismiss the proposal.")
            return number

        return read


def pattern_fields(
    form: Form, kind: str = "", severity: int = 3, *, optional: bool = False
) -> tuple[Callable[[], str], Callable[[], int]]:
    """Adds a distortion's type and severity to a form. If `optional`, the type may be none."""
    types = {key: distortion.name for key, distortion in DISTORTIONS.items()}
    chosen = form.add(
        "Type", Choice({"": "No particular pattern"} | types if optional else types, kind)
    )
    definition = form.add("", Label(kind="muted"))

    def define() -> None:
        definition.setText(DISTORTIONS[chosen.value()].definition if chosen.value() else "")

    chosen.on_edit(define)
    define()
    anchors = {str(level): f"{level}  {anchor}" for level, anchor in SEVERITY_ANCHORS.items()}
    level = form.add("Severity", Choice(anchors, str(severity)))
    return chosen.value, lambda: int(level.value())
