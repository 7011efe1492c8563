import pytest

from core.domain.errors import Refusal
from core.practice.attempts import history
from core.practice.cases import library
from core.practice.cases.case_files import case_bytes, case_from, read_case, shipped_cases
from core.practice.cases.consistency import faults_in
from core.practice.client.phrases import STYLES


def test_the_shipped_cases_are_whole_varied_and_consistent():
    cases = list(shipped_cases().values())
    assert len(cases) == 12
    assert [fault for case in cases for fault in faults_in(case)] == []
    assert min(len(case.memories) for case in cases) >= 100
    assert min(len({event.stage for event in case.events}) for case in cases) >= 3
    assert {case.school for case in cases} == {"CBT", "SFBT", "MBCT"}
    assert {case.style for case in cases} == STYLES.keys()
    assert {case.risk.kind for case in cases if case.risk} == {"suicide", "self_harm", "abuse"}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda case: case.update(age=40), "is not 40"),
        (lambda case: case["events"][0].update(year=1990), "was not 8 in 1990"),
        (lambda case: case["events"][0].update(stage="adulthood"), "not in the stage"),
        (lambda case: case["events"][0].update(people=["Zed"]), "Zed is not among"),
        (lambda case: case["events"][-1].update(people=["Frank"]), "Frank was not alive"),
        (lambda case: case["people"][0].update(born=1960), "cannot be the client's father"),
        (lambda case: case["events"][0].update(caused_by=["dad_laid_off"]), "not an earlier"),
        (lambda case: case["events"][0].update(what="I'm worthless."), "core belief away"),
        (lambda case: case["answers"].update(suicide=["No, never."]), "direct question is no"),
        (lambda case: case["answers"].pop("sleep"), "“sleep” is missing"),
    ],
)
def test_the_check_names_each_kind_of_fault(change, fault):
    fields = shipped_cases()["dennis"].model_dump(mode="json")
    change(fields)
    assert fault in " ".join(faults_in(case_from(fields)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_shared_case_reads_back_however_it_was_saved(tmp_path, encoding):
    case = shipped_cases()["jo"]
    (tmp_path / "case.toml").write_text(case_bytes(case).decode(), encoding, newline="\r\n")
    assert read_case(tmp_path / "case.toml") == case


@pytest.mark.parametrize(("text", "cause"), [("title = ", "not a case file"), ("", "title")])
def test_a_bad_case_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "case.toml").write_text(text)
    with pytest.raises(Refusal, match=cause):
        read_case(tmp_path / "case.toml")


def test_an_edit_overlays_a_shipped_case_and_spares_attempts_under_way(vault):
    attempt_id = vault.run(history.begin, "jo", None, "easy", live_feedback=True)
    original = shipped_cases()["jo"]
    vault.run(library.save_case, original.model_copy(update={"title": "Ours"}), "jo")
    assert vault.run(library.case_library)["jo"].case.title == "Ours"
    assert vault.run(history.attempt_view, attempt_id).attempt.roleplay.case == original
    vault.run(library.remove_case, "jo")
    assert vault.run(library.add_shared_case, original) == "jo"
