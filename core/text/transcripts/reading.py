"""Reads a session's text, in any layout, into turns. It is the one way in for that text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.turns import Turn, require_within_limit, with_left_out, with_roles
from core.domain.vocabulary import Role
from core.text.transcripts import speakers
from core.text.transcripts.captions import read_captions
from core.text.transcripts.dialogue import read_dialogue
from core.text.transcripts.formats import page_of
from core.text.transcripts.layout import Layout, Page, Speech
from core.text.transcripts.segments import read_segments
from core.text.transcripts.tables import speech_table_in

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_BOILERPLATE = re.compile("|".join(speakers.WORDS["boilerplate"]), re.IGNORECASE)
_MOST_LINES = 200_000


@dataclass(frozen=True)
class Reading:
    """The turns in a text, and what else it held, such as titles, footers and struck words."""

    turns: list[Turn]
    left_out: list[str]

    @property
    def whole(self) -> list[Turn]:
        """The turns as a session keeps them, with what was left out as the last."""
        return with_left_out(self.turns, self.left_out)


def read_file(file: Path, *, as_note: bool = False) -> Reading:
    return read_page(page_of(file), as_note=as_note)


def read_text(text: str) -> Reading:
    return read_page(Page(text))


def read_page(page: Page, *, as_note: bool = False) -> Reading:
    """Reads a file's text. `as_note` is the user's word that it is their own recap."""
    text = clean(page.text)
    layout = _note(text) if as_note else read_segments(text) or _read_lines(text)
    noises = [speech for speech in layout.speeches if _is_only_a_noise(speech)]
    turns = _turns([speech for speech in layout.speeches if not _is_only_a_noise(speech)])
    if not turns:
        raise Refusal("There is no speech or note in this text.")
    heard = {turn.speaker.casefold() for turn in turns}
    silent = [s.speaker for s in layout.speeches if s.speaker and s.speaker.casefold() not in heard]
    left_out = _listed([*layout.left_out, *(n.text for n in noises), *silent, *page.left_out])
    require_within_limit(" ".join([*(turn.text for turn in turns), *left_out]))
    return Reading(with_roles(turns, {}), left_out)


def as_recap(text: str) -> list[Turn]:
    return _turns(_note(clean(text)).speeches)


def clean(text: str) -> str:
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def _note(text: str) -> Layout:
    require_within_limit(text)
    return Layout([Speech(None, text.splitlines())])


def _read_lines(text: str) -> Layout:
    # Times and names may take as many words again as the speech; far more cannot be within limit.
    require_within_limit(text, allowance=4)
    if len(text.splitlines()) > _MOST_LINES:
        raise Refusal(f"This has more than the limit of {_MOST_LINES:,} lines for one session.")
    if captions := read_captions([line.strip() for line in text.splitlines()]):
        return captions
    page = speech_table_in(text) or Page(text)
    lines = [line.strip() for line in page.text.splitlines()]
    boilerplate = [line for line in lines if _BOILERPLATE.fullmatch(line)]
    layout = read_dialogue([line for line in lines if not _BOILERPLATE.fullmatch(line)])
    if layout is None:
        # An export of a meeting in which nobody spoke must not pass for a recap.
        is_empty_export = sum("transcri" in line.casefold() for line in boilerplate) > 1
        return Layout() if is_empty_export else _note(text)
    return Layout(layout.speeches, [*layout.left_out, *page.left_out, *boilerplate])


def _is_only_a_noise(speech: Speech) -> bool:
    noted = speech.speaker == "" and re.fullmatch(r"[\[(]([^\[\]()]{1,40})[\])]", speech.text)
    return bool(noted and speakers.is_direction(noted[1].lower()))


def _listed(texts: Iterable[str]) -> list[str]:
    tidied = (" ".join(clean(text).split()) for text in texts)
    return list(dict.fromkeys(text for text in tidied if any(map(str.isalnum, text))))


def _turns(speeches: list[Speech]) -> list[Turn]:
    spoken = [speech for speech in speeches if clean(speech.text).strip()]
    spellings: dict[str, str] = {}
    for speech in spoken:
        if speech.speaker is not None:
            name = " ".join(clean(speech.speaker).split())
            speech.speaker = spellings.setdefault(name.casefold(), name)
    # People who share one name stay apart, so that the user can say who said each piece.
    joinable = len({speech.speaker for speech in spoken}) > 1
    joined: list[Speech] = []
    for speech in spoken:
        known = (
            speech.speaker is None or speech.speaker.casefold() not in speakers.NOBODY_IN_PARTICULAR
        )
        if joinable and known and joined and joined[-1].speaker == speech.speaker:
            joined[-1].lines += speech.lines
        else:
            joined.append(speech)
    roles = speakers.roles_of(spellings)
    return [_turn(speech, roles) for speech in joined]


def _turn(speech: Speech, roles: dict[str, Role | None]) -> Turn:
    lines = [" ".join(clean(line).split()) for line in speech.lines]
    if speech.speaker is None:
        return Turn("", Role.RECAP, re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip()))
    return Turn(speech.speaker, roles[speech.speaker.casefold()], " ".join(filter(None, lines)))
