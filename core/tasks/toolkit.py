"""The models as the clinical logic sees them."""

import threading
from typing import Protocol

import assets
from models.catalog import CHECKER, ENCODER, SMALL_ENCODER
from models.errors import Cancelled
from models.processes import (
    EncoderProcess,
    RemoteClassifier,
    RemoteEmbedder,
    WriterProcess,
)
from models.speech.ears import SpeechProcesses
from models.speech.values import Ears
from models.store import ModelStore
from models.values import Classifier, Embedder, Passage, Writer

RISK_READER, LISTENER, COACH = "risk", "listener", "coach"
SCREENING = ("detectors", "thoughts", RISK_READER, LISTENER)
PRACTISING = ("practice", COACH)
# Each set of tuned weights in assets/weights, and the encoder that it was tuned on.
TUNED_ON = {
    "detectors": ENCODER,
    "thoughts": ENCODER,
    RISK_READER: ENCODER,
    LISTENER: ENCODER,
    "recaps": ENCODER,
    "paperwork": SMALL_ENCODER,
    "dialogue": SMALL_ENCODER,
    "practice": ENCODER,
    "support": CHECKER,
    COACH: CHECKER,
}


class Toolkit(Protocol):
    def classifier(self, name: str) -> Classifier: ...

    def embedder(self) -> Embedder: ...

    def writer(self) -> Writer | None:
        """The current wording model, whatever it has earned."""

    def writer_for(self, task: str) -> Writer | None:
        """The wording model, if it beat the built-in way at this task."""


class LocalToolkit:
    """The installed models. Each process starts when it is first needed."""

    def __init__(self, store: ModelStore | None = None) -> None:
        self.store = store or ModelStore()
        self._encoders = EncoderProcess()
        self._writer: WriterProcess | None = None
        self._ears: SpeechProcesses | None = None
        self._version: object = None
        self._choosing = threading.Lock()
        self._closed = False

    def classifier(self, name: str) -> Classifier:
        encoder = self.store.encoder(TUNED_ON[name])
        return RemoteClassifier(self._encoders, encoder, assets.path("weights", name))

    def embedder(self) -> Embedder:
        return RemoteEmbedder(self._encoders, self.store.encoder(SMALL_ENCODER))

    def writer(self) -> WriterProcess | None:
        with self._choosing:
            gguf = None if self._closed else self.store.current_writer()
            # A file that was replaced under the same name is another model.
            version = gguf and (gguf, gguf.stat().st_mtime_ns)
            if version != self._version:
                self._version = version
                if self._writer is not None:
                    self._writer.retire()
                self._writer = WriterProcess(gguf) if gguf else None
            return self._writer

    def writer_for(self, task: str) -> Writer | None:
        writer = self.writer()
        result = writer and self.store.check_result(writer.gguf)
        earned = result and any(score.earned and score.task == task for score in result.tasks)
        return writer if earned else None

    def ears(self) -> Ears:
        with self._choosing:
            if self._closed:
                raise Cancelled
            self._ears = self._ears or SpeechProcesses(self.store.speech())
            self._ears.start()
            return self._ears

    def warm_up(self, *classifiers: str, writer: bool = True) -> None:
        """Loads these, the embedder and the wording model, so that a first turn need not wait."""
        for name in classifiers:
            self.classifier(name).classify([Passage("", "Hello.")])
        self.embedder().embed(["Hello."])
        if writer and (process := self.writer()):
            process.device()

    def stop_writer(self) -> None:
        if self._writer is not None:
            self._writer.interrupt()

    def unload_writer(self) -> None:
        if self._writer is not None:
            self._writer.close()

    def close(self) -> None:
        """End every process for good, and with them any client text or sound that they held."""
        self._closed = True
        for process in (self._encoders, self._writer, self._ears):
            if process is not None:
                process.retire()
