"""Transcribes a tape, a stretch at a time. After a crash or a lock it goes on where it was."""

from collections.abc import Iterable

from core.reading.speech.transcriber import Transcriber
from core.reading.speech.whole_sound import PATIENCE, STRETCH
from core.vault.tapes import Tape
from models.progress import Progress
from models.speech.values import Ears, Samples

# In seconds. Sound is settled a frame at a time, so its very end may be left over.
_LEFT_OVER = 0.1


class Transcription:
    def __init__(self, tape: Tape, hint: str) -> None:
        self.tape, self.heard, self._hint = tape, tape.heard(), hint
        self._read = self.until
        self._transcriber: Transcriber | None = None

    @property
    def until(self) -> float:
        return self.heard[-1].until if self.heard else 0

    @property
    def is_done(self) -> bool:
        return self.tape.seconds - self.until < _LEFT_OVER

    @property
    def is_behind(self) -> bool:
        return self.tape.seconds - self._read > STRETCH / 2

    def advance(self, ears: Ears, *, is_growing: bool) -> None:
        """Takes in the next stretch. While the tape `is_growing`, unfinished speech waits."""
        transcriber = self._transcriber or Transcriber(
            ears, self._hint, patience=PATIENCE, voices=True, start=self.until
        )
        start = self._read if self._transcriber else self.until
        end = min(start + STRETCH, length := self.tape.seconds)
        # If this fails, the next call starts again from what was last kept.
        self._transcriber = None
        transcriber.add(self.tape.sound(start, end))
        heard = transcriber.settle(all_of_it=end == length and not is_growing)
        # A recording that was discarded meanwhile must leave no words behind.
        if heard.until > self.until and self.tape.seconds:
            self.tape.add_heard(heard)
            self.heard = [*self.heard, heard]
        self._transcriber, self._read = transcriber, end

    def finish(self, ears: Ears, progress: Progress) -> None:
        while not self.is_done:
            progress("Transcribing", int(self.until), self.tape.seconds)
            self.advance(ears, is_growing=False)


def fill(tape: Tape, stretches: Iterable[Samples]) -> None:
    for sound in stretches:
        tape.add_sound(sound)
