"""Lays a prompt out in a GGUF's own chat template, and takes its reasoning out of an answer."""

import re
from datetime import date
from functools import cache
from typing import Any

from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from models.errors import ModelError
from models.values import Prompt

# The template sees only numbered slots, so user text cannot steer it.
_SLOT = re.compile("\ue000([0-9]+)\ue001")
# How each family of models opens its reasoning, and closes it.
_REASONING = {
    "<think>": "</think>",
    "[THINK]": "[/THINK]",
    "<|channel|>": "<|channel|>final<|message|>",
}
_THINKING = re.compile(
    "|".join(
        [
            *(f"^.*{re.escape(end)}" for end in _REASONING.values()),
            *(f"{re.escape(start)}.*$" for start in _REASONING),
        ]
    ),
    re.DOTALL,
)
_PLAIN_TEMPLATE = (
    "{% for m in messages %}{{ m.role | title }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)
# In a tuned GGUF, the tasks that it was tuned for, with spaces between.
TUNED_TASKS_KEY = "thoughtline.tasks"


class _Formatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        # Today's date would change every answer, and every cached opening, at midnight.
        return date(2025, 7, 1).strftime(f)


class ChatTemplate:
    """A model's template. `controls` are the spellings of its control tokens."""

    def __init__(
        self, source: str | None, bos: str = "", eos: str = "", controls: tuple[str, ...] = ()
    ) -> None:
        self._source, self._bos, self._eos = source or _PLAIN_TEMPLATE, bos, eos
        self._controls = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def lay_out(self, prompt: Prompt) -> str:
        """The whole prompt as one text, so that it is cut into tokens as it was in training."""
        # The instruction joins the first user turn, since not every template has a system role.
        contents = [*(text for example in prompt.examples for text in example), prompt.text]
        contents[0] = f"{prompt.instruction}\n\n{contents[0]}"
        text = _SLOT.sub(
            lambda slot: self.defused(contents[int(slot[1])]), self._frame(len(contents))
        )
        opened = (end for start, end in _REASONING.items() if text.rstrip().endswith(start))
        return text + "".join(f"{end}\n\n" for end in opened)

    def defused(self, text: str) -> str:
        """The user's text, with a space in whatever would spell a control token."""
        return self._controls.sub(lambda control: f"{control[0][0]} {control[0][1:]}", text)

    @cache  # noqa: B019  (There is one template to a process.)
    def _frame(self, count: int) -> str:
        messages: list[Any] = [
            {"role": "assistant" if index % 2 else "user", "content": f"\ue000{index}\ue001"}
            for index in range(count)
        ]
        try:
            formatter = _Formatter(self._source, eos_token=self._eos, bos_token=self._bos)
            return formatter(messages=messages, enable_thinking=False).prompt
        except Exception:
            raise ModelError("This model's chat template could not be used.") from None


def bare(text: str) -> str:
    """The whole prompt for a tuned model: the text and a cue, with no instruction or examples.

    Its answer follows after a space, and ends with the line.
    """
    return f"{text}\nTurn:"


def without_thinking(answer: str) -> str:
    """Drops a reasoning block, whether or not the answer both opens and closes it."""
    return _THINKING.sub("", answer)
