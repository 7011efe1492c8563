"""Makes typed or dictated text plain to read, and leaves every character where it was.

A position in the legible text is the same position in the original, so quotes stay verbatim.
"""

import re

import assets

_ASSET = assets.toml("english", "punctuation.toml")
_SPOKEN: dict[str, str] = _ASSET["spoken"]
_SPOKEN_MARK = re.compile(
    rf"(?:^|[ \t])({'|'.join(sorted(_SPOKEN, key=len, reverse=True))})(?![\w'’-])", re.I | re.M
)
_BEFORE_A_NOUN = frozenset(_ASSET["before_a_noun"].split())
_AFTER_A_NOUN = frozenset(_ASSET["after_a_noun"].split())
_WRITTEN_STOP = re.compile(r"[.?!](?:\s|$)")
_MARKDOWN = re.compile(r"\*\*|__|^#{1,6}(?= )", re.MULTILINE)
_OPENS_AN_ITEM = re.compile(r"[-*•–·>]|\d+[.)] |[\w/ -]{1,25}:")
_NARROWEST_PAGE, _FEWEST_FULL_LINES = 55, 3


def legible(text: str) -> str:
    plain = _MARKDOWN.sub(lambda found: " " * len(found[0]), text)
    return _with_spoken_marks(_unwrapped(plain))


def tidied(words: str) -> str:
    """A stretch of legible text, without the padding that kept its positions."""
    words = re.sub(r" +([,.;:?!”)])(?= {2}|\s*$)", r"\1", words)
    return " ".join(re.sub(r"([“(]) {2,}", r" \1", words).split())


def _unwrapped(text: str) -> str:
    """Joins lines that were broken only because the page was full."""
    lines = text.split("\n")
    width = max(map(len, lines))
    full = [
        len(line) >= _NARROWEST_PAGE
        and len(line) + len(following.partition(" ")[0]) >= width - 2
        and bool(following.strip())
        and not _OPENS_AN_ITEM.match(following)
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    ]
    is_paged = sum(full) >= _FEWEST_FULL_LINES
    breaks = []
    for number, line in enumerate(lines[:-1]):
        in_mid_sentence = line != line.lower() and lines[number + 1][:1].islower()
        breaks.append(" " if full[number] and (is_paged or in_mid_sentence) else "\n")
    return "".join(line + gap for line, gap in zip(lines, [*breaks, ""], strict=True))


def _with_spoken_marks(text: str) -> str:
    """The text with dictated punctuation, such as "comma", turned into the marks themselves.

    "New paragraph" always counts. The rest count only where marks are spoken more often than
    typed: a "period" is otherwise just a word.
    """
    spoken = [found for found in _SPOKEN_MARK.finditer(text) if not _is_a_noun(found)]
    if len(spoken) < 2 or len(spoken) <= len(_WRITTEN_STOP.findall(text)):
        spoken = [found for found in spoken if found[1].lower() == "new paragraph"]
    letters = list(text)
    for found in spoken:
        letters[found.start() : found.end()] = _SPOKEN[found[1].lower()].ljust(len(found[0]))
    return "".join(letters)


def _is_a_noun(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 20, 0) : found.start()].lower().split()[-1:]
    after = found.string[found.end() : found.end() + 20].lower().split()[:1]
    in_a_phrase = _BEFORE_A_NOUN & {*before} or _AFTER_A_NOUN & {*after}
    return found[1].lower() in ("period", "colon", "quote") and bool(in_a_phrase)
