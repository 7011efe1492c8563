"""Turns sound into words as it arrives, from a file or a microphone, in constant memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from core.domain.heard import Heard, Phrase
from core.reading.speech.frames import (
    FRAME_SECONDS,
    Frames,
    Mask,
    clips_in,
    frames_in,
    runs,
    speech_in,
    widened,
)
from models.speech.values import FRAME, Ears, Odds, Samples, Word
from models.values import packed

_CLIPS_AT_ONCE = 4
# All in seconds. The detector needs a run-up, and Whisper's times are only so exact.
_RUN_UP, _SLACK, _LONGEST_WORD = 2.0, 0.5, 1.2
_PHRASE_PAUSE, _SHORTEST_GAP, _WORTH_A_RETRY = 0.45, 1.5, 2.0
_FAINT_SPEECH, _ABOVE_THE_ROOM = 0.1, 4


class Transcriber:
    """`add` takes sound, and `settle` gives what was heard in as much of it as is complete.

    Speech is complete once it fills a clip, or `patience` seconds of silence have followed it.
    """

    def __init__(
        self, ears: Ears, hint: str, *, patience: float, voices: bool, start: float = 0
    ) -> None:
        self._ears, self._hint, self._patience, self._voices = ears, hint, patience, voices
        self._start = start
        self._sound: Samples = np.zeros(0, np.int16)
        self._odds: Odds = np.zeros(0, np.float32)

    def add(self, sound: Samples) -> None:
        self._sound = np.concatenate([self._sound, sound])
        known, whole = len(self._odds), len(self._sound) // FRAME
        if whole > known:
            first = max(known - frames_in(_RUN_UP), 0)
            odds = self._ears.speech_odds(self._sound[first * FRAME : whole * FRAME])
            self._odds = np.concatenate([self._odds, odds[known - first :]])

    def settle(self, *, all_of_it: bool = False) -> Heard:
        clips, end = clips_in(self._odds, self._patience), len(self._odds)
        if not all_of_it and clips and end - clips[-1][-1] <= frames_in(self._patience):
            end = int(clips.pop()[0])
        elif not all_of_it:
            # Speech may be beginning, too briefly as yet to be found.
            end = max(end - frames_in(_RUN_UP), int(clips[-1][-1]) + 1 if clips else 0)
        words = [*chain.from_iterable(self._words_in(clips))]
        phrases = [*self._with_voices(_phrases(words))]
        heard = Heard(
            self._start + end * FRAME_SECONDS,
            tuple(replace(each, words=tuple(map(self._dated, each.words))) for each in phrases),
            tuple(self._gaps(words, end)),
        )
        self._start, self._sound, self._odds = (
            heard.until,
            self._sound[end * FRAME :],
            self._odds[end:],
        )
        return heard

    def so_far(self) -> list[Word]:
        """A first reading of the speech that is not yet complete."""
        clips = clips_in(self._odds, self._patience)
        return [word for words in self._read(clips, self._hint) for word in words]

    def _words_in(self, clips: Sequence[Frames]) -> Iterator[list[Word]]:
        """Whisper may loop, or pass over some speech. It seldom does so again, in shorter clips."""
        for clip, words in zip(clips, self._read(clips, self._hint), strict=True):
            if (missed := self._missed(clip, words)) > frames_in(_WORTH_A_RETRY):
                again = [*chain.from_iterable(self._read(self._halves(clip), ""))]
                words = again if self._missed(clip, again) < missed else words
            yield words

    def _read(self, clips: Sequence[Frames], hint: str) -> Iterator[list[Word]]:
        speech = speech_in(self._odds)
        for first in range(0, len(clips), _CLIPS_AT_ONCE):
            some = clips[first : first + _CLIPS_AT_ONCE]
            read = self._ears.words_in([*map(self._samples, some)], hint)
            for clip, words in zip(some, read, strict=True):
                yield [_placed(word, clip, speech) for word in words]

    def _halves(self, clip: Frames) -> list[Frames]:
        third = len(clip) // 3
        return np.split(clip, [third + int(self._odds[clip[third : 2 * third]].argmin())])

    def _missed(self, clip: Frames, words: Sequence[Word]) -> int:
        return int((speech_in(self._odds) & ~self._worded(words))[clip].sum())

    def _worded(self, words: Sequence[Word]) -> Mask:
        worded = np.zeros(len(self._odds), bool)
        for word in words:
            worded[frames_in(word.start) : frames_in(word.end) + 1] = True
        return widened(worded, _SLACK)

    def _gaps(self, words: Sequence[Word], end: int) -> Iterator[tuple[float, float]]:
        """Where there are no words, and yet something like speech, or well above the room's hum."""
        if not end:
            return
        loudness = self._samples(np.arange(end)).reshape(end, FRAME).std(axis=1)
        is_loud = loudness > _ABOVE_THE_ROOM * max(float(np.percentile(loudness, 10)), 1)
        unworded = ((self._odds[:end] > _FAINT_SPEECH) | is_loud) & ~self._worded(words)[:end]
        for first, last in runs(widened(unworded, _SLACK)):
            if unworded[first:last].sum() >= frames_in(_SHORTEST_GAP):
                yield self._start + first * FRAME_SECONDS, self._start + last * FRAME_SECONDS

    def _with_voices(self, phrases: list[Phrase]) -> list[Phrase]:
        if not (phrases and self._voices):
            return phrases
        speech, clips = speech_in(self._odds), []
        for phrase in phrases:
            frames = np.arange(frames_in(phrase.start), frames_in(phrase.end) + 2)
            frames = frames.clip(max=len(speech) - 1)
            clips.append(self._samples(frames[speech[frames]] if speech[frames].any() else frames))
        prints = self._ears.voiceprints(clips)
        return [replace(each, voice=packed(v)) for each, v in zip(phrases, prints, strict=True)]

    def _samples(self, frames: Frames) -> Samples:
        return self._sound[: len(self._odds) * FRAME].reshape(-1, FRAME)[frames].ravel()

    def _dated(self, word: Word) -> Word:
        start, end = (round(float(self._start + each), 2) for each in (word.start, word.end))
        return Word(word.text, start, end, round(word.probability, 2))


def _placed(word: Word, clip: Frames, speech: Mask) -> Word:
    """The word at its time in the sound. Whisper counts the pause before a word as part of it."""
    first = min(frames_in(word.start), len(clip) - 1)
    frames = clip[first : max(frames_in(word.end), first + 1)]
    stretches = np.split(
        frames[speech[frames]], np.flatnonzero(np.diff(frames[speech[frames]]) > 1) + 1
    )
    voiced = max(reversed(stretches), key=len)
    frames = (voiced if len(voiced) else frames)[-frames_in(_LONGEST_WORD) :]
    return replace(word, start=frames[0] * FRAME_SECONDS, end=(frames[-1] + 1) * FRAME_SECONDS)


def _phrases(words: Sequence[Word]) -> list[Phrase]:
    """The words, cut wherever another person may have begun."""
    cuts = [
        place
        for place, (last, word) in enumerate(pairwise(words), start=1)
        if last.text.rstrip('"”').endswith((*".?!",)) or word.start - last.end > _PHRASE_PAUSE
    ]
    return [Phrase(tuple(words[a:b])) for a, b in pairwise([0, *cuts, len(words)]) if b > a]
