"""Reads a session's text, in any layout, into turns. It is the one way in for that text."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.turns import Turn, require_within_limit
from core.domain.vocabulary import Role
from core.text.transcripts import exports, speakers
from core.text.transcripts.formats import text_of
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.typed import read_typed

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
_BOILERPLATE = re.compile(
    r"[^:]{0,80}\b(?:started|stopped) transcription\W*|transcribed by https?://\S+"
    r"|(?:transcription|meeting) ended after [\d:]+\W*"
    r"|this editable transcript was computer.generated.*",
    re.IGNORECASE,
)
# Teams and Otter use these for everyone whom they could not tell apart.
_NOBODY_IN_PARTICULAR = ("", "unknown speaker", "unknown")


@dataclass(frozen=True)
class Reading:
    """The turns that were read from a text, and the lines that were left out.

    `set_aside` holds titles, footers and machine summaries, for the user to check.
    """

    turns: list[Turn]
    set_aside: list[str]


def read_file(file: Path) -> Reading:
    return read_text(text_of(file))


def read_text(text: str) -> Reading:
    text = clean(text)
    layout = exports.read_whisper(text) or _read_lines(text)
    turns = _turns(layout.speeches)
    if not turns:
        raise Refusal("There is no speech or note in this text.")
    require_within_limit(" ".join(turn.text for turn in turns))
    return Reading(turns, layout.set_aside)


def as_recap(text: str) -> list[Turn]:
    require_within_limit(text)
    return _turns([Speech(None, clean(text).splitlines())])


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")


def _read_lines(text: str) -> Layout:
    # Times and names may take as many words again as the speech; far more cannot be within limit.
    require_within_limit(text, allowance=4)
    lines = [line.strip() for line in text.splitlines()]
    boilerplate = [line for line in lines if _BOILERPLATE.fullmatch(line)]
    kept = [line for line in lines if not _BOILERPLATE.fullmatch(line)]
    layout = exports.read_cues(lines) or exports.read_timed_headers(kept) or read_typed(kept)
    if layout is None:
        return Layout([Speech(None, lines)] if any(kept) and not _only_title(lines, kept) else [])
    layout.set_aside += boilerplate
    return layout


def _only_title(lines: list[str], kept: list[str]) -> bool:
    """Whether the text is an empty export, judged by its having several lines of boilerplate.

    An export of a meeting in which nobody spoke must not pass for a recap.
    """
    return sum(map(bool, lines)) - sum(map(bool, kept)) > 1


def _turns(speeches: list[Speech]) -> list[Turn]:
    spellings: dict[str, str] = {}
    for speech in speeches:
        if speech.speaker is not None:
            name = " ".join(speech.speaker.split())
            speech.speaker = spellings.setdefault(name.casefold(), name)
    spoken = [speech for speech in speeches if any(line.strip() for line in speech.lines)]
    # People who share one name stay apart, so that the user can say who said each piece.
    joinable = len({speech.speaker for speech in spoken}) > 1
    joined: list[Speech] = []
    for speech in spoken:
        known = speech.speaker is None or speech.speaker.casefold() not in _NOBODY_IN_PARTICULAR
        if joinable and known and joined and joined[-1].speaker == speech.speaker:
            joined[-1].lines += speech.lines
        else:
            joined.append(speech)
    return [_turn(speech, spellings) for speech in joined]


def _turn(speech: Speech, spellings: dict[str, str]) -> Turn:
    lines = [" ".join(clean(line).split()) for line in speech.lines]
    if speech.speaker is None:
        return Turn("", Role.RECAP, re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip()))
    role = speakers.role_of(speech.speaker, spellings)
    return Turn(speech.speaker, role, " ".join(filter(None, lines)))
