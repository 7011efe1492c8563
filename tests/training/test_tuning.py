import json
from contextlib import closing

import pytest

import assets
from core.domain.guided_course import Heard, Line
from core.domain.vocabulary import Role
from core.guided.learned_policy import Learned
from core.guided.protocols import ENGINE
from core.guided.working_memory import Working
from core.practice.client import voice
from desktop.cli.commands import run
from models.actor import ACTOR_FILE
from models.chat_template import bare
from models.processes import WriterProcess
from models.values import packed
from tests.support.scripted import ScriptedEmbedder, ScriptedWriter
from tests.support.tiny_checkpoint import write_tiny_checkpoint
from training import EXAMPLES
from training.wording import corpus, preferences

TURN = corpus.Worded(
    seat="client", heard="Your age?", planned="I'm 58.", said="Um. I'm 58.", style="upset"
)


def test_the_shipped_exemplars_cover_both_seats_and_every_style():
    written = corpus.exemplars(EXAMPLES / "wording")
    assert len({each.style for each in written}) == 7
    assert [each.said for each in written if each.seat == "client" and each.fault(None)] == []


def test_the_best_and_worst_of_four_candidates_make_a_pair(toolkit):
    said = ["I'm 58.", "Look, I'm 58, if you must know.", "I'm 30.", None]
    (pair,) = preferences.pairs([TURN], ScriptedWriter(lambda prompt: said[prompt.seed]), toolkit)
    assert (pair["chosen"], pair["rejected"]) == (said[1], said[2])
    assert [*preferences.pairs([TURN], ScriptedWriter("I'm 30."), toolkit)] == []


def test_a_real_corpus_is_filtered_and_its_turns_can_be_paired(real_home, real_toolkit, tmp_path):
    for _ in range(2):
        assert run(["tune", "corpus", str(tmp_path), "--sessions", "1"]) == 0
    (line,) = (tmp_path / "corpus.jsonl").read_text().splitlines()
    dialogue = corpus.Dialogue.model_validate_json(line)
    assert dialogue.case not in corpus.KEPT_OUT
    assert {each.seat for each in dialogue.worded} == {"therapist", "client"}
    assert not any("ending my life" in each.said for each in dialogue.worded)
    pair = next(preferences.pairs(dialogue.worded, real_toolkit.writer(), real_toolkit))
    assert pair["chosen"] != pair["rejected"]


@pytest.mark.parametrize("options", [[], ["--full"]])
def test_a_small_real_run_goes_from_sft_through_dpo_to_a_gguf(tmp_path, options):
    folder, base = tmp_path / "run", ["--base", str(write_tiny_checkpoint(tmp_path / "base"))]
    (tmp_path / "lines.txt").write_text("upset | Your age? | I'm 58. | Look, I'm 58.\n" * 16)
    assert run(["tune", "sft", str(folder), "--exemplars", str(tmp_path), *base, *options]) == 0
    pair = {
        "task": voice.CLIENT_TURN,
        "prompt": "Say: I'm 58.",
        "chosen": "Look.",
        "rejected": "No.",
    }
    (folder / "dpo.jsonl").write_text(f"{json.dumps(pair)}\n" * 8)
    assert run(["tune", "dpo", str(folder), *base]) == 0
    for stage in ("base", "sft", "dpo"):
        assert (
            run(
                [
                    "tune",
                    "export",
                    str(folder),
                    "--stage",
                    stage,
                    "--gguf",
                    str(tmp_path / stage) + ".gguf",
                    *base,
                ]
            )
            == 0
        )
    assert (tmp_path / "sft.gguf").read_bytes()[-9000:] != (tmp_path / "base.gguf").read_bytes()[
        -9000:
    ]
    with closing(WriterProcess(tmp_path / "dpo.gguf")) as writer:
        assert len(writer.call("tokens", TURN.prompt)) <= len(bare(TURN.prompt.text))


def test_a_small_real_run_of_ppo_gives_a_policy_that_the_engine_can_use(real_home, tmp_path):
    assert run(["train-policy", "--steps", "6", "--out", str(tmp_path)]) == 0
    heard = Heard(embedding=packed(ScriptedEmbedder().embed(["I feel low"])[0]))
    working = Working(
        protocol="first-session", lines=[Line(role=Role.CLIENT, text="", heard=heard)], reflected=1
    )
    for folder in (tmp_path, assets.path("weights", "policy")):
        assert Learned(folder / ACTOR_FILE)(working) in ENGINE.intentions
