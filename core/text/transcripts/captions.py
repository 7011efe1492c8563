"""Reads captions: WebVTT, SubRip, YouTube's SBV, and the older Teams document."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from core.text.transcripts.dialogue import read_dialogue
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.shapes import without_stamps

# Loose, since a cue with a mistyped time still holds speech.
_TIME = r"[\dOl]{1,2}[:;][\dOl:;.,]{1,12}"
_TIMING = re.compile(rf"{_TIME}\s*(?:[-–—]+>|,(?=\d+:))\s*{_TIME}(?:\s+\w+:\S+)*")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)\b")
_IDENTIFIER = re.compile(r"[\d/.-]+|(?=\S*\d)[\w/.-]+|\d+ \"(?P<name>[^\"]+)\".*")
_VOICE = re.compile(r"<v(?:\.[\w.]+)?\s([^>]{0,200})>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[vcbiu]|font|lang)(?:[\s.][^<>]{0,200})?>|<[\d:.]+>|\{\\an\d}", re.I)
_CHANGE_OF_SPEAKER = re.compile(r"(?:>>|-)(?: |$)")
_A_STAMP = "0:00"


@dataclass
class _Cue:
    speaker: str = ""
    lines: list[str] = field(default_factory=list)


def read_captions(lines: list[str]) -> Layout | None:
    timings = {index for index, line in enumerate(lines) if _TIMING.fullmatch(line)}
    if not timings:
        return Layout() if "".join(lines).upper() == "WEBVTT" else None
    left_out: list[str] = []
    cues = _without_repeats([*_cues(lines, timings, left_out)])
    if any(cue.speaker or _VOICE.search(" ".join(cue.lines)) for cue in cues):
        layout: Layout | None = Layout([speech for cue in cues for speech in _voices(cue)])
    elif re.match(r"\d+:\d:\d+\.", lines[min(timings)]) and all(cue.lines[1:] for cue in cues):
        layout = Layout([Speech(cue.lines[0], cue.lines[1:]) for cue in cues])
    else:
        layout = read_dialogue(
            [line for cue in cues for line in _as_lines(cue)] or [_A_STAMP], all_speech=True
        )
    assert layout is not None
    return Layout(layout.speeches, left_out + layout.left_out)


def _cues(lines: list[str], timings: set[int], left_out: list[str]) -> Iterator[_Cue]:
    """Each block of text under a time. One with no time of its own is a cue too."""
    cue, is_speech, name, top = _Cue(), False, "", min(timings)
    for index, line in enumerate(lines):
        opens_block = index == 0 or not lines[index - 1]
        if index in timings or (line and opens_block and index > top):
            if cue.lines:
                yield cue
            cue, is_speech, name = _Cue(name), not _NOT_A_CUE.match(line), ""
        named = _IDENTIFIER.fullmatch(line) if index + 1 in timings else None
        if named and (opens_block or line.isdigit()) and index - 1 not in timings:
            name = named["name"] or ""
        elif line and index not in timings and line.upper() != "WEBVTT":
            (cue.lines if is_speech else left_out).append(line)
    if cue.lines:
        yield cue


def _without_repeats(cues: list[_Cue]) -> list[_Cue]:
    """Drops what rolling captions, and those that light up each word, show again and again."""
    plain = [[_VOICE.sub(r"\1", line) for line in cue.lines] for cue in cues]
    plain = [[_plain(line) for line in lines] for lines in plain]
    shown_before = [
        max(n for n in range(min(len(last), len(this), 3) + 1) if last[len(last) - n :] == this[:n])
        for last, this in pairwise([[], *plain])
    ]
    if 3 * sum(map(bool, shown_before)) <= len(cues):
        return cues
    fresh = (_Cue(cue.speaker, cue.lines[n:]) for cue, n in zip(cues, shown_before, strict=True))
    return [cue for cue in fresh if cue.lines]


def _voices(cue: _Cue) -> Iterator[Speech]:
    parts = [cue.speaker, *_VOICE.split(" ".join(cue.lines))]
    for name, words in zip(parts[::2], parts[1::2], strict=True):
        speaker = html.unescape(name).strip()
        yield Speech(speaker, [without_stamps(_plain(words).removeprefix(f"{speaker}:"))])


def _as_lines(cue: _Cue) -> Iterator[str]:
    """The cue as timed lines. A dash or ">>" may mark another speaker, as a new time may."""
    yield _A_STAMP
    for line in map(_plain, cue.lines):
        if change := _CHANGE_OF_SPEAKER.match(line):
            yield _A_STAMP
        yield line[change.end() if change else 0 :]


def _plain(text: str) -> str:
    return html.unescape(_TAG.sub("", text)).strip()
