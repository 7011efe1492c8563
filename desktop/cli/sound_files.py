"""Sound files, for the commands that read a session."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from core.domain.heard import Heard
from core.domain.turns import Turn, speakers
from core.reading.speech.by_ear import Doubt, Soundtrack
from core.reading.speech.hints import hint_for
from core.reading.speech.whole_sound import as_dictated, heard_in, turns_in
from core.tasks.toolkit import LocalToolkit
from core.text.transcripts.reading import Reading
from core.vault.tapes import Tape
from core.workflows.transcribing import Transcription, fill
from desktop.cli.output import showing_progress, tell
from desktop.sound.files import stretches_of


def heard_in_file(file: Path, *, dictated: bool) -> list[Heard]:
    with closing(LocalToolkit()) as toolkit, showing_progress() as progress:
        sound = stretches_of(file, progress, "Transcribing")
        return [*heard_in(sound, toolkit.ears(), hint_for(dictated=dictated))]


def heard_on_tape(file: Path, tape: Tape, hint: str) -> list[Heard]:
    """Puts the file on the tape, and transcribes it there."""
    with closing(LocalToolkit()) as toolkit, showing_progress() as progress:
        ears = toolkit.ears()
        fill(tape, stretches_of(file, progress, "Reading the sound"))
        (transcription := Transcription(tape, hint)).finish(ears, progress)
        return transcription.heard


def reading_of(heard: Iterable[Heard], people: int | None, *, as_note: bool) -> Reading:
    """Unless the user has said who speaks, one voice alone is the clinician's, dictating."""
    turns = turns_in([*heard], people)
    if not (as_note or people) and len(speakers(turns)) == 1:
        tell("One voice was heard, so this is taken as your own recap. If not, give --speakers.")
        as_note = True
    return Reading(as_dictated(turns) if as_note else turns, [])


def doubts_about(turns: Sequence[Turn], heard: Sequence[Heard]) -> list[dict[str, object]]:
    return [_printed(doubt) for doubt in Soundtrack(turns, heard).doubts()]


def _printed(doubt: Doubt) -> dict[str, object]:
    span = doubt.span
    where = {"turn": span and span.turn, "start": round(doubt.start, 2), "end": round(doubt.end, 2)}
    return {"kind": doubt.kind if span else "no text", "quote": span and span.quote, **where}
