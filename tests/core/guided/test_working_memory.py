import pytest
from pydantic import TypeAdapter

from core.domain import stored
from core.domain.guided_course import Ending, Line
from core.domain.vocabulary import Role
from core.guided import courses, stages
from core.guided.protocols import PROTOCOLS
from core.guided.working_memory import Working
from core.vault import settings


@pytest.fixture
def reopened(records, vault, monkeypatch):
    """Saves a course at its third stage, and opens it with the protocol's stages changed."""
    client_id = records.client()
    vault.run(settings.change, crisis_contacts="Duty line")
    vault.run(courses.start_course, client_id, "cbt")
    working = vault.run(courses.course_view, client_id).working
    working.add(Line(role=Role.THERAPIST, text="Well?", move="since_removed"))
    for ending in (Ending.MET, Ending.SKIPPED):
        stages.advance(working, ending)
    vault.run(courses.keep, client_id, working)

    def reopened(change):
        cbt = PROTOCOLS["cbt"]
        monkeypatch.setitem(PROTOCOLS, "cbt", cbt.model_copy(update={"stages": change(cbt.stages)}))
        return vault.run(courses.course_view, client_id).working

    return reopened


def test_a_stage_added_to_a_protocol_does_not_shift_a_saved_course(reopened):
    working = reopened(lambda old: (old[0].model_copy(update={"key": "welcome"}), *old))
    assert working.current.key == "restructuring"
    assert working.endings == {1: Ending.MET, 2: Ending.SKIPPED}


def test_a_course_goes_on_when_its_stage_and_a_move_have_been_removed(reopened):
    working = reopened(lambda old: (*old[:2], *old[3:]))
    assert (working.current.key, working.lines[0].move) == ("experiment", None)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_course_comes_back_as_it_was_at_every_stage(protocol):
    working = Working(protocol=protocol)
    while not working.finished:
        stages.advance(working, Ending.FORCED)
        assert Working.resumed(working.saved()) == working


@pytest.mark.parametrize("position", [1, 5])
def test_a_course_in_format_one_resumes_in_the_clinicians_own_protocol(position, monkeypatch):
    old = {"protocol": "own", "stage": position, "endings": {"0": "met"}}
    shape = TypeAdapter(stored.Course)
    # It may be read and saved again on a computer that lacks the protocol.
    saved = shape.validate_json(shape.dump_json(shape.validate_python(old)))
    monkeypatch.setitem(PROTOCOLS, "own", PROTOCOLS["cbt"])
    working = Working.resumed(saved)
    assert (working.stage, working.endings) == (position, {0: Ending.MET})
