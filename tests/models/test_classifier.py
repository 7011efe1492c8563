from models.values import Passage

PASSAGES = [Passage("client:", "I always ruin everything."), Passage("note:", "Denies SI.")]


def test_classifiers_that_share_an_encoder_leave_each_other_alone(real_toolkit):
    first = real_toolkit.classifier("detectors").classify(PASSAGES)
    (_, sorted_note) = real_toolkit.classifier("recaps").classify(PASSAGES)
    assert real_toolkit.classifier("detectors").classify(PASSAGES) == first
    assert first[0].labels["distorted"]["yes"] > 0.5 < sorted_note.labels["kind"]["denial"]
