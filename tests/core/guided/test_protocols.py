import pytest

import assets
from core.domain.errors import Refusal
from core.guided.protocols import PROTOCOL_FAULTS, read_protocols
from core.guided.working_memory import Working

SOUND = assets.path("protocols", "staged", "cbt.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('"CBT session"', '"CBT session', "line 1"),
        ("cap = 10", "", "cap"),
        ('"greet"', '"great"', "“great”"),
        ('"focus"', '"fokus"', "“fokus”"),
    ],
)
def test_a_protocol_with_a_mistake_is_left_out_and_named(tmp_path, right, wrong, named):
    (tmp_path / "sound.toml").write_text(SOUND, encoding="utf-8")
    (tmp_path / "mine.toml").write_text(SOUND.replace(right, wrong), encoding="utf-8")
    protocols, [fault] = read_protocols(tmp_path)
    assert [*protocols] == ["sound"] and "mine.toml" in fault and named in fault


def test_every_shipped_protocol_is_read():
    assert PROTOCOL_FAULTS == []


def test_a_course_whose_protocol_has_gone_names_the_file():
    saved = Working(protocol="cbt").saved().model_copy(update={"protocol": "mine"})
    with pytest.raises(Refusal, match=r"mine\.toml"):
        Working.resumed(saved)
