"""Where there is speech, and whose. Imported only in its own process."""

from collections.abc import Sequence

import numpy as np
import torch
from safetensors.torch import load_file
from silero_vad import load_silero_vad

import assets
from models.speech.spectra import mel_power, wave_of
from models.speech.values import RATE, Odds, Samples
from models.values import Vectors

# The encoder was trained on 160 rows at a time, at -30 dB.
_ROWS, _STRIDE, _LOUDNESS = 160, 80, 10 ** (-30 / 20)


class Voices(torch.nn.Module):
    """Silero's voice detector, and Resemblyzer's speaker encoder."""

    filters: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.lstm = torch.nn.LSTM(40, 256, 3, batch_first=True)
        self.linear = torch.nn.Linear(256, 256)
        self.register_buffer("filters", torch.empty(201, 40))
        self.load_state_dict(load_file(assets.path("weights", "voices", "encoder.safetensors")))
        self._detector = load_silero_vad()

    @torch.inference_mode()
    def speech_odds(self, sound: Samples) -> Odds:
        odds = self._detector.audio_forward(torch.from_numpy(wave_of(sound)), RATE)
        return np.asarray(odds[0], np.float32)

    @torch.inference_mode()
    def voiceprints(self, clips: Sequence[Samples]) -> Vectors:
        pieces = [self._pieces(clip) for clip in clips]
        _, (states, _) = self.lstm(torch.cat(pieces))
        vectors = torch.nn.functional.normalize(self.linear(states[-1]).relu())
        means = [each.mean(0) for each in vectors.split([len(each) for each in pieces])]
        return np.asarray(torch.nn.functional.normalize(torch.stack(means)), np.float32)

    def _pieces(self, clip: Samples) -> torch.Tensor:
        wave = wave_of(clip)
        wave *= _LOUDNESS / max(float(np.sqrt(np.mean(wave**2))), 1e-5)
        rows = mel_power(wave, self.filters.numpy())
        # A short clip is repeated, since silence in its place would swamp the voice.
        rows = np.resize(rows, (max(len(rows), _ROWS), rows.shape[1]))
        starts = np.linspace(0, len(rows) - _ROWS, 1 + -(-(len(rows) - _ROWS) // _STRIDE))
        return torch.from_numpy(np.stack([rows[n : n + _ROWS] for n in starts.astype(int)]))
