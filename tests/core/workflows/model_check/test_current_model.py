from contextlib import closing

import pytest

import assets
from core.tasks.toolkit import LocalToolkit
from core.tasks.writing import BRIDGE
from core.workflows.model_check.current_model import check, check_current_model
from core.workflows.model_check.labelled import read_labelled
from models.errors import Cancelled
from models.progress import quietly
from models.store import CheckResult, ModelStore, TaskScore
from models.values import Speed
from tests.support.scripted import ScriptedWriter
from tests.support.tiny_gguf import write_tiny_gguf


def test_a_model_that_beats_the_built_in_way_earns_that_task_alone(toolkit):
    schools = {
        c.text[:30]: c.labels[0].upper()
        for c in read_labelled(assets.path("checks", "routing.txt"))
    }
    knows_schools = ScriptedWriter(lambda prompt: schools.get(prompt.text[:30], "no idea"))
    score = toolkit.reader.score
    toolkit.reader.score = lambda context, text: undecided(score(context, f"{text} useless"))
    scores = check(knows_schools, toolkit, quietly, ["routing", BRIDGE]).tasks
    assert [(s.task, s.earned, s.score > s.built_in) for s in scores] == [
        ("routing", True, True),
        (BRIDGE, False, False),
    ]


@pytest.fixture
def checker(toolkit, monkeypatch):
    monkeypatch.setattr(LocalToolkit, "classifier", staticmethod(toolkit.classifier))


def undecided(scores):
    scores.labels["school"] = {"CBT": 0.4, "SFBT": 0.3, "MBCT": 0.3}
    return scores


def test_the_result_switches_tasks_on_and_off_for_a_real_gguf(tmp_path, checker):
    ModelStore().add(write_tiny_gguf(tmp_path / "tiny.gguf", ["Nonsense.", "<|im_end|>"]), quietly)
    with closing(LocalToolkit()) as toolkit:
        assert toolkit.writer_for(BRIDGE) is None
        won = CheckResult(Speed(1, 1), (TaskScore(BRIDGE, 1, 0, earned=True),))
        toolkit.store.record_check(toolkit.store.current_writer(), won)
        assert toolkit.writer_for(BRIDGE) and toolkit.writer_for("routing") is None
        assert check_current_model(toolkit, quietly, [BRIDGE]).speed.writing > 0
        assert toolkit.writer_for(BRIDGE) is None


def test_a_cancelled_check_records_nothing(tmp_path, checker):
    def cancel_part_way(step, done, total):
        if done == 3:
            raise Cancelled

    ModelStore().add(write_tiny_gguf(tmp_path / "tiny.gguf", ["Nonsense.", "<|im_end|>"]), quietly)
    with closing(LocalToolkit()) as toolkit, pytest.raises(Cancelled):
        check_current_model(toolkit, cancel_part_way, [BRIDGE])
    assert toolkit.store.check_result(toolkit.store.current_writer()) is None
