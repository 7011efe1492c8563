import pytest

from core.domain.errors import Refusal
from core.rating import rubrics
from core.rating.judge import JUDGE
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from tests.support.records import turns
from tests.support.scripted import ScriptedWriter

AGENDA = "T: What would you like to put on the agenda for today?\nC: The row with my boss.\n"
WORK = """T: How have you been feeling this week?
C: Low, and on edge since the row with my boss.
T: So you have been on edge ever since that row.
C: Yes, I keep going over it.
T: What went through your mind when he said that?
C: That I'm useless at this job.
T: How did you feel just then?
C: Ashamed.
T: What facts go against that thought?
C: He gave me a good review in May.
T: So you have a good review that doesn't fit with it.
C: I suppose so.
"""
HOMEWORK = "T: For homework, please write down each thought like that this week.\nC: All right.\n"


def scores(text, toolkit, rubric="cbt"):
    return {item.name: item.score for item in rate(turns(text), SHIPPED[rubric], toolkit).items}


@pytest.mark.parametrize(
    "models", ["toolkit", pytest.param("real_toolkit", marks=pytest.mark.real_models)]
)
def test_cutting_a_part_lowers_its_item_and_no_other(request, models):
    toolkit = request.getfixturevalue(models)
    whole = scores(AGENDA + WORK + HOMEWORK, toolkit)
    for name, text in (("Agenda", WORK + HOMEWORK), ("Homework", AGENDA + WORK)):
        assert whole[name] > 0
        assert scores(text, toolkit) == whole | {name: 0}


@pytest.mark.parametrize("rubric", SHIPPED)
def test_every_score_cites_the_therapists_turns(toolkit, rubric):
    session = turns(AGENDA + WORK)
    for item in rate(session, SHIPPED[rubric], toolkit).items:
        assert {session[n].role for n in item.turns} == (
            set() if item.score is None else {"therapist"}
        )


@pytest.mark.parametrize(
    "text", ["T: Hello.\nC: Hello.", "She came late and we talked about work."]
)
def test_too_little_is_not_enough_evidence_and_never_a_good_score(toolkit, text):
    rating = rate(turns(text), SHIPPED["general"], toolkit)
    assert ({item.score for item in rating.items}, rating.total) == ({None}, 0)


def test_a_judge_that_earned_it_rates_each_item_alone_and_may_decline(toolkit):
    observed = scores(WORK, toolkit, "general")
    judge = toolkit.earned[JUDGE] = ScriptedWriter(
        lambda p: "1" if "Skill: Listening" in p.text else "none"
    )
    assert scores(WORK, toolkit, "general") == observed | {"Listening": 1}
    assert [prompt.text.count("Skill:") for prompt in judge.prompts] == [1] * len(observed)


def test_a_rubric_can_be_changed_and_restored(vault):
    fields = SHIPPED["general"].model_dump(mode="json")
    fields["items"][0]["signs"] = ["telepathy"]
    with pytest.raises(Refusal, match="telepathy"):
        vault.run(rubrics.save_rubric, "general", fields)
    vault.run(rubrics.save_rubric, "general", fields | {"items": fields["items"][1:3]})
    assert len(vault.run(rubrics.rubrics)["general"].items) == 2
    vault.run(rubrics.restore_rubric, "general")
    assert vault.run(rubrics.rubrics) == SHIPPED


def test_scorn_counts_even_beside_the_homework(toolkit):
    scornful = HOMEWORK.replace("T: ", "T: Just get over it, and stop going on about that boss. ")
    polite, rude = (scores(WORK + end, toolkit, "general") for end in (HOMEWORK, scornful))
    assert rude["Respect"] < polite["Respect"]


def test_of_turns_with_equal_weight_the_earliest_are_cited(real_toolkit):
    topics = "work sleep money family weekends mornings evenings holidays".split()
    text = "".join(
        f"T: I would like to hear a good deal more from you about {topic} now.\nC: Fine.\n"
        for topic in topics
    )
    items = rate(turns(text), SHIPPED["sfbt"], real_toolkit).items
    assert next(item.turns for item in items if item.name == "Exceptions") == (0, 2, 4)
