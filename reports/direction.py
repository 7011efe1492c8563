"""Finds the passages of a text that read from the right, so that each can be set apart.

A line such as "NAME · 14 Mar 2026" is one string by the time it is printed, and may have been
stored as one. Unicode's own algorithm would let an Arabic name turn the line round, or draw the
"14" to its side. So the line reads from the left, and only these passages turn.
"""

from collections.abc import Iterator

import regex  # type: ignore[import-untyped]
from bidi import get_display

_RIGHT = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
_ANY = regex.compile(_RIGHT)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*")
# Where one person's words may end and another's begin.
_JOINT = regex.compile(r"( ?· *|\n *|[:;](?: +|$)|(?<=[.?!؟”]) +| (?=[ “]|$) *|^ +)")
_WITHIN_A_PASSAGE = regex.compile("[:;]? *")
# The English in its midst goes with it, as do the numbers and stops that end it.
_CLAUSE = regex.compile(rf"\P{{L}}*{_RIGHT}(?:.*{_RIGHT})?\p{{M}}*(?:\P{{L}}*?(?=$|, | \())?")
_NAME = regex.compile(rf"{_RIGHT}(?:[\p{{M}}\p{{Cf}}\d '’،-]*{_RIGHT})*[\p{{M}}\p{{Cf}}]*")
# Unicode mirrors brackets but not quotation marks. It keeps a mark with its letter but not a
# joiner, so joiners pass for marks that printable text never holds.
_BEFORE_TURNING = str.maketrans("“”\u200c\u200d", "”“\ufe00\ufe01")
_AFTER_TURNING = str.maketrans("\ufe00\ufe01", "\u200c\u200d")


def by_direction(text: str) -> Iterator[tuple[str, bool]]:
    """The whole text in pieces, each with whether it reads from the right."""
    done = 0
    for start, end in _passages(text) if not text.isascii() and _ANY.search(text) else ():
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False


def turned(line: str) -> str:
    """A line of such a passage as it is drawn, from left to right. Its last spaces stay last."""
    words = line.rstrip(" ")
    shown = get_display(words.translate(_BEFORE_TURNING), base_dir="R")
    return str(shown).translate(_AFTER_TURNING) + line[len(words) :]


def _passages(text: str) -> list[tuple[int, int]]:
    """Each run of clauses in a right-to-left language, and each such name within English."""
    passages: list[tuple[int, int]] = []
    start, open_end = 0, None
    for part in _JOINT.split(text):
        if (clause := _CLAUSE.match(part)) and _is_mostly_from_the_right(part):
            runs_on = open_end is not None and _WITHIN_A_PASSAGE.fullmatch(text, open_end, start)
            open_end = start + clause.end()
            passages.append((passages.pop()[0] if runs_on else start, open_end))
        else:
            passages += [
                (start + name.start(), start + name.end()) for name in _NAME.finditer(part)
            ]
        start += len(part)
    return passages


def _is_mostly_from_the_right(clause: str) -> bool:
    words = _WORD.findall(clause)
    return 2 * sum(bool(_ANY.match(word)) for word in words) > len(words)
