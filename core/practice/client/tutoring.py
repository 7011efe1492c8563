"""Fits a suggested wording to what the client has just said, and checks the result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from core.guided import by_model
from core.guided.reply_check import fault
from core.reading.coach import is_true_to
from core.tasks.toolkit import COACH, Toolkit
from core.text.english.risk_words import names_risk
from core.text.english.second_person import said_back
from core.text.english.sentences import sentences
from models.errors import ContextFull, WorkerStopped
from models.values import Writer


@dataclass(frozen=True)
class Tutor:
    toolkit: Toolkit
    writer: Writer | None

    def fitted(self, wording: str, client: str) -> str:
        """The wording's question after a reflection of the client, or else the wording as it is."""
        if not client or names_risk(client):
            return wording
        tries = self._tries(wording[sentences(wording)[-1][0] :], client)
        coach = self.toolkit.classifier(COACH)
        return next((words for words in tries if is_true_to(client, words, coach)), wording)

    def _tries(self, question: str, client: str) -> Iterator[str]:
        checker, words = self.toolkit.classifier("dialogue"), None
        with suppress(ContextFull, WorkerStopped):
            words = self.writer and by_model.fitted(client, [question], [], self.writer, checker)
        if words:
            yield words.replace("’", "'")
        if clause := said_back(client):
            words = f"So {clause}. {question}".replace("’", "'")
            if not fault(words, client, question, [], checker):
                yield words
