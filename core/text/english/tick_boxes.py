"""Reads a line of tick boxes as words."""

import re

_TICKED = r"\[ ?[x✓✔] ?\]|\(x\)|[☒☑✓✔✅⊠]"
# The other squares are also used as bullets, so they count only before a few words.
_EMPTY = r"\[ ?\]|\( \)|☐|[□▢◻❏❑](?!(?: ?\w+\b){4})"
_BOX = re.compile(rf"({_TICKED}|{_EMPTY})", re.IGNORECASE)
_ANSWERS = r"(?:y|yes|n|no|unknown|unsure|n/a)"
_REMARK = re.compile(r"[-–—,;.(]|\b(?:but|however|though|although|except)\b", re.IGNORECASE)


def boxes_in_words(line: str) -> str:
    """A ticked label stands, an empty box denies its label, and a "yes" or "no" not chosen goes."""
    parts = [part.strip() for part in _BOX.split(line)]
    boxes, texts = parts[1::2], parts[::2]
    if not boxes:
        return line
    if not _follow_their_labels(texts):
        lead, labels, rest = texts[0], texts[1:], ""
    elif first := re.search(rf"\b{_ANSWERS}$", texts[0], re.IGNORECASE):
        lead, labels, rest = texts[0][: first.start()], [first[0], *texts[1:-1]], texts[-1]
    else:
        lead, labels, rest = "", texts[:-1], texts[-1]
    said = "; ".join(filter(None, map(_in_words, boxes, labels)))
    return " ".join(f"{lead} {said} {rest}".split())


def _follow_their_labels(texts: list[str]) -> bool:
    if not re.search(r"\w", texts[0]):
        return False
    answer_next = re.match(rf"{_ANSWERS}\b", texts[1], re.IGNORECASE)
    return not re.match(r"\w", texts[-1]) or not (answer_next or texts[0].endswith((":", "?", "-")))


def _in_words(box: str, label: str) -> str:
    is_ticked = re.fullmatch(_TICKED, box, re.IGNORECASE)
    if answer := re.match(rf"{_ANSWERS}\b", label, re.IGNORECASE):
        word = {"y": "yes", "n": "no"}.get(answer[0].lower(), answer[0])
        rest = label[answer.end() :]
        return f"{word}{rest}" if is_ticked else _past_an_answer_not_chosen(rest)
    return label if is_ticked else f"no {label}"


def _past_an_answer_not_chosen(words: str) -> str:
    """The next question, or a remark. Anything else is the rest of that answer."""
    if words.endswith((":", "?")):
        return words.strip()
    remark = _REMARK.search(words)
    return words[remark.start() :].lstrip("-–—,;. ") if remark else ""
