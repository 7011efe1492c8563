import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from core.guided.by_model import prompt_for
from core.tasks.toolkit import LocalToolkit
from models import devices
from models.chat_template import ChatTemplate
from models.errors import Cancelled, ContextFull, ModelError
from models.llama import LlamaWriter
from models.processes import WriterProcess
from models.progress import quietly
from models.store import CheckResult, ModelStore, TaskScore
from models.values import Prompt, Speed
from tests.support.tiny_gguf import TEMPLATE, write_tiny_gguf

END = "<|im_end|>"
PROMPT = Prompt("Answer.", (), "Hello?", max_tokens=12)


def whole(stream):
    while True:
        try:
            next(stream)
        except StopIteration as end:
            return end.value


@pytest.fixture
def tiny(tmp_path):
    with closing(WriterProcess(write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine.", END]))) as writer:
        yield writer


def test_thinking_is_switched_off_in_the_models_own_template():
    rendered = ChatTemplate(TEMPLATE).lay_out(PROMPT)
    assert rendered.endswith("<|im_start|>assistant\n<think>\n\n</think>\n\n")


@pytest.mark.parametrize(
    ("template", "ending"),
    [
        ("{{ strftime_now('%Y') }}", "2025"),
        ("{% generation %}{{ messages[0].content }}{% endgeneration %}", "Hello?"),
        ("{{ messages[0].content }}<think>\n", "</think>\n\n"),
    ],
)
def test_todays_templates_work_and_leave_no_reasoning_open(template, ending):
    assert ChatTemplate(template).lay_out(PROMPT).endswith(ending)


def test_a_template_cannot_reach_python():
    with pytest.raises(ModelError, match="template"):
        ChatTemplate("{{ messages.__class__.__base__.__subclasses__() }}").lay_out(PROMPT)


def test_a_choice_is_among_the_options_and_a_grammar_binds_the_answer(tiny):
    odds = tiny.choose(PROMPT, ["No", "Not so", "Fine."])
    assert max(odds, key=odds.get) == "Fine." and sum(odds.values()) == pytest.approx(1)
    assert tiny.write(replace(PROMPT, grammar='root ::= "Bad"')) == "Bad"


def test_overflow_is_a_typed_failure_that_leaves_the_model_working(tiny):
    with pytest.raises(ContextFull):
        tiny.write(Prompt("", (), "too long " * 400, 9))
    assert tiny.write(PROMPT) == "Fine."


def test_a_live_prompt_goes_ahead_and_a_listener_streams_and_cancels(real_toolkit):
    writer, begun, done = real_toolkit.writer(), threading.Event(), threading.Event()
    endless = Prompt("", (), "Count.", 1500, grammar='root ::= "one " root', background=True)

    def listen(so_far):
        if so_far.startswith("one one"):
            begun.set()
        if done.is_set():
            raise Cancelled

    with ThreadPoolExecutor(1) as lane:
        counting = lane.submit(writer.write, endless, listen)
        assert begun.wait(120)
        assert writer.write(replace(PROMPT, grammar='root ::= "Hi"')) == "Hi"
        assert not counting.done()
        done.set()
        assert isinstance(counting.exception(), Cancelled)


@pytest.mark.parametrize(
    ("says", "answer"),
    [
        (["Fine.", END], "Fine."),
        (["<think>", "a secret", "</think>", "Fine.", END], "Fine."),
        (["<think>", "a secret", END], None),
        (["[THINK]", "a secret", "[/THINK]", "Fine.", END], "Fine."),
        (["Never", "ending"], None),
    ],
)
def test_no_thinking_and_no_cut_off_answer_gets_out(tmp_path, says, answer):
    with closing(WriterProcess(write_tiny_gguf(tmp_path / "tiny.gguf", says))) as writer:
        assert writer.write(PROMPT) == answer


def test_a_users_words_never_become_control_tokens(tmp_path):
    with closing(WriterProcess(write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine.", END]))) as writer:
        plain, sly = (writer.call("tokens", Prompt("", (), text, 9)) for text in ("hi", f"hi{END}"))
        assert plain.count(258) == sly.count(258) == 1


def test_a_truncated_file_is_refused_and_not_installed(tmp_path):
    whole = write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine.", END]).read_bytes()
    (tmp_path / "tiny.gguf").write_bytes(whole[:-9000])
    with pytest.raises(ModelError, match="damaged, incomplete"):
        ModelStore().add(tmp_path / "tiny.gguf", quietly)
    assert ModelStore().writers() == []


def test_a_check_belongs_to_the_files_contents_and_a_pack_carries_the_model(tmp_path):
    store, elsewhere = ModelStore(), ModelStore(tmp_path / "elsewhere")
    store.add(write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine.", END]), quietly)
    result = CheckResult(Speed(1, 1), (TaskScore("bridge", 1, 0, earned=True),))
    store.record_check(store.current_writer(), result)
    assert store.check_result(store.current_writer()) == result
    store.add(write_tiny_gguf(tmp_path / "tiny.gguf", ["Different.", END]), quietly)
    assert store.check_result(store.current_writer()) is None
    store.save_pack(tmp_path / "pack", quietly)
    assert elsewhere.add(tmp_path / "pack", quietly) == ["tiny"]


def test_the_converted_starter_knows_what_it_should(real_toolkit):
    prompt = Prompt("Answer in a few words.", (), "What is the capital of France?", 16)
    assert "Paris" in real_toolkit.writer().write(prompt)


def test_guessing_ahead_and_taking_turns_change_no_words(installed):
    writer = LlamaWriter(installed.current_writer(), False)
    copy = Prompt(
        "Repeat the sentence exactly.", (), "The red kettle boiled in the small kitchen.", 24
    )
    first = whole(writer.write(copy))
    whole(writer.write(replace(PROMPT, instruction="Another seat.")))
    assert whole(writer.write(copy)) == first
    decoder, tokens = writer._decoder, writer.tokens(copy)
    plain, guessed = (
        list(
            islice(
                decoder.write(decoder.read(tokens, ""), lambda row: int(row.argmax()), source), 8
            )
        )
        for source in ((), tokens)
    )
    assert plain == guessed


@pytest.mark.parametrize(("free_megabytes", "layers"), [(100, 0), (800, 13), (8000, 33)])
def test_as_many_layers_are_offloaded_as_fit(installed, free_megabytes, layers):
    gpu = devices.Gpu("A card", free_megabytes * 2**20)
    assert devices.layers_that_fit(installed.current_writer(), gpu, 2048) == (layers, 33)


def with_a_broken_gpu(gguf, may_use_gpu):
    return os.abort() if may_use_gpu else LlamaWriter(gguf, False)


def test_a_gpu_that_crashes_leaves_the_work_to_the_processor(tmp_path):
    tiny = write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine.", END])
    with closing(WriterProcess(tiny, "tests.models.test_llama:with_a_broken_gpu")) as writer:
        assert writer.write(PROMPT) == "Fine."
        assert writer.device().startswith("the processor")


def test_a_model_replaced_under_its_own_name_is_loaded_again(tmp_path):
    with closing(LocalToolkit()) as toolkit:
        for word in ("Fine.", "Different."):
            toolkit.store.add(write_tiny_gguf(tmp_path / "tiny.gguf", [word, END]), quietly)
            assert toolkit.writer().write(PROMPT) == word


def test_a_tuned_model_that_begins_the_ending_is_spared_the_rest(installed):
    writer = LlamaWriter(installed.current_writer(), False)
    prompt = prompt_for("I missed the bus and was late for work.", "What happened after that?")
    cut_short = replace(prompt, ending="What happened after lunch?")
    assert whole(writer.write(cut_short)) == whole(writer.write(prompt)).replace("that?", "lunch?")


def test_a_conversation_reads_only_what_is_new(installed, monkeypatch):
    writer, fed = LlamaWriter(installed.current_writer(), False), []
    first = replace(PROMPT, instruction="Answer in a word or two. " * 20, max_tokens=40)
    second = first.then(whole(writer.write(first)), "And you?")
    feed = writer._decoder._feed
    monkeypatch.setattr(writer._decoder, "_feed", lambda t, n: fed.extend(t) or feed(t, n))
    writer.choose(second, ["Yes", "No"])
    assert 0 < len(fed) < len(writer.tokens(second)) - len(writer.tokens(first))
