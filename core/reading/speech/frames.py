"""Finds the speech in a run of frames, and cuts it into clips that Whisper can take."""

import numpy as np
from numpy.typing import NDArray

from models.speech.values import FRAME, RATE, Odds

Mask = NDArray[np.bool_]
Frames = NDArray[np.intp]
FRAME_SECONDS = FRAME / RATE
_SURE, _LIKELY, _FEWEST_SURE = 0.5, 0.25, 3
# A word's soft start and end lie outside what the detector finds.
_MARGIN = 0.3
_LONGEST_CLIP = 29.5


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def runs(mask: Mask) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def widened(mask: Mask, seconds: float) -> Mask:
    wider, reach = mask.copy(), frames_in(seconds)
    for start, end in runs(mask):
        wider[max(start - reach, 0) : end + reach] = True
    return wider


def speech_in(odds: Odds) -> Mask:
    speech = np.zeros(len(odds), bool)
    for start, end in runs(odds > _LIKELY):
        speech[start:end] = (odds[start:end] > _SURE).sum() >= _FEWEST_SURE
    return speech


def clips_in(odds: Odds, patience: float) -> list[Frames]:
    """The frames of each clip, with long silences left out, so that no words are made up in them.

    A clip ends at a pause of `patience` seconds or else, when it is full, at its best pause.
    """
    kept = np.flatnonzero(widened(speech_in(odds), _MARGIN))
    clips, most = [], frames_in(_LONGEST_CLIP)
    for rest in np.split(kept, np.flatnonzero(np.diff(kept) > frames_in(patience)) + 1):
        while len(rest) > most:
            cut = _best_pause(rest[: most + 1], odds)
            clips.append(rest[:cut])
            rest = rest[cut:]
        clips += [rest] if len(rest) else []
    return clips


def _best_pause(frames: Frames, odds: Odds) -> int:
    """Where in the last third of the frames it is quiet for longest."""
    quiet = np.convolve(1 - odds[frames], np.hanning(frames_in(0.7)), "same")
    quiet[1:] += np.minimum(np.diff(frames) - 1, frames_in(0.5))
    earliest = 2 * len(frames) // 3
    return earliest + int(quiet[earliest:].argmax())
