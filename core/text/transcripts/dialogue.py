"""Gives each line of a text to its speaker, to the clinician's note, or to what is left out."""

import re
from itertools import pairwise

from core.text.recaps.labels import label_named
from core.text.transcripts import speakers, voice
from core.text.transcripts.cast import Line, avatars_of, lines_of, openers_in
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.shapes import Cut, after_stamp, is_stamp, without_stamps

_TRANSCRIPT_HEADING = re.compile(r"\W*transcript\W*", re.IGNORECASE)
_RULE = re.compile(r"[-=_*]{3,}")
_LONGEST_TITLE_WORDS = 25
_FEWEST_STAMPS = 2
# A file names each speaker only at a change if at least so many, and such a share, have no name.
_FEWEST_UNNAMED, _LEAST_UNNAMED_SHARE = 3, 0.3


def read_dialogue(texts: list[str], *, all_speech: bool = False) -> Layout | None:
    """Who says what in these lines, or None if they are a note.

    With `all_speech`, as in captions, nothing is taken for a title or a note.
    """
    lines = lines_of(texts)
    summary = 0 if all_speech else _after_summary(lines)
    start = summary if all_speech else _after_details(lines, summary)
    openers = openers_in(lines, start)
    if not openers:
        return _unnamed(texts, all_speech=all_speech)
    first = 0 if all_speech else min(openers)
    layout = Layout(left_out=[line.text for line in lines[:summary]])
    _read_opening(lines[summary:first], start - summary, layout, under_heading=summary > 0)
    _read_turns(lines, first, openers, layout, all_speech=all_speech)
    return layout if all_speech or not _is_a_note(lines, openers, layout) else None


def _after_summary(lines: list[Line]) -> int:
    """The index of the line after the heading "Transcript", or 0 if none precedes the speech.

    Meet puts a machine's summary above that heading; it is not speech.
    """
    for index, line in enumerate(lines):
        cut = line.labelled
        if speakers.role_of(cut.label, ()) and not speakers.could_be_a_name(cut.words):
            break
        if _TRANSCRIPT_HEADING.fullmatch(line.text):
            return index + 1
    return 0


def _after_details(lines: list[Line], start: int) -> int:
    """Where a block such as "Client: Ana Reyes / Date: 3 May" ends; it names people, not turns."""
    labels = {line.labelled.key for line in lines}
    end, named = start, set[str]()
    for index, line in enumerate(lines[start:], start):
        cut = line.labelled
        is_a_sentence = voice.ends_a_sentence(re.sub(r"\b[A-Z]\.$", "", cut.words))
        is_name = speakers.could_be_a_name(cut.words) and not is_a_sentence
        if speakers.role_of(cut.label, labels) and is_name and cut.key not in named:
            named.add(cut.key)
        elif cut.label and speakers.is_detail(cut.label):
            end = index + 1
        elif line.text and (cut.label or named):
            roles_follow = any(
                speakers.role_of(each.labelled.label, labels) for each in lines[index:]
            )
            set_apart = not lines[index - 1].text
            # Short lower-case turns look like names too, so names alone do not make a block.
            return index if named and (not roles_follow or (end > start and set_apart)) else end
    return end


def _read_opening(lines: list[Line], details: int, layout: Layout, *, under_heading: bool) -> None:
    """Takes what stands above the first turn for a note, for unnamed speech, or for a title."""
    prose = " ".join(line.text for line in lines[details:] if not line.labelled.label)
    if len(prose.split()) > _LONGEST_TITLE_WORDS and not under_heading:
        layout.speeches.append(Speech(None, [line.text for line in lines]))
        return
    for line in lines:
        label = line.labelled.label
        if label and label_named(label) and not speakers.is_detail(label):
            layout.speeches.append(Speech(None, [line.text]))
        elif not label and voice.is_spoken(line.text) and line.text.endswith("?"):
            layout.speeches.append(Speech("", [line.text]))
        elif not is_stamp(line.text):
            layout.left_out.append(line.text)


def _read_turns(
    lines: list[Line], first: int, openers: dict[int, Cut], layout: Layout, *, all_speech: bool
) -> None:
    speeches, last = [Speech("", [])], max(openers)
    avatars = {each for cut in openers.values() for each in avatars_of(cut.label)}
    titles = {line.text for line in lines[:first] if len(line.text.split()) > 1}

    def is_furniture(index: int) -> bool:
        text, is_above_a_name = lines[index].text, index + 1 in openers or index + 2 in openers
        is_a_title = text in titles or (not all_speech and _is_a_title(lines, index))
        is_a_remark = (after_stamp(text) or "").startswith("(")
        return is_a_title or (is_above_a_name and (is_a_remark or text.casefold() in avatars))

    guessed: list[Speech] = []
    is_new_stretch = False
    for index, line in enumerate(lines[first:], first):
        current, text = speeches[-1], line.text
        if cut := openers.get(index):
            speeches.append(Speech(cut.label, [without_stamps(cut.words)]))
        elif is_stamp(text):
            is_new_stretch = True
            continue
        elif not text or _RULE.fullmatch(text):
            current.lines += [""] if current.speaker is None else []
            continue
        elif is_furniture(index):
            layout.left_out.append(text)
        elif index > last and not all_speech and _opens_a_note(lines, index, current):
            speeches.append(Speech(None, [text]))
        elif current.speaker is None or not any(current.lines):
            current.lines.append(without_stamps(text))
        elif is_new_stretch or without_stamps(text) != text or _may_be_another(current):
            is_timed = is_new_stretch or after_stamp(text) is not None
            speeches.append(Speech("" if is_timed else current.speaker, [without_stamps(text)]))
            guessed += [] if is_timed else speeches[-1:]
        else:
            current.lines.append(text)
        is_new_stretch = False
    _settle_unlabelled([speech for speech in speeches if speech.text], guessed)
    layout.speeches += speeches


