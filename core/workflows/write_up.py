"""Writing up a session: its recap, its note and what enters the record, seen and decided together.

A recap that is still being typed is shown by saving it in a transaction that is then rolled back.
So what the clinician sees is made by the very code that will save it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from core.chart import recordings
from core.chart.facts.decided import confirmed_facts
from core.chart.facts.entering import decide_fact
from core.chart.findings import review
from core.chart.findings.suggestions import Job, store_analysis
from core.chart.measures.catalogue import instruments_of
from core.chart.proposals import Proposal, proposals_for
from core.chart.risks.items import decide_item
from core.chart.sessions.record import SessionSummary, add_session, session_summary
from core.chart.techniques import set_use_status, technique_list
from core.documents import drafts, editing
from core.domain.document import Content
from core.domain.errors import Refusal
from core.domain.facts import Appointment, Fact, Work
from core.domain.instruments import Instruments
from core.domain.turns import Turn
from core.domain.vocabulary import MISSED, Status
from core.reading.analysis import Analysis
from core.vault.database import Db, fetch
from core.vault.tables import Session, TechniqueUse
from core.vault.unsaved import discard, recall
from core.workflows.plan_follow_up import planned_and_not_done


@dataclass(frozen=True)
class Decide:
    """A decision on a proposal, with whatever the clinician changed in it.

    `kind` is a type of distortion, empty for none, or a kind of risk.
    """

    key: str
    status: Status
    fact: Fact | None = None
    kind: str | None = None
    severity: int | None = None
    past: bool | None = None
    step: Literal["decide"] = "decide"


@dataclass(frozen=True)
class Move:
    """A step that puts an entry of the note under another heading."""

    key: str
    section: str
    step: Literal["move"] = "move"


Step = Decide | Move


@dataclass(frozen=True)
class Unsaved:
    """A write-up that is not yet in the record. `kind` is a key of ENTRY_KINDS."""

    client_id: str
    session_id: str
    day: date
    kind: str
    turns: tuple[Turn, ...]
    steps: tuple[Step, ...] = ()
    recording_id: str | None = None


@dataclass(frozen=True)
class WriteUp:
    session: SessionSummary
    note: Content
    is_signed: bool
    proposals: list[Proposal]
    # Those that can be chosen, by key.
    techniques: dict[str, str]
    not_done: list[str]
    instruments: Instruments


def write_up_of(db: Db, session_id: str) -> WriteUp:
    session = session_summary(db, session_id)
    techniques = {key: each.name for key, each in technique_list(db).items() if not each.retired}
    note, is_signed = drafts.note_as_it_stands(db, session_id)
    proposals = proposals_for(db, session)
    not_done = planned_and_not_done(db, session, note, proposals)
    return WriteUp(session, note, is_signed, proposals, techniques, not_done, instruments_of(db))


def proposals_in(db: Db, session_id: str) -> list[Proposal]:
    return proposals_for(db, session_summary(db, session_id))


def as_if_saved(db: Db, unsaved: Unsaved, analysis: Analysis | None) -> WriteUp:
    """The write-up as it would be once saved. It does save, so run it with `Vault.rehearse`."""
    # Before a word is typed there is nothing that could be saved, but the headings can be shown.
    shown = unsaved if unsaved.turns else replace(unsaved, kind=MISSED)
    return write_up_of(db, save(db, shown, analysis, again=True))


def unsaved_key(client_id: str) -> str:
    """Where what has been typed of a client's next write-up is kept."""
    return f"New session/{client_id}/None"


def has_unsaved(db: Db, client_id: str) -> bool:
    return has_words(recall(db, unsaved_key(client_id))) or bool(
        recordings.waiting_for(db, client_id)
    )


def has_words(kept: Mapping[str, str]) -> bool:
    """Whether a kept write-up holds any text.

    A date or a decision that is left with no text is not worth bringing back.
    """
    return bool(kept.get("text", "").strip() or kept.get("turns"))


