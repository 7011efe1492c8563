"""How far a client has come towards each goal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.chart.clients import ClientView
from core.chart.measures.catalogue import instruments_of
from core.chart.measures.trends import Trend
from core.chart.treatment import Step, steps_of
from core.domain.dates import long_date
from core.domain.document import GOALS_ADDRESSED, Content, Kind
from core.domain.instruments import Instrument
from core.text.english.words import words_of
from core.vault.database import Db
from core.vault.tables import STANDS, Document

_RECENT_NOTES = 8


@dataclass(frozen=True)
class StepProgress:
    step: Step
    instrument: Instrument | None
    totals: Sequence[int]

    @property
    def aim(self) -> str:
        if self.instrument is None:
            return self.step.words
        bound = "more" if self.instrument.higher_is_better else "less"
        score = f"{self.instrument.name} of {self.step.aim} or {bound}"
        return f"{self.step.words.rstrip('.')}; {score}" if self.step.words else score

    @property
    def standing(self) -> str:
        """Only the clinician says that an objective is met. A score speaks for itself alone."""
        if self.step.met_on:
            return f"met {long_date(self.step.met_on)}"
        if not (self.instrument and self.totals) or self.step.aim is None:
            return ""
        first, last = self.totals[0], self.totals[-1]
        now = f"now {last}, from {first}" if self.totals[1:] else f"now {last}"
        return f"score reached: {now}" if self.instrument.gain(self.step.aim, last) >= 0 else now

    @property
    def line(self) -> str:
        return f"{self.aim.rstrip('.')} ({self.standing})" if self.standing else self.aim


@dataclass(frozen=True)
class GoalProgress:
    """`addressed` holds the days of those recent notes that name the goal, the latest first."""

    words: str
    steps: Sequence[StepProgress]
    addressed: Sequence[date]
    notes: int

    @property
    def attention(self) -> str:
        if not self.addressed:
            return ""
        share = f", and in {len(self.addressed)} of the last {self.notes} notes"
        return f"Addressed {long_date(self.addressed[0])}{share if self.addressed[1:] else ''}"


def goals_of(db: Db, client: ClientView, trends: Sequence[Trend]) -> list[GoalProgress]:
    """The client's goals, with any that only an objective still names."""
    steps = steps_of(db, client.id)
    goals = dict.fromkeys((*client.details.goals, *(step.goal for step in steps)))
    notes = _recent_notes(db, client.id) if goals else []
    listed = instruments_of(db)
    totals = {trend.instrument.key: [total for _, total in trend.points] for trend in trends}
    return [
        GoalProgress(
            goal,
            [
                StepProgress(step, listed.get(step.instrument), totals.get(step.instrument, []))
                for step in steps
                if step.goal == goal
            ],
            [note.day for note in notes if addresses(note.content, goal)],
            len(notes),
        )
        for goal in goals
    ]


def addresses(note: Content, goal: str) -> bool:
    """Whether the note names the goal, whatever the clinician has added around its words."""
    wanted = f" {' '.join(words_of(goal))} "
    return any(wanted in f" {' '.join(words_of(x))} " for x in note.lines_under(GOALS_ADDRESSED))


def _recent_notes(db: Db, client_id: str) -> Sequence[Document]:
    own = select(Document).where(
        Document.client_id == client_id, Document.kind == Kind.PROGRESS_NOTE, STANDS
    )
    return db.exec(own.order_by(col(Document.day).desc()).limit(_RECENT_NOTES)).all()
