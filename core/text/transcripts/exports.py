"""Reads the transcript layouts that Zoom, Teams, Otter and Whisper write."""

import html
import re
from collections.abc import Iterator

import webvtt
from pydantic import BaseModel, TypeAdapter

from core.domain.errors import Refusal, refusing
from core.text.transcripts import speakers
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.speakers import TIME
from core.text.transcripts.typed import read_typed

_CUE_TIMES = re.compile(r"[\d:]+[.,]\d+\s*-->\s*[\d:]+[.,]\d+.*")
_NOT_A_CUE = re.compile(r"(?:note|style|region)\b", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[\w.]+)?\s+([^>]{1,200})>", re.IGNORECASE)
_CUE_TAG = re.compile(r"</?(?:[vcbiu]|font|lang)(?:[\s.][^<>]{0,200})?>|<[\d:.]+>", re.IGNORECASE)
_SPEAKER_AND_TIME = re.compile(
    rf"\[(?P<bracketed>[^\]]{{1,60}})]\s*{TIME}"
    rf"|(?P<name>[^\W\d_][^:\t]{{0,59}}?)(?P<gap>\s{{1,9}}){TIME}",
    re.IGNORECASE,
)


class _Segment(BaseModel):
    text: str
    speaker: str | None = None


class _Whisper(BaseModel):
    segments: list[_Segment]


def read_whisper(text: str) -> Layout | None:
    if not re.search(r'\A\s*(?:\[\s*)?\{\s*["}]|"segments"\s*:\s*\[', text):
        return None
    with refusing("The JSON is damaged, or is not a transcript with “segments” of “text”."):
        parsed: _Whisper | list[_Segment] = TypeAdapter(_Whisper | list[_Segment]).validate_json(
            text
        )
    segments = parsed.segments if isinstance(parsed, _Whisper) else parsed
    return Layout([Speech(segment.speaker or "", [segment.text]) for segment in segments])


def read_cues(lines: list[str]) -> Layout | None:
    """Reads WebVTT, SubRip, or the older Teams document, which is made of cues too; else None."""
    timed = [index for index, line in enumerate(lines) if _CUE_TIMES.fullmatch(line)]
    if not timed:
        return Layout() if "".join(lines).upper() == "WEBVTT" else None
    cues = list(_cues(lines, timed))
    if any(_VOICE.search(line) for cue in cues for line in cue):
        return Layout([speech for cue in cues for speech in _voices(" ".join(cue))])
    if re.match(r"\d+:\d:\d+\.", lines[timed[0]]) and all(len(cue) > 1 for cue in cues):
        return Layout([Speech(name, words) for name, *words in cues])
    plain = [[_plain(line) for line in cue] for cue in cues]
    named = read_typed([line for cue in plain for line in cue], all_speech=True)
    return named or Layout([Speech("", cue) for cue in plain])


def _cues(lines: list[str], timed: list[int]) -> Iterator[list[str]]:
    normal = list(lines)
    for index in timed:
        normal[index] = lines[index].replace(",", ".")
    body = "\n".join(normal[timed[0] :])
    with refusing("The captions are damaged."):
        captions = webvtt.from_string(f"WEBVTT\n\n{body}").captions
    # The library passes over what it cannot parse, which would lose speech.
    blocks = [block for block in re.split(r"\n{2,}", body.strip()) if not _NOT_A_CUE.match(block)]
    stray = any("-->" not in block for block in blocks)
    spoken = sum(index + 1 < len(lines) and bool(lines[index + 1]) for index in timed)
    if stray or sum(bool(caption.lines) for caption in captions) < spoken:
        raise Refusal("Some text in these captions has no time line above it; export them again.")
    return (caption.lines for caption in captions if caption.lines)


def _voices(cue: str) -> Iterator[Speech]:
    unnamed, *named = _VOICE.split(cue)
    yield Speech("", [_plain(unnamed)])
    for name, words in zip(named[::2], named[1::2], strict=True):
        yield Speech(html.unescape(name), [_plain(words)])


def _plain(text: str) -> str:
    return html.unescape(_CUE_TAG.sub("", text))


def read_timed_headers(lines: list[str]) -> Layout | None:
    """Reads the layout in which a line with the speaker and the time heads the words; else None."""
    names = {index: name for index, line in enumerate(lines) if (name := _header(line))}
    headers = [_SPEAKER_AND_TIME.fullmatch(lines[index]) for index in names]
    unmistakable = any(h and (h["bracketed"] or h["gap"] != " ") for h in headers)
    if not unmistakable and len(set(names.values())) == len(names):
        return None
    if (typed := read_typed(lines)) and len(typed.speeches) > len(names):
        return None
    first = min(names)
    layout = Layout(set_aside=[line for line in lines[:first] if line])
    for index, line in enumerate(lines[first:], first):
        if index in names:
            layout.speeches.append(Speech(names[index], []))
        elif re.fullmatch(TIME, line) and not lines[index - 1]:
            layout.speeches.append(Speech("", []))
        else:
            layout.speeches[-1].lines.append(line)
    return layout


def _header(line: str) -> str | None:
    if (match := _SPEAKER_AND_TIME.fullmatch(line)) is None:
        return None
    name: str = match["bracketed"] or match["name"]
    if match["bracketed"] or (match["gap"] != " " and len(name.split()) <= 6):
        return name
    return name if speakers.could_be_a_name(name) and not speakers.is_heading(name, ()) else None
