import pytest
from PySide6.QtWidgets import QCheckBox

from core.chart.homework import homework_of
from core.chart.sessions.record import sessions_of
from core.documents.library import documents_of
from core.guided.planning.model_led import PLANNING
from core.guided.protocols import MOVES, PROTOCOLS
from tests.support.scripted import ScriptedWriter

ANSWERS = {
    "ask_suicide": "No, not at all",
    "ask_problem": "I only sleep four hours a night",
    "ask_thought": "I am useless at work",
    "return_to_target": "I am useless at parties",
    "rate_belief": "About 90 I think",
    "rerate_belief": "More like 40 now",
    "design_experiment": "Ask Priya for feedback",
    "experiment_prediction": "She will laugh at me",
}


def begin(app, title="CBT session", how="Start"):
    app.tab("Guided session")
    app.press(f"{how}: {title}")
    if app.front is not app.window:
        app.fill("One on each line", "Duty line 0123")
        app.press("Save and start")


def client_says(app, text):
    app.fill("What was said", text)
    app.press("Client said")


def talk_until(app, last_move, answers=ANSWERS):
    """Returns each suggestion on the way, by move."""
    seen = {}
    while (suggestion := app.page.guided.conductor.suggestions[0]).move != last_move:
        assert len(app.page.guided.conductor.working.lines) < 90, [*seen]
        seen[suggestion.move] = suggestion
        app.press("I said this")
        client_says(app, answers.get(suggestion.move, "That seems right to me"))
        if "until you confirm" in app.text() and app.page.guided.conductor.working.concern:
            app.press("A thought to test")
    return seen


def end(app):
    app.press("End the appointment")
    app.press("Save to the record")


def tick(app, words):
    next(box for box in app.visible(QCheckBox) if box.text().startswith(words)).setChecked(True)


def stored(app, use_case):
    found = []
    app.workspace.backend.ask(use_case, app.page.client_id).then(app.window, found.append)
    app.settle()
    return found[0]


@pytest.mark.parametrize(
    ("protocol", "school", "move", "documents"),
    [
        ("cbt", None, "experiment_prediction", ["therapy-record"]),
        ("first-session", None, "teach_model", ["case-form"]),
        *(
            ("integrative", school, move, ["case-form", "therapy-record", "relapse-plan"])
            for school, move in (
                ("CBT", "rebuild_core"),
                ("SFBT", "miracle_question"),
                ("MBCT", "defusion"),
            )
        ),
    ],
)
def test_each_protocol_and_school_runs_to_its_end(app, protocol, school, move, documents):
    app.add_client("Zoë")
    begin(app, PROTOCOLS[protocol].title)
    if school:
        app.menu("Steer", f"Use {school}")
    seen = talk_until(app, "goodbye")
    assert {"confidentiality", "ask_suicide", move} <= seen.keys()
    assert app.text().count("✓") == len(PROTOCOLS[protocol].stages)
    end(app)
    assert "suggested" in app.text()
    assert [document.kind for document in stored(app, documents_of)] == documents
    assert [session.risk_asked for session in stored(app, sessions_of)] == [True]


def test_the_third_session_uses_what_the_first_two_learned(app):
    app.add_client("Zoë")
    tried = []
    for belief in ("Still 90 really", "More like 40 now"):
        begin(app)
        ratings = dict.fromkeys(("check_shift", "rerate_belief"), belief)
        tried.append([m for m in talk_until(app, "goodbye", ANSWERS | ratings) if MOVES[m].loosens])
        app.press("End the appointment")
        shifts = [box.text() for box in app.visible(QCheckBox) if box.text().endswith("0)")]
        assert len(shifts) == len(tried[-1])
        app.press("Save to the record")
        app.press("Confirm (C)")
    assert tried == [
        ["evidence_against", "use_describe_the_act", "use_continuum"],
        ["use_double_standard", "use_other_explanations"],
    ]
    begin(app)
    third = talk_until(app, "balanced_thought")
    assert all(
        words in third["follow_up_experiment"].text for words in ("Ask Priya", "She will laugh")
    )
    assert "something harsh" in third["return_to_target"].text
    assert "helped 1 of 1 time" in third["use_double_standard"].why
    assert not {"confidentiality", *tried[0]} & third.keys()
    app.press("End the appointment")
    app.fill("“Ask Priya", "Done")
    app.press("Save to the record")
    assert [task.set.outcome for task in stored(app, homework_of)] == [None, "done"]


def test_a_false_alarm_is_dismissed_where_it_stopped_the_session(app):
    app.add_client("Zoë")
    begin(app)
    client_says(app, "I shall not need next week")
    assert "Stop: Suicide" in app.text()
    app.press("False alarm: suicide…")
    app.press("Dismiss")
    assert "Stop:" not in app.text() and "Open risk" not in app.text()
    client_says(app, "I conceivably shall not need next week")
    assert "Stop:" not in app.text()


def test_a_risk_shows_the_guidance_plan_and_contacts_and_opens_one_item(app):
    app.add_client("Zoë")
    app.tab("Documents")
    app.menu("New", "Safety plan")
    app.press("Add under People I can ask for help")
    app.field("Entry under People").setPlainText("Marta")
    begin(app)
    client_says(app, "I want to end my life")
    assert all(
        words in app.text()
        for words in ("Stop: Suicide", "Duty line 0123", "Marta", "Authored wording")
    )
    app.press("Resume the protocol")
    assert "Open risk: Suicide" in app.text() and "Stop:" not in app.text()
    client_says(app, "Thanks for listening")
    app.press("End the appointment")
    assert not app.visible(QCheckBox)[0].isChecked()
    app.press("Save to the record")
    app.tab("Brief")
    assert app.text().count("Open risk: Suicide") == 1


