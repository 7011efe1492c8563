"""Whisper, on CTranslate2. It has its own process, since torch's threads clash with it."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import ctranslate2
import numpy as np
import psutil
from tokenizers import Tokenizer

from models.speech.spectra import FILTERS_FILE, Spectra, mel_power, wave_of
from models.speech.values import RATE, Samples, Word

_CLIP, _STEPS_A_SECOND = 30 * RATE, 50
_LONGEST_HINT, _MOST_TOKENS = 200, 224
# Whisper's own tests for a loop, and for words that were made up from no speech.
_LOOPING, _NO_SPEECH, _UNLIKELY = 2.4, 0.6, -1.0


class Whisper:
    def __init__(self, folder: Path) -> None:
        cores = min(psutil.cpu_count(logical=False) or 2, 8)
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", intra_threads=max(cores, 2)
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True
        self._filters = np.load(folder / FILTERS_FILE)
        ids = self._tokenizer.get_vocab()
        names = ("endoftext", "startofprev", "startoftranscript", "notimestamps")
        self._end, self._before, self._start, self._untimed = (ids[f"<|{n}|>"] for n in names)

    def words_in(self, clips: Sequence[Samples], hint: str) -> list[list[Word]]:
        features = ctranslate2.StorageView.from_array(np.stack([*map(self._features, clips)]))
        encoded = self._model.encode(features)
        hinted = self._tokenizer.encode(f" {hint}", add_special_tokens=False).ids[:_LONGEST_HINT]
        prompt = [*([self._before, *hinted] if hint else []), self._start, self._untimed]
        results = self._model.generate(
            encoded,
            [prompt] * len(clips),
            beam_size=1,
            max_length=2 * _MOST_TOKENS,
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = [self._believed(result) for result in results]
        lengths = [len(clip) * 2 * _STEPS_A_SECOND // RATE for clip in clips]
        # The library cannot align an empty text.
        padded = [each or [0] for each in tokens]
        aligned = self._model.align(encoded, [self._start], padded, lengths)
        return [self._words(*pair) for pair in zip(tokens, aligned, strict=True)]

    def _features(self, clip: Samples) -> Spectra:
        wave = np.pad(wave_of(clip), (0, _CLIP - len(clip)))
        levels = np.log10(np.maximum(mel_power(wave, self._filters), 1e-10))
        return np.ascontiguousarray((np.maximum(levels, levels.max() - 8).T + 4) / 4, np.float32)

    def _believed(self, result: ctranslate2.models.WhisperGenerationResult) -> list[int]:
        tokens = [token for token in result.sequences_ids[0] if token < self._end]
        text = self._tokenizer.decode(tokens).encode()
        is_a_loop = len(text) > _LOOPING * len(zlib.compress(text))
        is_made_up = result.no_speech_prob > _NO_SPEECH and result.scores[0] < _UNLIKELY
        return [] if is_a_loop or is_made_up else tokens

    def _words(self, tokens: list[int], aligned: object) -> list[Word]:
        if not tokens:
            return []
        places, steps = np.array(aligned.alignments).T  # type: ignore[attr-defined]
        odds = aligned.text_token_probs  # type: ignore[attr-defined]
        reached = np.searchsorted(places, np.arange(len(tokens) + 1)).clip(max=len(steps) - 1)
        times = steps[reached] / _STEPS_A_SECOND
        pieces = [self._tokenizer.decode([token]) for token in tokens]
        firsts = [n for n, piece in enumerate(pieces) if n == 0 or piece.startswith(" ")]
        words = []
        for first, after in pairwise([*firsts, len(tokens)]):
            # Punctuation takes up the pause after its word, and a doubt about it is no matter.
            voiced = [n for n in range(first, after) if any(map(str.isalnum, pieces[n]))] or [first]
            text = self._tokenizer.decode(tokens[first:after])
            start, end = float(times[voiced[0]]), float(times[voiced[-1] + 1])
            words.append(Word(text, start, end, min(odds[n] for n in voiced)))
        return words
