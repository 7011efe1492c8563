"""What each format stored opens whole. A new format needs a folder of its own in frozen/."""

import json
from contextlib import closing
from datetime import date, time

import numpy as np
import pytest

from core.chart import recordings
from core.chart.clients import client_view, find_client
from core.chart.diary.agenda import bookings_between
from core.chart.measures.catalogue import instruments_of
from core.documents.library import document_view, documents_of
from core.domain.document import Kind
from core.guided.courses import course_view
from core.practice.attempts import history
from core.practice.cases import unfinished
from core.practice.cases.library import case_library
from core.rating.rubrics import rubrics
from core.supervision import review_file, reviews
from core.supervision.hours import hours_log
from core.vault import restoring, sealing, settings
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.export import record_file
from core.workflows.export.record_file import add_record, export_record, read_record
from models.speech.values import RATE
from tests.support.frozen import FROZEN, lost, require_whole, stored_in, thawed, unpacked
from tests.support.records import PASSPHRASE, RECOVERY_KEY

each_format = pytest.mark.parametrize("number", FROZEN)


def each_file(pattern):
    files = [file for folder in FROZEN.values() for file in sorted(folder.glob(pattern))]
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}/{f.name}")


def in_the_clear(file):
    fields = json.loads(file.read_bytes())
    return json.loads(sealing.unsealed(fields, PASSPHRASE)) if "sealed" in fields else fields


def with_courses_bare(tables):
    """Format 1 stored a course with no version, and its stage by number."""
    for row in tables["guidedcourse"]:
        course = row["working"].get("value", row["working"])
        row["working"] = course | {"stage": {0: "assessment"}.get(course["stage"], course["stage"])}
    return tables


def test_the_present_formats_are_frozen():
    newest = FROZEN[max(FROZEN)]
    versions = [
        json.loads((newest / name).read_bytes())["version"]
        for name in ("record.json", "cosigned.tlreview")
    ]
    assert versions == [record_file.VERSION, review_file.VERSION]


@each_format
@pytest.mark.parametrize("restored", [False, True], ids=["vault", "backup"])
def test_a_vault_and_its_backup_keep_every_value(number, restored, tmp_path):
    location = thawed(number, tmp_path)
    before = with_courses_bare(unpacked(stored_in(location)))
    if restored:
        location = Location(tmp_path / "restored")
        restoring.restore(FROZEN[number] / "backup.thoughtline", location, RECOVERY_KEY)
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)
        chosen = vault.run(settings.load).model_dump(mode="json")
        after = with_courses_bare(unpacked(stored_in(location), through_the_shapes=True))
        require_practice_whole(vault, number)
    (stored,) = (row["value"] for row in before["setting"] if row["key"] == "settings")
    assert lost(before, after) | lost(json.loads(stored), chosen) == set()


def require_practice_whole(vault, number):
    """It also takes in the frozen review file, which answers the review that it sent."""
    attempt_id, summary = next(iter(vault.run(history.summaries).items()))
    assert (summary.turns, summary.risk_missed) == (2, True)
    assert vault.run(history.attempt_view, attempt_id).attempt.rewinds[0].at == 1
    assert vault.run(case_library)["dennis"].case.title == "Our version"
    assert vault.run(rubrics)["cbt"].title == "Our CBT"
    assert [spent.minutes for spent in vault.run(hours_log)] == [30, 3]
    returned = review_file.unsealed(FROZEN[number] / "returned.tlreview", PASSPHRASE)
    vault.run(reviews.take_in, returned)
    review = vault.run(reviews.reviews)[returned.id]
    assert review.standing == "Returned"
    assert review.packet.reply.comments == {2: "Ask directly here."}


@each_file("*record.json")
def test_a_record_file_imports_with_every_value(file, vault):
    client_id = vault.run(add_record, read_record(file, PASSPHRASE))
    again = json.loads(vault.run(export_record, client_id, with_private_notes=True))
    before, after = (with_courses_bare(each["tables"]) for each in (in_the_clear(file), again))
    assert lost(before, after) == set()
    if file.name == "record.json":
        require_whole(vault)


@each_file("*.tlreview")
def test_a_review_file_opens_with_every_value(file):
    packet = review_file.unsealed(file, PASSPHRASE)
    assert lost(in_the_clear(file), packet.model_dump(mode="json")) == set()


class TestFormatTwo:
    """What it added still means what it meant."""

    @pytest.fixture
    def location(self, tmp_path):
        return thawed(2, tmp_path)

    @pytest.fixture
    def client_id(self, vault):
        return vault.run(find_client, "FROZEN-2")

    def test_it_has_a_row_in_every_table(self, location):
        assert [name for name, rows in stored_in(location).items() if not rows] == []

    def test_the_diary_the_details_and_the_scales_are_read(self, vault, client_id):
        booked = vault.run(bookings_between, date(2030, 3, 6), date(2030, 3, 7))
        details = vault.run(client_view, client_id).details
        scales = {each.name: each for each in vault.run(instruments_of).values()}
        assert [(each.at, each.is_call) for each in booked] == [
            (time(9, 30), False),
            (None, True),
        ]
        assert (details.pronouns, details.medication) == ("he/him", "Sertraline 50mg")
        assert (scales["Hope FROZEN-1"].highest, scales["GAD-7"].cut_off) == (10, 8)

    def test_a_note_sent_before_an_upgrade_is_cosigned_after_it(self, vault, client_id):
        returned = review_file.unsealed(FROZEN[2] / "cosigned.tlreview", PASSPHRASE)
        vault.run(reviews.take_in, returned)
        signed = {
            each.kind: each.id for each in vault.run(documents_of, client_id) if each.signature
        }
        assert signed.keys() == {Kind.TREATMENT_PLAN, Kind.DOCTOR_LETTER, Kind.PROGRESS_NOTE}
        (verdict,) = vault.run(document_view, signed[Kind.PROGRESS_NOTE]).cosignatures
        assert (verdict.approved, verdict.comments) == (True, "Clear and complete.")

    def test_a_tape_plays(self, vault, client_id):
        tape = vault.run(recordings.waiting_for, client_id).tape(vault.location.tapes)
        (heard,) = tape.heard()
        assert np.array_equal(tape.sound(0, 1), np.arange(RATE))
        assert (heard.phrases[0].text, heard.gaps) == ("Hello.", ((0.6, 0.9),))

    def test_work_under_way_is_where_it_was_left(self, vault, client_id):
        working = vault.run(course_view, client_id).working
        *_, drill = vault.run(history.summaries).values()
        outline, _ = vault.run(unfinished.recall)
        assert (working.current.key, working.concern.words) == ("questioning", "I am useless")
        assert working.escalation.kinds == ["suicide"]
        assert (drill.drill.skill, drill.ended) == ("risk", False)
        assert outline.name == "Sam (fictional)"
