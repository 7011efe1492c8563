"""Cuts sentences that were run together with no full stop between them."""

import re
from dataclasses import replace

from core.reading.recaps.verdicts import Verdict
from core.text.recaps.pieces import Grip, Piece

# The classifier's mark on the first word of each sentence but the first.
BEGINS = "begins"
_SURE = 0.5
_NUMBERED = re.compile(r"\(?\d[.)]")
_FEWEST_WORDS, _MOST_WORDS = 9, 45
_SHORTEST_PART = 5


def may_run_on(text: str, piece: Piece) -> bool:
    """Whether the piece is long enough to be several sentences run together.

    A sentence that its writer opened and closed is left whole, unless it is very long.
    """
    words = text[piece.words : piece.end]
    is_closed = words.rstrip("\"”’')").endswith((".", "?", "!"))
    return len(words.split()) >= (_MOST_WORDS if is_closed else _FEWEST_WORDS)


def parts_of(text: str, piece: Piece, verdict: Verdict) -> list[Piece]:
    parts = [piece]
    for token in verdict.tokens[BEGINS]:
        last, cut = parts[-1], token.start
        before = text[last.words : cut]
        in_an_aside = before.count("(") > before.count(")") or before.count('"') % 2
        if (
            token.probability >= _SURE
            and text[cut - 1].isspace()
            and min(len(before), piece.end - cut) >= _SHORTEST_PART
            and any(map(str.isalnum, before))
            and any(map(str.isalnum, text[cut : piece.end]))
            and not in_an_aside
        ):
            parts[-1] = replace(last, end=last.words + len(before.rstrip(" ,;/–—-")))
            is_held = _NUMBERED.match(text, cut) or not piece.label or piece.label.opens_line
            grip = piece.grip if is_held else Grip.LOOSE
            parts.append(replace(piece, start=cut, words=cut, grip=grip))
    return parts
