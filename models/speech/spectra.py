"""The spectrogram that both speech models were trained on."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from models.speech.values import Samples

WINDOW, HOP = 400, 160
FILTERS_FILE = "mel_filters.npy"
Spectra = NDArray[np.float32]
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def wave_of(sound: Samples) -> Spectra:
    return (sound / 2**15).astype(np.float32)


def mel_power(wave: Spectra, filters: Spectra) -> Spectra:
    """A row for every 10 ms, with the power in each of the filters' bands."""
    frames = sliding_window_view(np.pad(wave, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    # Not "@": the threads that BLAS starts would go on spinning, and slow the model down.
    return np.einsum("tf,fm->tm", np.abs(np.fft.rfft(frames * _HANN)) ** 2, filters)  # type: ignore[no-any-return]
