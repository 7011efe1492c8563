"""Finds who speaks, from the labels that keep coming back in one shape."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from core.text.transcripts import speakers, voice
from core.text.transcripts.shapes import Cut, Shape, cuts_of, is_stamp

_NUMBERED = re.compile(r"(\D+?)[ .-]?\d{1,4}[a-z]?|\d{1,4}[ .-]?(\D+)", re.IGNORECASE)
_TITLE = r"(?:Dr|Mrs?|Ms|Mx|Prof)\."
_SENTENCE_END = r"(?<=[\w?!)])(?:[.?!…]{1,4}+[\"”)]?|\)) +(?:[/|]+ +)?"
# A title is passed over, so that its stop is not taken for a sentence's.
_MID_LINE = re.compile(
    rf"(?:^|{_SENTENCE_END})(?P<label>(?:{_TITLE} )?[^\W\d_][\w'’ -]{{0,29}}?) ?: |\b{_TITLE} "
)
_LINE_NUMBER = re.compile(r"(\d{1,5})[.)]?(?:\s+|$)")
_WRAPPED_FROM = 35
_HEADERS = (Shape.HEADER, Shape.TIMED_HEADER)


@dataclass(frozen=True)
class Line:
    text: str
    cuts: dict[Shape, Cut]

    @property
    def labelled(self) -> Cut:
        """The line as `Label: words`, with an empty label if it has none."""
        return self.cuts.get(Shape.COLON) or Cut("", self.text, False)


def lines_of(texts: list[str]) -> list[Line]:
    """The lines with their cuts, one to a speaker, and without the numbers of numbered turns."""
    texts = [*_split_where_speakers_change(_without_line_numbers(texts))]
    lines = [Line(text, cuts_of(text)) for text in texts]
    labels = [line.labelled.key for line in lines]
    stems = {label: m[1] or m[2] for label in labels if (m := _NUMBERED.fullmatch(label))}
    if len({*stems.values()}) < 2 or sum(label in stems for label in labels) > len(stems):
        return lines
    for line in lines:
        if match := _NUMBERED.fullmatch(line.labelled.label):
            line.cuts[Shape.COLON] = replace(line.labelled, label=match[1] or match[2])
    return lines


def _without_line_numbers(texts: list[str]) -> list[str]:
    """The lines without their numbers, if most of them are numbered in order."""
    found = [_LINE_NUMBER.match(text) for text in texts]
    numbers = [int(match[1]) for match in found if match]
    in_order = sum(after == before + 1 for before, after in pairwise(numbers))
    if 2 * in_order < max(sum(map(bool, texts)), 4):
        return texts
    return [
        text[match.end() :] if match else text for text, match in zip(texts, found, strict=True)
    ]


def _split_where_speakers_change(texts: list[str]) -> Iterator[str]:
    found = [_labels_within(text) for text in texts]
    counts = Counter(label for labels in found for label in labels.values())
    opening = {labels.get(0) for labels in found}

    def is_name(label: str) -> bool:
        return speakers.could_be_a_name(label) and not speakers.is_heading(label, counts)

    def is_sure(label: str, is_crowded: bool) -> bool:
        comes_back = counts[label] > 1 and (is_crowded or label in opening)
        return bool(speakers.role_of(label, counts)) or (comes_back and is_name(label))

    for text, labels in zip(texts, found, strict=True):
        if not any(start and is_sure(label, len(labels) > 2) for start, label in labels.items()):
            yield text
            continue
        starts = (
            start for start, label in labels.items() if is_sure(label, True) or is_name(label)
        )
        yield from (text[a:b].strip(" /|") for a, b in pairwise(sorted({0, *starts, len(text)})))


def _labels_within(text: str) -> dict[int, str]:
    """Each `Label:` that opens the line or one of its sentences, by its position."""
    matches = _MID_LINE.finditer(text) if ": " in text else ()
    return {match.start("label"): match["label"].casefold() for match in matches if match["label"]}


def openers_in(lines: list[Line], start: int) -> dict[int, Cut]:
    """The lines from `start` on at which someone begins to speak."""
    labels = {cut.key for line in lines for shape, cut in line.cuts.items() if shape is Shape.COLON}
    by_shape = {shape: _sure_openers(lines, start, shape, labels) for shape in Shape}
    main = max(by_shape, key=lambda shape: len(by_shape[shape]))
    sure = by_shape[main]
    if not sure:
        return _brief_exchange(lines, start, labels)
    cast, first = {cut.key for cut in sure.values()}, min(sure)
    openers = {}
    for index, line in enumerate(lines[start:], start):
        known = (
            cut
            for shape, cut in line.cuts.items()
            if (cut.key in cast or speakers.role_of(cut.label, labels))
            and (shape not in _HEADERS or main in _HEADERS or not _runs_on(lines, index))
        )
        if cut := sure.get(index) or next(known, None):
            openers[index] = cut
        elif (cut := line.cuts.get(main)) and _speaks_once(lines, index, main, labels):
            is_a_title = index < first and main not in _HEADERS and not _says_something(cut.words)
            openers |= {} if is_a_title else {index: cut}
    return openers


def _sure_openers(lines: list[Line], start: int, shape: Shape, labels: set[str]) -> dict[int, Cut]:
    cuts = {n: cut for n, line in enumerate(lines[start:], start) if (cut := line.cuts.get(shape))}
    counts = Counter(cut.key for cut in cuts.values())
    labels = labels | counts.keys() if shape in (Shape.GAP, Shape.DASH) else labels
    # A name such as "Do Minh" or "He Yun" holds an everyday word, but opens many of the lines.
    many = max(3, len(cuts) / 5) if shape in (Shape.COLON, Shape.TIMED_HEADER) else len(lines)

    timed = Counter(cut.key for index, cut in cuts.items() if _is_timed(lines, index, shape))

    def is_speaker(key: str) -> bool:
        if speakers.role_of(key, labels):
            return True
        is_likely = counts[key] >= many or speakers.could_be_a_name(key)
        is_heading = speakers.is_heading(key, labels) and not (timed[key] > 1 and " " in key)
        return counts[key] > 1 and is_likely and not is_heading

    cast = {*filter(is_speaker, counts)}
    if shape is Shape.HEADER:
        cast -= {avatar for key in cast for avatar in avatars_of(key)}
    # Only a colon or a time is enough to mark one speaker alone.
    is_marked = shape is Shape.COLON or all(timed[key] == counts[key] for key in cast)
    is_cast = len(cast) > 1 or is_marked
    return {index: cut for index, cut in cuts.items() if is_cast and cut.key in cast}


def _is_timed(lines: list[Line], index: int, shape: Shape) -> bool:
    """Whether a label has a time on its line or, if it stands alone, on the line beside it."""
    beside = lines[max(index - 1, 0) : index + 2] if shape is Shape.HEADER else []
    return lines[index].cuts[shape].is_timed or any(is_stamp(line.text) for line in beside)


def avatars_of(name: str) -> set[str]:
    """The initials that a meeting's page shows beside a name, and that are copied with it."""
    parts = name.casefold().split()
    return {parts[0][0], parts[0][0] + parts[-1][0]} - {name.casefold()}


