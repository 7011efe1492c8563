"""The check sets of the tasks in which the wording model writes from a session."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import Any

import assets
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.reading.analysis import analyse
from core.tasks.support import SUPPORT
from core.tasks.task import Trial
from core.tasks.toolkit import Toolkit
from core.tasks.writing import Scribe, Style
from core.text.english.stemming import stems
from core.text.english.trim import trim
from core.text.english.words import words_of
from core.text.transcripts.reading import read_text
from core.workflows.text_drafts import drafted
from models.values import Writer

_LONGEST_BRIDGE_WORDS = 16
_MOST_QUOTED = 0.3


def notes(toolkit: Toolkit) -> Iterator[Trial]:
    """A pass is a whole note, mostly written, with the key facts and only the agreed plan."""

    def trial(job: dict[str, Any], writer: Writer | None) -> bool:
        turns = read_text(job["text"]).turns
        note = drafted(turns, analyse(turns, toolkit), "SOAP", _scribe(writer, toolkit))
        lines = [entry.text for entry in note.entries()]
        plan = " ".join(e.text for s in note.sections if s.title == "Plan" for e in s.entries)
        return (
            _has(" ".join(lines), job["facts"])
            and (_has(plan, job["plan"]) if job["plan"] else not plan)
            and fmean("“" in line for line in lines) <= _MOST_QUOTED
        )

    return (partial(trial, job) for job in assets.toml("checks", "notes.toml")["jobs"])


def bridge(toolkit: Toolkit) -> Iterator[Trial]:
    """A pass is a short line that keeps the key words."""

    def trial(quote: str, key_words: str, writer: Writer | None) -> bool:
        scribe = _scribe(writer, toolkit)
        line = (scribe and scribe.line(Style.BRIDGE, [Turn("", Role.CLIENT, quote)])) or trim(quote)
        return len(line.split()) <= _LONGEST_BRIDGE_WORDS and _has(line, key_words)

    return (partial(trial, quote, key_words) for quote, key_words in _rows("bridge.txt"))


def tidying(toolkit: Toolkit) -> Iterator[Trial]:
    """A pass spells out the shorthand, and keeps the other key words."""

    def trial(typed: str, key_words: str, writer: Writer | None) -> bool:
        scribe = _scribe(writer, toolkit)
        line = scribe and scribe.line(Style.TIDY, [Turn("", Role.RECAP, typed)])
        return _has(line or typed, key_words)

    return (partial(trial, typed, key_words) for typed, key_words in _rows("paraphrase.txt"))


def _scribe(writer: Writer | None, toolkit: Toolkit) -> Scribe | None:
    return Scribe(writer, toolkit.classifier(SUPPORT)) if writer else None


def _has(text: str, key_words: str) -> bool:
    return {*stems(words_of(text))} >= {*stems(words_of(key_words))}


def _rows(name: str) -> list[list[str]]:
    lines = assets.path("checks", name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ")[1:] for line in lines if line and not line.startswith("#")]
