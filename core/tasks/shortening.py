"""The wording model's two shortening tasks. No line leaves here unchecked."""

from core.text.english.faithful import is_faithful
from core.text.english.trim import as_sentence, trim
from models.values import Prompt, Writer

BRIDGE = "bridge"
PARAPHRASE = "paraphrase"
_RULES = "Use only its own words, in order. Keep every name, number and “not”."
_QUOTES = (
    "so I, um, I went back to the gym on Monday, which, you know, was a really big deal for me",
    "I haven't been sleeping, like, at all really, maybe four hours, and it's just wearing me down",
    "it was my brother Sam, he rang me up out of the blue and it was actually quite a nice chat",
)
_TASKS = {
    BRIDGE: (
        f"Shorten the quote to at most twelve words. {_RULES}",
        (
            "I went back to the gym on Monday, a big deal",
            "I haven't been sleeping, maybe four hours",
            "my brother Sam, he rang and it was a nice chat",
        ),
    ),
    PARAPHRASE: (
        f"Rewrite the client's words as one short line of a clinical note. {_RULES}",
        (
            "Went back to the gym on Monday, which was a big deal.",
            "Has not been sleeping, maybe four hours.",
            "Was their brother Sam; he rang and it was a nice chat.",
        ),
    ),
}


def reword(task: str, quote: str, writer: Writer) -> str | None:
    """The wording model's shorter line for a quote.

    None if the line fails its check, or is no shorter than the trimmed quote.
    """
    instruction, answers = _TASKS[task]
    examples = tuple(zip(_QUOTES, answers, strict=True))
    line = writer.write(Prompt(instruction, examples, " ".join(quote.split()), max_tokens=48))
    line = (line or "").strip('"“” ')
    if len(line.split()) >= len(trim(quote).split()) or not is_faithful(quote, line):
        return None
    return as_sentence(line) if task == PARAPHRASE else line
