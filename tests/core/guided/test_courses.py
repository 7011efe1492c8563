import pytest

from core.chart.sessions.record import sessions_of
from core.domain.guided_course import Line
from core.domain.vocabulary import Role
from core.guided import courses
from core.guided.closing import Closing
from core.vault import settings
from tests.support.records import days_ago


@pytest.fixture
def client_id(records, vault):
    vault.run(settings.change, crisis_contacts="Duty line")
    vault.run(courses.start_course, client_id := records.client(), "cbt")
    return client_id


def with_a_line(vault, client_id):
    working = vault.run(courses.course_view, client_id).working
    working.add(Line(role=Role.CLIENT, text="Hello."))
    return working


def test_a_late_save_or_click_from_a_rehearsal_leaves_the_real_course_alone(vault, client_id):
    real_id = with_a_line(vault, client_id).id
    vault.run(courses.start_course, client_id, "cbt", rehearsal=True)
    rehearsed = with_a_line(vault, client_id)
    for _ in range(2):
        vault.run(courses.end_appointment, client_id, rehearsed.id, Closing())
    vault.run(courses.keep, client_id, rehearsed)
    real = vault.run(courses.course_view, client_id).working
    assert (real.id, real.lines) == (real_id, [])


def test_a_line_that_no_model_has_read_shows_on_the_brief(records, vault, client_id):
    vault.run(courses.keep, client_id, with_a_line(vault, client_id))
    assert records.brief(client_id).screening_gap == "Not screened for risk: a guided session"


def test_an_appointment_is_dated_by_its_start(vault, client_id):
    working = with_a_line(vault, client_id).model_copy(update={"day": days_ago(2)})
    vault.run(courses.keep, client_id, working)
    vault.run(courses.end_appointment, client_id, working.id, Closing())
    assert [(s.day, s.risk_asked) for s in vault.run(sessions_of, client_id)] == [
        (days_ago(2), False)
    ]