def _speaks_once(lines: list[Line], index: int, shape: Shape, labels: set[str]) -> bool:
    label = lines[index].cuts[shape].label
    if not speakers.could_be_a_name(label) or speakers.is_heading(label, labels):
        return False
    if shape not in _HEADERS:
        is_marked = shape in (Shape.COLON, Shape.BRACKETS) or label[0].isupper()
        return is_marked and not _runs_on(lines, index)
    below = (line.text for line in lines[index + 1 : index + 3] if not is_stamp(line.text))
    if shape is Shape.TIMED_HEADER:
        return any(map(_says_something, below))
    # With nothing else to mark it, a name must stand between a break and some speech.
    is_apart = index == 0 or not lines[index - 1].text or is_stamp(lines[index - 1].text)
    return is_apart and len(label) > 2 and not label.islower() and _says_something(next(below, ""))


def _runs_on(lines: list[Line], index: int) -> bool:
    """Whether the line before was wrapped in mid-sentence."""
    previous = lines[index - 1].text if index else ""
    is_full = len(previous) > _WRAPPED_FROM and not is_stamp(previous)
    return is_full and not previous.endswith((*".?!…\"”’')]-—",))


def _says_something(words: str) -> bool:
    return voice.is_spoken(words) or voice.ends_a_sentence(words)


def _brief_exchange(lines: list[Line], start: int, labels: set[str]) -> dict[int, Cut]:
    """The openers of a text in which people plainly talk, though nobody speaks twice."""
    written = [
        index
        for index in range(start, len(lines))
        if lines[index].text and not is_stamp(lines[index].text)
    ]
    for shape in (Shape.COLON, Shape.TIMED_HEADER, Shape.BRACKETS):
        once = {
            index: lines[index].cuts[shape]
            for index in written
            if shape in lines[index].cuts and _speaks_once(lines, index, shape, labels)
        }
        taken = sum(1 if cut.words else 2 for cut in once.values())
        spoken = sum(voice.is_spoken(lines[index].text) for index in written)
        is_plain = len(once) == 2 == len(written) or 2 * spoken >= len(once)
        if len(once) > 1 and taken >= len(written) - 1 and is_plain:
            return once
    return {}
