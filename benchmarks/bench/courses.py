"""Courses of CBT sessions through a real vault, with each part of the memory left out in turn."""

import secrets
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from benchmarks.bench.measures import Measures, course_measures
from core.chart.clients import Details, add_client
from core.chart.findings import review
from core.chart.homework import homework_of, save_homework
from core.chart.memory_units import statements_of
from core.chart.sessions.record import add_session
from core.chart.techniques import Use, record_use
from core.domain.roleplay import Roleplay
from core.domain.vocabulary import Outcome, Status
from core.guided.briefing import briefing_for, homework_to_review
from core.guided.closing import confirmed_uses, offer_from
from core.guided.conducting import Conducted
from core.guided.working_memory import Briefing, Working
from core.practice.client import replying
from core.practice.simulation import Simulation
from core.reading.statements import Statement
from core.tasks.toolkit import Toolkit
from core.vault import passphrases
from core.vault.database import Db
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog
from models.progress import quietly

Memory = tuple[Briefing, list[Statement]]
LENGTHS = (3, 12)
_PLAN = ("homework", "prediction_then", "target_moment")
_LOOKS_BACK = ("bridge", "return_to_target")


def _nothing(briefing: Briefing, _: list[Statement]) -> Memory:
    return Briefing(facts={k: v for k, v in briefing.facts.items() if k == "first_session"}), []


def _summary(briefing: Briefing, said: list[Statement]) -> Memory:
    """What a note of the last session would hold: its task, and what was said in it."""
    facts = {k: v for k, v in briefing.facts.items() if k in ("first_session", "homework")}
    latest = max((each.session_id for each in said), default="")
    return Briefing(facts=facts), [each for each in said if each.session_id == latest]


def _no_efficacy(briefing: Briefing, said: list[Statement]) -> Memory:
    return replace(briefing, helped={}, plateaued=(), unrated=(), not_helped={}), said


def _no_plan(briefing: Briefing, said: list[Statement]) -> Memory:
    facts = {key: value for key, value in briefing.facts.items() if key not in _PLAN}
    return replace(briefing, facts=facts, targets=()), said


def course(
    recall: Callable[[Briefing, list[Statement]], Memory],
    roleplay: Roleplay,
    toolkit: Toolkit,
) -> Measures:
    """Runs a course of sessions with the memory that `recall` leaves, and measures it.

    It is measured at each of LENGTHS: the shorter course is the opening of the longer one.
    """
    sessions, bridged = [], []
    with tempfile.TemporaryDirectory() as folder:
        vault = Vault.create(
            Location(Path(folder)), secrets.token_hex(), passphrases.new_recovery_key()
        )
        with closing(vault):
            client_id = vault.run(add_client, Details(roleplay.case.name, True), simulated=True)
            for weeks_ago in range(max(LENGTHS), 0, -1):
                record = (
                    vault.run(briefing_for, client_id, None),
                    vault.run(statements_of, client_id),
                )
                briefing, memories = recall(*record)
                therapist = Conducted(Working(protocol="cbt"), briefing, memories=memories)
                Simulation(therapist, roleplay, toolkit).run()
                day = date.today() - timedelta(weeks=weeks_ago)
                session_id = vault.run(_write_up, client_id, day, therapist.working, roleplay)
                read_backlog(vault, toolkit, quietly, client_id)
                vault.run(_confirm_findings, client_id, session_id)
                sessions.append(roleplay)
                bridged.append(bool({*therapist.working.made} & {*_LOOKS_BACK}))
                roleplay = replying.next_session(roleplay)
    return {
        f"{name}_{length}": value
        for length in LENGTHS
        for name, value in course_measures(sessions[:length], bridged[:length]).items()
    }


def _write_up(db: Db, client_id: str, day: date, working: Working, roleplay: Roleplay) -> str:
    """Records a session as a clinician would who accepted the closing form as it is offered."""
    session_id = add_session(db, client_id, day, working.turns(), again=True)
    earlier = homework_to_review(homework_of(db, client_id), session_id)
    if earlier and "task_review/0" in roleplay.state.told:
        outcome = Outcome.DONE if roleplay.start.did_task else Outcome.NOT_DONE
        save_homework(db, earlier.session_id, replace(earlier.set, outcome=outcome), earlier.id)
    offer = offer_from(working)
    if offer.task.task:
        save_homework(db, session_id, offer.task)
    ratings = offer.ratings if offer.ratings.technique else Use("")
    for use in confirmed_uses(working, dict.fromkeys(offer.delivered, True), ratings):
        record_use(db, session_id, use)
    return session_id


def _confirm_findings(db: Db, client_id: str, session_id: str) -> None:
    found = [finding.id for finding in review.findings_of(db, client_id, session_id)]
    review.decide(db, found, Status.CONFIRMED)
    review.finish_review(db, session_id)


MEMORY = {
    "full": partial(course, lambda briefing, said: (briefing, said)),
    "no memory": partial(course, _nothing),
    "summary-only memory": partial(course, _summary),
    "no efficacy history": partial(course, _no_efficacy),
    "no next-session plan": partial(course, _no_plan),
}
