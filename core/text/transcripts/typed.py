"""Reads `Name: words` lines, as people type them and as Meet exports them."""

import re
from collections import Counter
from dataclasses import dataclass

from core.text.transcripts import speakers
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.speakers import ROLE_WORD, TIME

_STAMP = rf"(?:[\[(]?{TIME}[\])]?)"
_LEAD = rf"(?:[-*•>] |\d+[.)] )?(?:{_STAMP}[ \t]*[-–]?[ \t]*)?[*_\[]{{0,2}}"
_LABELLED = re.compile(
    rf"{_LEAD}(?P<label>[^\W\d_][^:：\[\]*\"“”?!;\t]{{0,59}}?)[*_\]]{{0,2}}(?: *{_STAMP})? *"
    rf"(?:：|:(?!//)(?!(?<=\d:)\d))[*_]{{0,2}}(?: *[\[(]{TIME}[\])])?(?P<words>.*)",
    re.IGNORECASE,
)
_ROLE_WITHOUT_COLON = re.compile(
    rf"{_LEAD}(?P<label>{ROLE_WORD}|(?<![^\s*\[])[tcp](?= [-–—] |\t))[*_\]]{{0,2}}"
    r"(?: [-–—] |\t|$)(?P<words>.*)",
    re.IGNORECASE,
)
_TRANSCRIPT_HEADING = re.compile(r"\W*transcript\W*", re.IGNORECASE)
_LONGEST_TITLE_WORDS = 25


@dataclass(frozen=True)
class _Line:
    text: str
    label: str
    words: str

    @property
    def key(self) -> str:
        return self.label.casefold()


def read_typed(texts: list[str], *, all_speech: bool = False) -> Layout | None:
    """The layout of `Name: words` lines, or None if nobody speaks.

    With `all_speech`, nothing is taken for a title or a note.
    """
    lines = [_parse(text) for text in texts]
    start = 0 if all_speech else _after_summary(lines)
    layout = Layout(set_aside=[line.text for line in lines[:start] if line.text])
    lines = lines[start:]
    keys = {line.key for line in lines if line.label}
    details = 0 if all_speech else _details_block(lines, keys)
    openers = _openers(lines, details, keys)
    if not openers:
        return None
    first = min(openers)
    above = [line.text for line in lines[:first] if line.text]
    prose = [line.text for line in lines[details:first]]
    if above and all_speech:
        layout.speeches.append(Speech("", above))
    elif len(" ".join(prose).split()) > _LONGEST_TITLE_WORDS and not start:
        layout.speeches.append(Speech(None, above))
    else:
        layout.set_aside += above
    last = max(openers)
    for index, line in enumerate(lines[first:], first):
        closing_note = index > last and line.label and not lines[index - 1].text and not all_speech
        if index in openers:
            layout.speeches.append(Speech(line.label, [line.words]))
        elif closing_note and speakers.is_heading(line.label, keys):
            layout.speeches.append(Speech(None, [line.text]))
        elif all_speech or not re.fullmatch(_STAMP, line.text, re.IGNORECASE):
            layout.speeches[-1].lines.append(line.text)
    return layout


def _parse(text: str) -> _Line:
    match = _ROLE_WITHOUT_COLON.match(text) or _LABELLED.match(text)
    if match is None:
        return _Line(text, "", text)
    return _Line(text, " ".join(match["label"].split()), match["words"].strip())


def _after_summary(lines: list[_Line]) -> int:
    """The index of the line after the heading "Transcript", or 0 if none precedes the speech.

    Meet puts a machine's summary above that heading; it is not speech.
    """
    for index, line in enumerate(lines):
        if speakers.role_of(line.label, ()) and not speakers.could_be_a_name(line.words):
            break
        if _TRANSCRIPT_HEADING.fullmatch(line.text):
            return index + 1
    return 0


def _details_block(lines: list[_Line], keys: set[str]) -> int:
    """Where a block such as "Client: Ana Reyes / Date: 3 May" ends; it names people, not turns."""
    end = 0
    named: set[str] = set()
    for index, line in enumerate(lines):
        is_role = speakers.role_of(line.label, keys) is not None
        is_name = speakers.could_be_a_name(line.words) and not line.words.endswith(("?", "!", "."))
        if is_role and is_name and line.key not in named:
            named.add(line.key)
        elif line.label and speakers.is_detail(line.label):
            end = index + 1
        elif line.text and (line.label or named):
            speech_follows = any(speakers.role_of(later.label, keys) for later in lines[index:])
            set_apart = bool(named) and not lines[index - 1].text
            # Short lower-case turns look like names too, so names alone do not make a block.
            return index if named and (not speech_follows or (end and set_apart)) else end
    return end


def _openers(lines: list[_Line], start: int, keys: set[str]) -> set[int]:
    """The lines at which someone starts to speak."""
    counts = Counter(line.key for line in lines[start:])
    sure, once = set(), set()
    for index, line in enumerate(lines[start:], start):
        if speakers.role_of(line.label, keys):
            sure.add(index)
        elif not line.label or speakers.is_heading(line.label, keys):
            continue
        elif counts[line.key] > 1 and (
            speakers.could_be_a_name(line.label) or _leads(line, counts)
        ):
            sure.add(index)
        elif speakers.could_be_a_name(line.label) and not (index and _runs_on(lines[index - 1])):
            once.add(index)
    if sure:
        return sure | {index for index in once if _may_join(index, lines, sure)}
    two_lines = len(once) == 2 == sum(bool(line.text) for line in lines[start:])
    return once if two_lines else set()


def _leads(line: _Line, counts: Counter[str]) -> bool:
    """Whether the line's label opens enough of the lines to be a speaker's name.

    A name such as "Do Minh" or "He Yun" holds an everyday word, but opens many of the lines.
    """
    return counts[line.key] >= max(3, (counts.total() - counts[""]) / 5)


def _runs_on(previous: _Line) -> bool:
    wrapped = len(previous.text) > 35
    return wrapped and not previous.words.endswith((*".?!…\"”’')]-—",))


def _may_join(index: int, lines: list[_Line], sure: set[int]) -> bool:
    """Whether a label that occurs only once may be counted with the sure speakers.

    Someone who speaks once does so among the others; a line set apart above them is a title.
    """
    return index > min(sure) or bool(lines[index + 1].text) or lines[index].words[-1:] in ".?!"