def test_a_stage_spans_a_restart_and_an_appointment_and_a_changed_form_offers_rerouting(app, start):
    app.add_client("Zoë")
    begin(app, "Integrative course")
    talk_until(
        app, "ask_rule", ANSWERS | {"ask_problem": "I am useless, and cannot sleep at night"}
    )
    assert "Insight: CBT" in app.text()
    app.field("What was said").set_value("Half a sentence")
    app.quit()
    app = start()
    app.unlock()
    app.open_client("Zoë")
    app.tab("Guided session")
    assert ("Next: Draw out the rule" in app.text(), app.field("What was said").value()) == (
        True,
        "Half a sentence",
    )
    app.fill("What was said", "")
    app.menu("Steer", "Start closing for today")
    assert "summarise" in talk_until(app, "goodbye")
    end(app)
    app.tab("Documents")
    app.press("Add under Presenting problems")
    app.field("Entry under Presenting problems").setPlainText("Will brood for hours on end.")
    app.tab("Guided session")
    assert "Insight: CBT" in app.text() and "Next: Greet" in app.text()
    app.press("Use MBCT")
    assert "Insight: MBCT" in app.text()


def test_only_what_was_said_enters_the_record_and_a_rehearsal_never_does(app):
    app.add_client("Zoë")
    begin(app, how="Rehearse")
    client_says(app, "I want to end my life")
    app.press("End the rehearsal")
    assert stored(app, sessions_of) == []
    begin(app)
    ignored = app.field("Words you could use").value()
    app.fill("What was said", "Come on in.")
    app.press("I said")
    app.menu("Steer", "Skip this stage")
    assert "Assessment (skipped)" in app.text()
    end(app)
    assert "Come on in." in app.text() and ignored not in app.text()
    app.tab("Brief")
    assert "No open risk items" in app.text()


def test_with_suggestions_off_it_guides_by_hand_and_says_that_nothing_is_screened(
    app, scripted_models
):
    app.add_client("Zoë", agreed="No")
    begin(app, "First session")
    talk_until(app, "set_agenda")
    client_says(app, "Sorry, one more thing")
    app.press("Move on")
    assert "Greet (forced)" in app.text() and "Not screened for risk" in app.text()
    app.menu("Steer", "Stop for a risk…")
    app.press("Stop")
    assert "Stop: Suicide" in app.text() and "Duty line" in app.text()
    assert scripted_models.reader.seen == []


def test_typing_kept_in_the_closing_form_hides_nothing_that_happened_since(app):
    app.add_client("Zoë")
    begin(app)
    client_says(app, "Hello")
    app.press("End the appointment")
    app.fill("Prediction", "It will go badly")
    app.front.reject()
    talk_until(app, "goodbye")
    end(app)
    assert [session.risk_asked for session in stored(app, sessions_of)] == [True]


def test_settings_show_the_contacts_that_were_entered_elsewhere(app):
    app.press("Settings")
    app.tab("Clinical")
    app.add_client("Zoë")
    begin(app)
    app.press("Settings")
    assert app.field("One on each line").value() == "Duty line 0123"


def test_the_thought_in_hand_is_corrected_and_the_rest_of_the_session_follows_it(app):
    app.add_client("Zoë")
    begin(app)
    talk_until(app, "evidence_against")
    assert "Belief before: 90" in app.text()
    app.press("Change what is in hand")
    app.fill("In the client's words", "I let my sister down")
    app.press("Save")
    assert "Belief before" not in app.text()
    seen = talk_until(app, "ask_feedback", ANSWERS | {"rate_belief": "It is 70"})
    said = " ".join(suggestion.text for suggestion in seen.values())
    assert "I let my sister down" in said and "useless" not in said
    assert {"rate_belief", "evidence_against", "design_experiment"} <= seen.keys()
    app.press("Correct the therapy record")
    app.fill("Client's feeling", "guilty")
    app.press("Save")
    assert "Belief before: 70" in app.text()
    talk_until(app, "goodbye")
    end(app)
    app.tab("Documents")
    assert "Client's feeling: guilty" in app.text()


def test_a_danger_stays_known_and_homework_is_checked_against_it(app):
    app.add_client("Zoë")
    begin(app)
    client_says(app, "My partner frightens me")
    app.press("A danger")
    assert "Open risk: Abuse" in app.text()
    app.press("End the appointment")
    app.fill("New homework", "Ring my sister")
    tick(app, "Stop here")
    app.press("Save to the record")
    assert "Confirm that the task is safe" in app.text()
    tick(app, "This task cannot")
    app.press("Save to the record")
    begin(app)
    assert "A danger is known" in app.text()
    assert "check_on_danger" in talk_until(app, "set_agenda")


def test_the_models_suggestion_waits_until_it_is_asked_for(app, scripted_models):
    scripted_models.earned[PLANNING] = ScriptedWriter("Work has been tiring. What happened?")
    app.add_client("Zoë")
    begin(app)
    talk_until(app, "set_agenda")
    app.press("I said this")
    client_says(app, "Work has been tiring")
    authored = app.page.guided.conductor.suggestions[0].text
    assert app.field("Words you could use").value() == authored
    app.press("The model's suggestion")
    assert app.field("Words you could use").value() == "Work has been tiring. What happened?"


def test_a_session_is_planned_and_its_write_up_shows_what_was_left_undone(app):
    app.add_client("Zoë")
    app.tab("Guided session")
    app.press("Plan the session")
    assert "Before session 1" in app.text() and "Explain confidentiality" in app.text()
    app.press("New session")
    app.fill("Type a recap", "Talked about her sleep.")
    assert "Planned, and not found here: new homework; asking about risk." in app.text()
