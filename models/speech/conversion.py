"""Converts a Whisper checkpoint for CTranslate2. Imported only in a converter's process."""

import shutil
from pathlib import Path

import numpy as np
from ctranslate2.converters import TransformersConverter
from transformers import WhisperFeatureExtractor, logging

from models.speech.spectra import FILTERS_FILE


class WhisperConversion:
    def __init__(self, checkpoint: Path, folder: Path) -> None:
        self._checkpoint, self._folder = checkpoint, folder

    def run(self) -> None:
        logging.disable_progress_bar()  # Its lock would outlive this process.
        converter = TransformersConverter(str(self._checkpoint))
        converter.convert(str(self._folder), quantization="int8", force=True)
        shutil.copy(self._checkpoint / "tokenizer.json", self._folder)
        filters = WhisperFeatureExtractor.from_pretrained(self._checkpoint).mel_filters
        np.save(self._folder / FILTERS_FILE, filters.astype(np.float32))
