"""Has a model that has earned it speak as the client, one checked sentence at a time."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import assets
from core.domain.roleplay import Roleplay
from core.practice.client import believable
from core.practice.client.knowledge import sayable
from core.practice.client.phrases import STYLES
from core.practice.client.reaction import Reaction
from core.practice.client.retrieval import key_stems, nearest
from core.text.english.sentences import sentences
from models.errors import Cancelled
from models.values import Listener, Prompt, Writer

SPEAKING = "client"
_ASSET = assets.toml("practice", "speaking.toml")
_MOST_SENTENCES, _MOST_TOKENS, _NOTES = 3, 90, 4
_TEMPERATURE = 0.3
_LEAST_KEPT = 0.5
_PLAIN_SPEECH = r"root ::= [A-Z0-9] [^\n*()\[\]]*"


class _Enough(Cancelled):
    pass


@dataclass
class _Speech:
    """Takes a model's words as they come, and passes on each whole sentence that holds."""

    reaction: Reaction
    listener: Listener
    most: int
    kept: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)

    def hear(self, so_far: str | None, *, ended: bool = False) -> None:
        written = [(so_far or "")[a:b].replace("’", "'") for a, b in sentences(so_far or "")]
        for sentence in written[len(self.kept) : None if ended else -1]:
            standing = believable.standing(sentence, self.kept, self.reaction)
            if standing not in believable.ALLOWED:
                raise _Enough
            self.kept.append(sentence)
            self.details += [sentence] if standing == "detail" else []
            self.listener(" ".join(self.kept))
            if len(self.kept) == self.most:
                raise _Enough


def spoken(reaction: Reaction, writer: Writer, seed: int, listener: Listener) -> str | None:
    """The reply in the model's words, or None if its first sentence is refused.

    If the case had no answer, these words become the reaction's own.
    """
    planned, is_free = " ".join(reaction.lines), reaction.kind == "unsure"
    speech = _Speech(reaction, listener, max(_MOST_SENTENCES, len(sentences(planned))))
    with suppress(_Enough):
        speech.hear(writer.write(_prompt(reaction, seed), speech.hear), ended=True)
    if not speech.kept:
        return None
    reaction.state.added += speech.details
    if is_free:
        reaction.kind, reaction.lines = "answer", speech.kept
    return " ".join([*speech.kept, *(() if is_free else _left_out(reaction, speech.kept))])


def _left_out(reaction: Reaction, kept: list[str]) -> list[str]:
    """What code chose to tell and the model did not. It is on record as told, so it is said."""
    said = key_stems(" ".join(kept))
    planned = " ".join(line for line in reaction.lines if len(key_stems(line)) > 2)
    parts = (planned[a:b] for a, b in sentences(planned))
    return [
        part for part in parts if len(said & key_stems(part)) < _LEAST_KEPT * len(key_stems(part))
    ]


def opening(roleplay: Roleplay) -> Prompt:
    """The conversation so far. It only ever grows at the end, so that no turn is read twice."""
    case = roleplay.case
    instruction = _ASSET["instruction"].format(
        name=case.name,
        first_name=case.first_name,
        age=case.age,
        style=STYLES[roleplay.style].lower(),
        personality=case.personal.personality,
        life=" ".join(case.answers[question][0] for question in _ASSET["life"]),
    )
    so_far = tuple((each.therapist, each.client) for each in roleplay.exchanges)
    return Prompt(instruction, so_far, "", _MOST_TOKENS, grammar=_PLAIN_SPEECH)


def _prompt(reaction: Reaction, seed: int) -> Prompt:
    if reaction.kind == "unsure":
        ask = _ASSET["improvise"].format(known=" ".join(_notes(reaction)))
    else:
        ask = _ASSET["say"].format(planned=" ".join(reaction.lines))
    text = f"{reaction.text}\n\n{ask}"
    return replace(opening(reaction.roleplay), text=text, temperature=_TEMPERATURE, seed=seed)


def _notes(reaction: Reaction) -> list[str]:
    """What may bear on the question. Only code tells a new memory, or speaks of risk."""
    free = [
        text
        for text, line in sayable(reaction).items()
        if not line.on_risk
        and (line.memory is None or line.memory.id in reaction.state.revealed)
        and text not in reaction.last_reply
    ]
    return nearest(f"{reaction.last_reply} {reaction.text}", free, _NOTES, reaction.embedder)
