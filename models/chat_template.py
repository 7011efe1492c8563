"""Lays a prompt out in a GGUF's own chat template, keeping user text apart from markup."""

import re
from dataclasses import dataclass

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from models.errors import ModelError
from models.values import Prompt

# The template sees only numbered slots, so user text can never become one of its control tokens.
_SLOT = re.compile("\ue000([0-9]+)\ue001")
_THINKING = re.compile(r"^.*</think>|<think>.*$", re.DOTALL)
_PLAIN_TEMPLATE = (
    "{% for m in messages %}{{ m.role | title }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)


# In a tuned GGUF, the tasks that it was tuned for, with spaces between.
TUNED_TASKS_KEY = "thoughtline.tasks"


@dataclass(frozen=True)
class Piece:
    text: str
    is_markup: bool


def lay_out(prompt: Prompt, template: str | None, bos: str = "", eos: str = "") -> list[Piece]:
    # The instruction joins the first user turn, since not every template has a system role.
    contents = [*(text for example in prompt.examples for text in example), prompt.text]
    contents[0] = f"{prompt.instruction}\n\n{contents[0]}"
    messages = [
        {"role": "assistant" if index % 2 else "user", "content": f"\ue000{index}\ue001"}
        for index in range(len(contents))
    ]
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    try:
        rendered = environment.from_string(template or _PLAIN_TEMPLATE).render(
            messages=messages,
            add_generation_prompt=True,
            enable_thinking=False,
            bos_token=bos,
            eos_token=eos,
        )
    except TemplateError:
        raise ModelError("This model's chat template could not be used.") from None
    return [
        Piece(contents[int(part)], is_markup=False) if index % 2 else Piece(part, is_markup=True)
        for index, part in enumerate(_SLOT.split(rendered))
        if part
    ]


def bare(text: str) -> str:
    """The whole prompt for a tuned model: the text and a cue, with no instruction or examples.

    Its answer follows after a space, and ends with the line.
    """
    return f"{text}\nTurn:"


def without_thinking(answer: str) -> str:
    """Drop a reasoning block, whether or not the answer both opens and closes it."""
    return _THINKING.sub("", answer)