def save(db: Db, unsaved: Unsaved, analysis: Analysis | None, *, again: bool = False) -> str:
    """Saves a write-up as a session, with its steps taken, and returns the session's id.

    Without an analysis, the models read it later.
    """
    session_id = add_session(
        db,
        unsaved.client_id,
        unsaved.day,
        unsaved.turns,
        kind=unsaved.kind,
        again=again,
        # A second window on one draft must not claim the session that the first has saved.
        session_id=None if db.get(Session, unsaved.session_id) else unsaved.session_id,
    )
    if unsaved.recording_id:
        recordings.attach(db, unsaved.recording_id, session_id)
    if analysis:
        store_analysis(db, Job(session_id, 1, unsaved.turns), analysis)
    take_steps(db, session_id, _last_words(unsaved.steps))
    discard(db, unsaved_key(unsaved.client_id))
    return session_id


def take_steps(db: Db, session_id: str, steps: Sequence[Step]) -> None:
    """Applies the clinician's decisions to a session's proposals, and their moves to its note.

    A step about words that are no longer there is passed over.
    """
    session = session_summary(db, session_id)
    decisions = [step for step in steps if isinstance(step, Decide)]
    proposals = {each.key: each for each in proposals_for(db, session)} if decisions else {}
    for step in decisions:
        if (proposal := proposals.get(step.key)) is None:
            continue
        _decide(db, session_id, proposal, step)
        proposals[step.key] = replace(proposal, status=step.status, fact=step.fact or proposal.fact)
        if step.kind is not None:
            proposals = {each.key: each for each in proposals_for(db, session)}
    if decisions:
        _aim_techniques(db, session)
        if not any(each.status is Status.SUGGESTED for each in proposals.values()):
            fetch(db, Session, session_id).reviewed = True
    if moves := [step for step in steps if isinstance(step, Move)]:
        note_id = finished_note(db, session_id)
        for move in moves:
            editing.move_entry(db, note_id, move.key, move.section)


def confirming_the_rest(proposals: Sequence[Proposal]) -> list[Decide]:
    return [Decide(each.key, Status.CONFIRMED) for each in proposals if each.goes_with_the_rest]


def finished_note(db: Db, session_id: str) -> str:
    """The id of the session's note, brought up to date with every decision unless it is signed."""
    note_id = drafts.start_note(db, session_id)
    drafts.bring_up_to_date(db, note_id)
    return note_id


def _last_words(steps: Sequence[Step]) -> list[Step]:
    """The steps merged into one for each key, with later choices overriding earlier ones.

    Second thoughts before a first save change no record, so only the last is taken.
    """
    last: dict[str, Step] = {}
    for step in steps:
        if isinstance(earlier := last.get(step.key), Decide):
            given = {name: value for name, value in vars(step).items() if value is not None}
            step = replace(earlier, **given)
        last[step.key] = step
    return list(last.values())


def _decide(db: Db, session_id: str, proposal: Proposal, step: Decide) -> None:
    fact = step.fact or proposal.fact
    if step.status is Status.CONFIRMED and isinstance(fact, Appointment) and fact.or_day:
        raise Refusal("Say which day was meant first.")
    if proposal.risk:
        decide_item(db, proposal.risk.id, step.status, kind=step.kind, past=step.past)
    if proposal.use:
        set_use_status(db, proposal.use.id, step.status)
    if proposal.findings:
        status = Status.DISMISSED if step.kind == "" else step.status
        ids = [finding.id for finding in proposal.findings]
        review.decide(db, ids, status, retype=step.kind, severity=step.severity)
    elif fact and step.kind and step.severity:
        review.add_finding(db, session_id, proposal.quotes[0].span, step.kind, step.severity)
    if fact and (fact, step.status) != (proposal.fact, proposal.status):
        decide_fact(db, session_id, step.key, fact, proposal.quotes[0], step.status)


def _aim_techniques(db: Db, session: SessionSummary) -> None:
    """Sets the target of each technique used to the pattern that is confirmed in its thought."""
    findings = review.findings_of(db, session.client_id, session.id)
    patterns = {each.quote.text: each.type for each in findings if each.status is Status.CONFIRMED}
    for each in confirmed_facts(db, session.client_id):
        if each.session_id != session.id or not isinstance(each.fact, Work):
            continue
        if each.fact.thought and (use := db.get(TechniqueUse, each.made)):
            use.target = patterns.get(each.fact.thought)
