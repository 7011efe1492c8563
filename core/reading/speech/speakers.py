"""Tells the people in a recording apart by their voices."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from core.domain.heard import Phrase
from core.domain.sound import MOST_PEOPLE
from core.domain.turns import Span, Turn
from models.values import Vectors, unpacked

# A print of less speech than this says too little to define a voice, and more adds nothing.
_ENOUGH_SECONDS, _FULL_SECONDS = 1.2, 6.0
# Two groups are two people if their mean prints are less alike than this, and each says this much.
_ONE_VOICE, _LEAST_SECONDS = 0.86, 5.0
_ROUNDS, _SAMPLE_LETTERS = 10, 120
Weights = NDArray[np.float64]


def spoken_turns(phrases: Sequence[Phrase], people: int | None = None) -> list[Turn]:
    """The turns, with no roles. Speakers are numbered as they first speak.

    With no number of `people`, there are as many as have voices that are clearly apart.
    """
    if not phrases:
        return []
    prints = np.array([unpacked(phrase.voice) for phrase in phrases])
    voices = (prints @ _centres(prints, _weights(phrases), people).T).argmax(axis=1).tolist()
    names = {voice: f"Speaker {n}" for n, voice in enumerate(dict.fromkeys(voices), start=1)}
    turns = []
    for voice, pairs in groupby(zip(voices, phrases, strict=True), key=lambda pair: pair[0]):
        own = [phrase for _, phrase in pairs]
        text = " ".join(phrase.text for phrase in own)
        turns.append(Turn(names[voice], None, text, own[0].start, own[-1].end))
    return turns


def sample_of(speaker: str, turns: Sequence[Turn]) -> Span | None:
    """The opening of that speaker's longest turn, to know their voice by."""
    own = [n for n, turn in enumerate(turns) if turn.speaker == speaker and turn.start is not None]
    longest = max(own, key=lambda n: len(turns[n].text), default=None)
    return None if longest is None else Span.cut(turns, longest, 0, _SAMPLE_LETTERS)


def mean_print(phrases: Sequence[Phrase]) -> Vectors:
    return _centre(np.array([unpacked(phrase.voice) for phrase in phrases]), _weights(phrases))


def _weights(phrases: Sequence[Phrase]) -> Weights:
    seconds = np.array([phrase.end - phrase.start for phrase in phrases])
    return np.where(seconds < _ENOUGH_SECONDS, 0.01, np.minimum(seconds, _FULL_SECONDS))


def _centres(prints: Vectors, weights: Weights, people: int | None) -> Vectors:
    """Each voice's mean print, found by splitting the group that is least of one voice."""
    centres = _centre(prints, weights)[None]
    least_seconds = _ENOUGH_SECONDS if people else _LEAST_SECONDS
    while len(centres) < (people or MOST_PEOPLE):
        nearest = (prints @ centres.T).argmax(axis=1)
        tried = (
            (n, _split(prints[nearest == n], weights[nearest == n], least_seconds))
            for n in {*nearest}
        )
        splits = {n: pair for n, pair in tried if pair is not None}
        likeness = {n: pair[0] @ pair[1] for n, pair in splits.items()}
        least = min(likeness, key=likeness.__getitem__, default=None)
        if least is None or (not people and likeness[least] > _ONE_VOICE):
            break
        centres = _refined(
            np.vstack([np.delete(centres, least, 0), splits[least]]), prints, weights
        )
    return centres


def _split(prints: Vectors, weights: Weights, least_seconds: float) -> Vectors | None:
    apart = prints - np.average(prints, 0, weights)
    axis = np.linalg.eigh((apart.T * weights) @ apart)[1][:, -1]
    sides = (apart @ axis > 0, apart @ axis <= 0)
    if not all(side.any() for side in sides):
        return None
    pair = _refined(np.array([_centre(prints[s], weights[s]) for s in sides]), prints, weights)
    said = np.bincount((prints @ pair.T).argmax(axis=1), weights, minlength=2)
    return pair if said.min() >= least_seconds else None


def _refined(centres: Vectors, prints: Vectors, weights: Weights) -> Vectors:
    for _ in range(_ROUNDS):
        nearest = (prints @ centres.T).argmax(axis=1)
        for n in {*nearest}:
            centres[n] = _centre(prints[nearest == n], weights[nearest == n])
    return centres


def _centre(prints: Vectors, weights: Weights) -> Vectors:
    mean = np.average(prints, 0, weights)
    return np.asarray(mean / np.linalg.norm(mean), np.float32)
