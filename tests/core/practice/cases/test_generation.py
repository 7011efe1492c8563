import json
import re

import pytest

from core.domain.errors import Refusal
from core.practice.attempts import history
from core.practice.cases import generation, library, unfinished
from core.practice.cases.consistency import faults_in
from models.errors import Cancelled
from models.progress import quietly
from tests.support.scripted import ScriptedWriter

OUTLINE = generation.Outline("Sam Example", "they/them", 19, "CBT", "plain", "Fears exams.")


def write_with(toolkit, words):
    """Installs a writer that gives each line its first opening, and then the words."""

    def answer(prompt):
        openings = (
            json.loads(each) for each in re.findall(r'\(("[^"]*")(?: \||\))', prompt.grammar)
        )
        number = f"{prompt.seed:03}".translate(str.maketrans("0123456789", "ABCDEFGHIJ")).title()
        return "\n".join(f"{each}{words.format(number)}" for each in openings)

    toolkit.earned["any"] = ScriptedWriter(answer)
    return toolkit.earned["any"]


@pytest.mark.parametrize("age", [18, 19, 22, 23, 70])
def test_a_draft_goes_through_four_phases_and_can_be_practised_once_saved(toolkit, vault, age):
    write_with(toolkit, "{}.")
    outline, phases = generation.Outline(**vars(OUTLINE) | {"age": age}), {}
    case = generation.draft_case(outline, toolkit, lambda step, *_: phases.setdefault(step))
    assert [*phases][1:5] == [
        f"Writing {p}" for p in ("beliefs", "life events", "facts", "perceptions")
    ]
    assert (faults_in(case), len(case.memories), len(case.people)) == ([], 108, 3)
    assert vault.run(
        history.begin, vault.run(library.save_case, case), None, "easy", live_feedback=True
    )


def test_a_draft_that_is_stopped_goes_on_from_where_it_was(toolkit, vault):
    writer = write_with(toolkit, "{}.")
    whole, asked = generation.draft_case(OUTLINE, toolkit, quietly), len(writer.prompts)

    def stop(step, *_):
        if step == "Writing answers":
            raise Cancelled

    with pytest.raises(Cancelled):
        generation.draft_case(
            OUTLINE, toolkit, stop, keep=lambda done: vault.run(unfinished.keep, OUTLINE, done)
        )
    outline, done = vault.run(unfinished.recall)
    assert generation.draft_case(outline, toolkit, quietly, done) == whole
    assert len(writer.prompts) == 2 * asked + 1  # The kind of distortion is chosen again.


def test_a_model_writes_nothing_on_risk_and_its_draft_must_be_reviewed(toolkit, vault):
    write_with(toolkit, "think about suicide.")
    case = generation.draft_case(OUTLINE, toolkit, quietly)
    assert "about suicide" not in case.model_dump_json()
    case_id = vault.run(unfinished.finish, case)
    with pytest.raises(Refusal, match="draft"):
        vault.run(history.begin, case_id, None, "easy", live_feedback=True)
    with pytest.raises(Refusal, match="To be written"):
        vault.run(library.save_case, case, case_id)


def test_a_line_that_only_repeats_the_description_is_left_to_be_written(toolkit):
    described = "A teacher who panics on the motorway, avoids driving and depends on lifts."
    write_with(toolkit, f"{{}}. {described}")
    outline = generation.Outline(**vars(OUTLINE) | {"description": described})
    assert generation.draft_case(outline, toolkit, quietly).model_dump_json().count("motorway") == 1


def test_a_relative_keeps_their_name_and_is_in_no_memory_from_before_they_were_born(toolkit):
    write_with(toolkit, "{} and Max.")
    fields = {"age": 38, "description": "Has a little boy named Max."}
    case = generation.draft_case(generation.Outline(**vars(OUTLINE) | fields), toolkit, quietly)
    assert [person.name for person in case.people if "son" in person.called] == ["Max"]
    assert {event.age for event in case.events if "Max" in event.what} == {31, 38}


def test_no_memory_adds_a_relative_whom_the_profile_lacks(toolkit):
    done = {}
    write_with(toolkit, "{}.")
    generation.draft_case(OUTLINE, toolkit, quietly, keep=done.update)
    write_with(toolkit, "{} with my brother.")
    kept = {step: lines for step, lines in done.items() if not step.startswith("facts")}
    assert "brother" not in generation.draft_case(OUTLINE, toolkit, quietly, kept).model_dump_json()
