"""Finds where sentences begin and end."""

import re

import sentencex

# A full line that breaks off in mid-sentence was wrapped; a short one is an item in a list.
_WRAP = re.compile(r"^(.{50,}[\w,])\n(?![-*•\n]|\d+[.)] |[\w -]{1,25}:)", re.MULTILINE)
Range = tuple[int, int]


def sentences(text: str) -> list[Range]:
    found = []
    text = _WRAP.sub(r"\1 ", text)
    for line in re.finditer(r"\S.*", text):
        for boundary in sentencex.get_sentence_boundaries("en", line[0]):
            if words := boundary["text"].strip():
                start = text.index(words, line.start() + boundary["start_index"])
                found.append((start, start + len(words)))
    return found


def whole_sentences(text: str, start: int, end: int) -> Range:
    touched = [(left, right) for left, right in sentences(text) if left < end and start < right]
    return (touched[0][0], touched[-1][1]) if touched else (start, end)
