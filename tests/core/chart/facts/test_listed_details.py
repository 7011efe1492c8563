import pytest

from core.chart.facts.listed_details import entry_for, with_medicine, without_medicine
from core.domain.facts import Medicine

RAISED = Medicine("sertraline", "100mg")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "Sertraline 100mg"),
        (
            "Sertraline 50mg od. Lithium 400mg. No aspirin.",
            "Sertraline 100mg. Lithium 400mg. No aspirin.",
        ),
        ("zopiclone 7.5mg / sertraline 50 mg", "zopiclone 7.5mg / Sertraline 100mg"),
        ("Sertraline, 50mg", "Sertraline 100mg"),
        ("Mirtazapine (rash, sertraline)", "Mirtazapine (rash, sertraline); Sertraline 100mg"),
        ("Allergic to sertraline", "Allergic to sertraline; Sertraline 100mg"),
    ],
)
def test_only_the_medicines_own_entry_changes_and_that_can_be_undone(before, after):
    assert with_medicine(before, RAISED) == after
    assert without_medicine(after, RAISED, entry_for(RAISED, before)) == before


def test_undoing_a_medicine_that_has_changed_again_changes_nothing():
    assert (
        without_medicine("Lithium; Sertraline 100mg", Medicine("sertraline"), "")
        == "Lithium; Sertraline 100mg"
    )
