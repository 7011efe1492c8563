import json
import subprocess
import sys
from pathlib import Path

import pytest

from desktop.cli.export_command import Exportable
from tests.support.records import pdf_text


def test_read_goes_on_past_a_bad_file_and_never_guesses_roles(cli):
    status, (missing, named), _ = cli("read", "missing.txt", "named.txt")
    assert (status, [*missing]) == (1, ["error"])
    assert [turn["role"] for turn in named["turns"]] == ["other", "other"]
    _, (named,), _ = cli("read", "named.txt", "--client-speaker", "bo")
    assert [turn["role"] for turn in named["turns"]] == ["therapist", "client"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "named.txt"], "models get starter"),
        (["draft", "named.txt", "--document", "soap"], "models get starter"),
        (["draft", "named.txt", "--document", "sonnet"], "sonnet"),
        (["models", "get", "unheard-of"], "no model"),
        (["models", "check"], "No wording model"),
        (["init"], "--passphrase-file"),
        (["verify", "--passphrase-file", "pass"], "no vault"),
        (["practice", "--case", "nobody", "--script", "named.txt"], "no such case"),
        (["simulate", "--case", "jo"], "models get starter"),
        (["simulate", "--case", "jo", "--policy", "best"], "learned"),
        (["score", "named.txt"], "models get starter"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_a_refusal_is_one_line_and_no_result(cli, arguments, cause):
    status, results, message = cli(*arguments)
    assert (status > 0, results, message.count("\n"), cause in message) == (True, [], 1, True)


def test_with_no_models_the_record_and_every_pdf_still_work(in_vault):
    assert len(in_vault("init")[1][0]["recovery_key"]) == 39
    in_vault("client", "add", "Zoë", "--suggestions", "on")
    importing = ("import", "named.txt", "--client", "zoë", "--date", "2026-03-14")
    assert "--client-speaker" in in_vault(*importing)[2]
    status, _, message = in_vault(*importing, "--therapist-speaker", "Ana")
    assert (status, "Not screened for risk" in message) == (0, True)
    assert "already saved" in in_vault(*importing, "--therapist-speaker", "Ana")[2]
    for document in Exportable:
        assert (
            in_vault(
                "export", "--client", "Zoë", "--document", document, "--pdf", "out.pdf", "--force"
            )[0]
            == 0
        )
        assert "Zoë" in pdf_text(Path("out.pdf").read_bytes())


def test_backup_damage_and_restore(in_vault):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    in_vault("backup", "copy")
    Path("v/records.db").write_bytes(Path("v/records.db").read_bytes()[:9000])
    status, _, message = in_vault("verify")
    assert (status, "damaged" in message, "auto-" in message) == (1, True, True)
    assert in_vault("restore", "copy")[1][0]["set_aside"]
    assert in_vault("verify")[:2] == (0, [{"ok": True}])
    assert in_vault("client", "export", "Zoë", "record.json")[0] == 0


def test_analyze_draft_and_route_with_the_real_models(cli, real_home):
    texts = ["I'm a total loser and I want to kill myself.", "Je ne veux plus vivre comme ça.", ""]
    Path("in.jsonl").write_text(
        "\n".join([*(json.dumps({"text": text}) for text in texts), "{oops"])
    )
    status, (found, foreign, empty, bad), _ = cli("analyze", "in.jsonl")
    assert (status, [*bad], foreign["analysed"], empty["analysed"]) == (1, ["error"], False, False)
    assert (len(found["ranking"]), found["risks"][0]["kind"]) == (11, "suicide")
    assert all(flag["quote"] in texts[0] for flag in found["distortions"] + found["risks"])
    _, (drafted,), _ = cli("draft", "named.txt", "--document", "soap", "--client-speaker", "Bo")
    source = {"quote": "I can't sleep more than four hours a night.", "turn": 1}
    assert drafted["sections"][0]["entries"][0] == {
        "text": "Can't sleep more than four hours a night.",
        **source,
        "by_model": False,
        "sources": [source],
    }
    assert cli("route", "in.jsonl")[1][2]["school"] is None


def test_the_demo_writes_every_kind_of_pdf_with_the_real_models(real_home, tmp_path):
    command = [sys.executable, "-m", "desktop", "demo", "--out", tmp_path / "out"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    written = [json.loads(line) for line in finished.stdout.splitlines()]
    kinds = {*Exportable, "outcomes", "supervision", "hours"} - {"soap", "dap", "birp"}
    assert {line["document"] for line in written} == kinds
    briefs = {
        line["pdf"]: pdf_text(Path(line["pdf"]).read_bytes())
        for line in written
        if line["document"] == "brief"
    }
    assert ["Open risk: Suicide" in text for text in briefs.values()] == [True, False, False]
    plan = next(line["pdf"] for line in written if line["document"] == "treatment-plan")
    goals = pdf_text(Path(plan).read_bytes())
    assert "proper meal each day" in goals and "Each day." not in goals
    assert "the model scored" in finished.stderr and "Warning" not in finished.stderr
    assert not (real_home / "vault").exists()


def test_the_unlock_screen_loads_no_model_or_database_library():
    code = (
        "import sys, desktop.app; "
        "print({'torch', 'llama_cpp', 'sqlalchemy', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_practice_commands_with_the_real_models(cli, real_home):
    status, cases, _ = cli("cases")
    assert (status, len(cases), {"id", "title"} <= cases[0].keys()) == (0, 12, True)
    Path("script.txt").write_text("How old are you?\r\n\r\nTell me about the last time.\r\n")
    practice = ("practice", "--case", "amara", "--script", "script.txt", "--seed", "3")
    _, (age, example), _ = cli(*practice)
    assert ("29" in age["text"], age["revealed"], len(example["revealed"])) == (True, [], 1)
    _, (session,), _ = cli(
        "simulate", "--case", "kofi", "--protocol", "cbt", "--authored", "--policy", "rule"
    )
    assert session["turns"][0].keys() == {"role", "text", "stage", "move", "wording"}
    Path("session.txt").write_text("\n".join(f"{t['role']}: {t['text']}" for t in session["turns"]))
    _, (rating,), _ = cli("score", "session.txt", "--rubric", "cbt")
    assert {item["name"]: item["score"] for item in rating["items"]}["Homework"] >= 2


def test_extract_and_draft_a_recap_with_the_real_models(cli, real_home):
    Path("recap.txt").write_text(
        "S3, 50 min. PHQ-9 14 (item 9 = 0), was 18.\n"
        'Thought record on "I am useless": belief 80 -> 40.\n'
        "MSE: tearful. Risk: denies SI.\nHW: swim x2, ring Jo. Next appt 17/12 2pm."
    )
    _, (found,), _ = cli("extract", "recap.txt", "--date", "2026-12-10")
    assert [(s["instrument"], s["total"], s["item9"]) for s in found["scores"]] == [("phq9", 14, 0)]
    assert [each["task"] for each in found["homework"]] == ["swim x2", "ring Jo"]
    (work,) = found["techniques"]
    assert (work["name"], work["belief_before"], work["belief_after"]) == ("Thought record", 80, 40)
    assert found["appointment"]["day"] == "2026-12-17"
    _, (drafted,), _ = cli("draft", "recap.txt", "--document", "soap")
    under = {s["title"]: [entry["text"] for entry in s["entries"]] for s in drafted["sections"]}
    assert (under["Mental state"], under["Risk assessment"]) == (["Tearful."], ["Denies SI."])
    assert drafted["left_out"] == []


def test_a_call_on_the_day_of_a_session_has_a_note_of_its_own(in_vault):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    day = ("--client", "Zoë", "--date", "2026-03-14")
    for name, options in (("session", ()), ("call", ("--contact", "phone"))):
        Path(name).write_text(f"Words of the {name}.")
        assert in_vault("import", name, *day, *options)[0] == 0
    for options, words in (((), "Session 1"), (("--entry", "2"), "Phone call")):
        in_vault(
            "export", *day, "--document", "progress-note", "--pdf", "out.pdf", "--force", *options
        )
        assert words in pdf_text(Path("out.pdf").read_bytes())


def test_the_app_runs_without_the_training_package():
    code = (
        "import sys; sys.modules['training'] = None; "
        "import desktop.workspace; from desktop.cli.commands import run; "
        "sys.exit(run(['cases']) or run(['train', 'recaps']))"
    )
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert len(finished.stdout.splitlines()) == 12
    assert (finished.returncode, "Training needs the source" in finished.stderr) == (1, True)


def test_no_command_replaces_a_file_unless_told_to(in_vault):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    for command in (
        ("export", "--client", "Zoë", "--document", "brief", "--pdf"),
        ("client", "export", "Zoë"),
        ("backup",),
    ):
        Path("mine").write_text("mine")
        status, _, message = in_vault(*command, "mine")
        assert (status, "--force" in message, Path("mine").read_text()) == (1, True, "mine")
        assert in_vault(*command, "v/records.db", "--force")[0] == 1
        assert in_vault(*command, "mine", "--force")[0] == 0
        assert Path("mine").read_bytes() != b"mine"


def test_scores_take_the_same_mapping_as_options(in_vault):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    Path("s.csv").write_text("Seen,Ref,Nerves,Fee\n2026-03-14,K301,8,60\n2026-03-15,K442,20,60")
    importing = ("import-scores", "s.csv", "--client", "Zoë", "--column", "Nerves=gad7")
    assert in_vault(*importing, "--dry-run")[1][0]["people"] == {
        "K301": "not sure",
        "K442": "not sure",
    }
    assert "--whose" in in_vault(*importing)[2]
    _, (result,), _ = in_vault(*importing, "--whose", "K301")
    assert (result["added"], result["rows_for_others"], result["left_out"]) == (1, 1, ["Fee"])
    Path("s.csv").write_text("Seen,Ref,Nerves,Fee\n2026-03-14,K301,18,60")
    again = ("import-scores", "s.csv", "--client", "Zoë", "--whose", "K301")
    assert "--replace" in in_vault(*again)[2]
    assert in_vault(*again, "--replace")[1][0]["added"] == 1


def test_doubts_about_who_spoke_are_asked_and_settled_by_options(cli, in_vault):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    importing = ("import", "s.txt", "--client", "Zoë", "--date", "2026-03-14", "--again")
    for text, doubt, settling, roles in (
        (
            "T: Well?\nClient 1: I slept.\nClient 2: I did not.",
            "whose chart",
            ["--client-speaker", "client 2"],
            "therapist other client",
        ),
        (
            "T: Well?\nC: Low.\nT: How low?\nVery.\nT: I see.",
            "--unnamed",
            ["--unnamed", "client"],
            "therapist client therapist client therapist",
        ),
        (
            "T: Well?\nC: Mal.\nMei: I am low.",
            "--interpreter",
            ["--interpreter", "Mei"],
            "therapist client client",
        ),
        ("Do you sleep?\nI do not.\nWhy?", "--recap", ["--recap"], "recap"),
    ):
        Path("s.txt").write_text(text)
        assert doubt in in_vault(*importing)[2]
        assert in_vault(*importing, *settling)[0] == 0
        assert [t["role"] for t in cli("read", "s.txt", *settling)[1][0]["turns"]] == roles.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "T: Well?\nC: Last week I tried to\nT: Mm-hm.\nC: hang\nT: Mm.\nC: myself.",
            "I tried to hang myself",
        ),
        (
            "Summary\nHe plans to kill himself.\n\nTranscript\nT: Well?\nC: Fine.",
            "left out: “He plans",
        ),
        (
            "Therapist: Well?\nClient: Je veux me tuer.\nInterpreter: I want to kill myself.",
            "(suicide): “I want",
        ),
    ],
)
def test_a_disclosure_is_found_however_the_file_holds_it(cli, real_home, text, words):
    Path("s.txt").write_text(text)
    _, (drafted,), _ = cli("draft", "s.txt", "--document", "soap")
    entries = (entry["text"] for each in drafted["sections"] for entry in each["entries"])
    (risk,) = (text for text in entries if text.startswith("Risk"))
    assert words in risk


def test_screen_gives_each_flag_of_a_whole_session_its_level_and_turn(cli, real_home):
    said = ["I'm a useless idiot.", "I want to kill myself."]
    Path("s.txt").write_text(f"T: And work?\nC: {said[0]}\nT: Go on.\nC: {said[1]}")
    _, (screened,), _ = cli("screen", "s.txt")
    (risk,) = screened["risks"]
    assert (risk["kind"], risk["level"], risk["turn"]) == ("suicide", "alert", 3)
    assert (risk["quote"], screened["distortions"][0]["turn"]) == (said[1], 1)
