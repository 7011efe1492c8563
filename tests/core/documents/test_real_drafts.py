"""Drafts and routing with the shipped weights."""

import pytest

from core.documents.templates import BUILT_IN_NOTES
from core.reading.school import recommend_with
from core.text.transcripts.reading import read_text
from desktop.cli.recap_commands import Draftable, draft_of


def entries(text, document, toolkit):
    sections = draft_of(read_text(text), Draftable(document), toolkit)["sections"]
    return {
        section["title"]: " ".join(e["text"] for e in section["entries"]) for section in sections
    }


@pytest.mark.parametrize("document", Draftable)
def test_a_cancellation_is_not_made_into_a_meeting(real_toolkit, document):
    drafted = entries("Client cancelled.", document, real_toolkit)
    if document.upper() in BUILT_IN_NOTES:
        assert drafted.pop("Session details") == "Client cancelled."
    assert not any(drafted.values())


def test_a_technique_that_was_only_proposed_is_not_recorded_as_delivered(real_toolkit):
    recap = "She is sleeping badly. Plan to try a responsibility pie next week."
    drafted = entries(recap, "birp", real_toolkit)
    assert (drafted["Intervention"], drafted["Plan"]) == (
        "",
        "Plan to try a responsibility pie next week.",
    )


def test_facts_at_the_start_middle_and_end_of_12000_words_all_surface(real_toolkit):
    chat = (
        "T: Did you find the new car park all right today?\nC: Oh yes, thanks, "
        "no trouble at all there.\n" * 300
    )
    facts = (
        "I work as a bus driver and live with my two daughters.",
        "I drink a bottle of wine every night.",
        "I want to get back to playing football by spring.",
    )
    text = chat.join(f"T: Tell me more.\nC: {fact}\n" for fact in facts)
    drafted = entries(text, "soap", real_toolkit)["Subjective"]
    assert len(text.split()) > 12_000
    assert all(words in drafted for words in ("bus driver", "bottle of wine", "football"))


@pytest.mark.parametrize(
    ("case", "school"),
    [
        ("She is certain that colleagues think her stupid, so she avoids all meetings.", "CBT"),
        ("Well now after his fourth depression, he broods for hours and dreads the next.", "MBCT"),
        (
            "She copes well in general, and wants a practical plan for "
            "sharing chores with her son.",
            "SFBT",
        ),
        ("Referred by her doctor on Tuesday. She is 41 and lives nearby.", None),
        ("", None),
    ],
)
def test_routing_gives_its_evidence_or_says_there_is_too_little(real_toolkit, case, school):
    found = recommend_with(real_toolkit, [case])
    assert (found.school, bool(found.reasons)) == (school, bool(school))
    assert all(reason.quote in case for reason in found.reasons)
