"""The app's handle on the two speech processes."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from models.speech.values import Odds, Samples, Word
from models.values import Vectors
from models.worker import Worker


class SpeechProcesses:
    def __init__(self, whisper: Path) -> None:
        self._whisper = Worker("speech model", "models.speech.whisper:Whisper", whisper)
        self._voices = Worker("voice detector", "models.speech.voices:Voices")

    def speech_odds(self, sound: Samples) -> Odds:
        return cast(Odds, self._voices.call("speech_odds", sound))

    def words_in(self, clips: Sequence[Samples], hint: str) -> list[list[Word]]:
        return cast(list[list[Word]], self._whisper.call("words_in", clips, hint))

    def voiceprints(self, clips: Sequence[Samples]) -> Vectors:
        return cast(Vectors, self._voices.call("voiceprints", clips))

    def start(self) -> None:
        """Has both load their models, side by side, without waiting for either."""
        self._whisper.start()
        self._voices.start()

    def retire(self) -> None:
        self._whisper.retire()
        self._voices.retire()
