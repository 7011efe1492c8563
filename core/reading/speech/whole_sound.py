"""Transcribes sound that is all there already."""

from collections.abc import Iterable, Iterator, Sequence

from core.domain.heard import Heard
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.reading.speech.speakers import spoken_turns
from core.reading.speech.transcriber import Transcriber
from core.text.english.dictated import as_typed
from models.speech.values import Ears, Samples

# In seconds. Clips are read fastest when they are full, and several at once.
PATIENCE, STRETCH = 10.0, 120


def heard_in(stretches: Iterable[Samples], ears: Ears, hint: str) -> Iterator[Heard]:
    transcriber = Transcriber(ears, hint, patience=PATIENCE, voices=True)
    for sound in stretches:
        transcriber.add(sound)
        yield transcriber.settle()
    yield transcriber.settle(all_of_it=True)


def turns_in(heard: Sequence[Heard], people: int | None = None) -> list[Turn]:
    return spoken_turns([phrase for each in heard for phrase in each.phrases], people)


def as_dictated(turns: Sequence[Turn]) -> list[Turn]:
    """All that was said, as the clinician's own recap."""
    text = as_typed(" ".join(turn.text for turn in turns))
    return [Turn("", Role.RECAP, text, turns[0].start, turns[-1].end)] if text else []