def _is_a_title(lines: list[Line], index: int) -> bool:
    """Whether a line between turns is marked as a title, as Markdown marks one."""
    below = "".join(line.text for line in lines[index + 1 : index + 2])
    is_underlined = not lines[index - 1].text and _RULE.fullmatch(below) is not None
    return is_underlined or lines[index].text.startswith(("# ", "## ", "### "))


def _may_be_another(current: Speech) -> bool:
    return current.lines[-1].endswith("?")


def _opens_a_note(lines: list[Line], index: int, current: Speech) -> bool:
    """Whether a line below the last turn begins the clinician's own note."""
    line, is_apart = lines[index], not lines[index - 1].text
    if current.speaker is None or not any(current.lines):
        return False
    if label := line.labelled.label:
        return (
            speakers.is_heading(label) if is_apart else label.casefold() in ("plan", "risk", "hw")
        )
    return is_apart and voice.is_reported(line.text)


def _settle_unlabelled(speeches: list[Speech], guessed: list[Speech]) -> None:
    """Gives an unlabelled stretch to the last speaker only where the file shows it to be theirs."""
    doubtful = {id(speech) for speech in guessed}
    named = [s.speaker.casefold() for s in speeches if s.speaker and id(s) not in doubtful]
    unnamed = sum(speech.speaker == "" for speech in speeches)
    names_changes_only = unnamed >= max(_FEWEST_UNNAMED, _LEAST_UNNAMED_SHARE * len(speeches))
    names_changes_only &= all(one != other for one, other in pairwise(named))
    following = ""
    for speech in reversed(speeches):
        # A line between two turns of one speaker's is most likely the other's, with no label.
        if id(speech) in doubtful and following == (speech.speaker or "").casefold():
            speech.speaker = ""
        elif id(speech) not in doubtful:
            following = (speech.speaker or "").casefold()
    has_capitals = not all(speech.text.islower() for speech in speeches)
    for before, speech in pairwise(speeches):
        goes_on = has_capitals and speech.text[0].islower()
        breaks_off = goes_on and not voice.ends_a_sentence(before.text)
        if speech.speaker == "" and before.speaker and (breaks_off or names_changes_only):
            speech.speaker = before.speaker


def _is_a_note(lines: list[Line], openers: dict[int, Cut], layout: Layout) -> bool:
    """Whether the labels are a form's, or stand before what is reported of each person."""
    said = [speech.text for speech in layout.speeches if speech.speaker is not None and speech.text]
    if voice.reads_as_a_note(said):
        return True
    labels, first = {cut.key for cut in openers.values()}, min(openers)
    others = (line.labelled.label for n, line in enumerate(lines) if n > first and n not in openers)
    headings = sum(bool(label) and speakers.is_heading(label) for label in others)
    spoken, written = sum(map(voice.is_spoken, said)), sum(bool(line.text) for line in lines)
    if written > len(openers) + 1 and all(cut.words[:1] in ('"', "“") for cut in openers.values()):
        return 2 * len(openers) <= written  # A note that quotes an exchange.
    if len(labels) > 1 and any(speakers.role_of(label, labels) for label in labels):
        return headings >= len(openers) and (not spoken or len(labels) == len(openers) > 3)
    is_telling = written > 2 or all(len(label) == 1 for label in labels)
    is_silent = 4 * spoken < len(said) and all(text.isascii() for text in said)
    is_timed = any(cut.is_timed for cut in openers.values())
    return 2 * headings >= len(openers) or (is_silent and is_telling and not is_timed)


def _unnamed(texts: list[str], *, all_speech: bool) -> Layout | None:
    """Speech in which nobody is named, cut at its times or else at its lines."""
    stamps = [
        index for index, text in enumerate(texts) if after_stamp(text) is not None or is_stamp(text)
    ]
    is_timed = len(stamps) >= max(_FEWEST_STAMPS, sum(map(bool, texts)) / 5) or all_speech
    if not is_timed:
        is_speech = voice.is_a_conversation("\n".join(texts))
        return Layout([Speech("", [text]) for text in texts]) if is_speech else None
    layout = Layout(left_out=texts[: stamps[0]])
    for start, end in pairwise([*stamps, len(texts)]):
        first = "" if is_stamp(texts[start]) else after_stamp(texts[start]) or ""
        layout.speeches.append(Speech("", [first, *texts[start + 1 : end]]))
    said = [speech.text for speech in layout.speeches]
    is_speech = 3 * sum(map(voice.is_spoken, said)) >= len(said) and not voice.reads_as_a_note(said)
    return layout if all_speech or is_speech else None
