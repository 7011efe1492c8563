"""The labels that a clinician puts on the parts of a recap, such as "S:", "MSE -" and "HW:"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import assets
from core.domain.recap import Place


@dataclass(frozen=True)
class Label:
    """A label that a recap may use. assets/recaps.toml says what each field means."""

    names: re.Pattern[str]
    places: tuple[Place, ...]
    kinds: tuple[str, ...]
    letter: str
    section: bool
    kept: bool


@dataclass(frozen=True)
class TypedLabel:
    """A label as it occurs in a recap, with its position.

    It starts at its bullet, if it has one. `end` is where the words after it begin.
    """

    label: Label
    start: int
    name: int
    end: int
    opens_line: bool


_ASSET = assets.toml("recaps.toml")
_LABELS = [
    Label(
        re.compile(fields["names"], re.IGNORECASE),
        tuple(map(Place, fields["places"].split())),
        tuple(fields.get("kinds", "").split()),
        fields.get("letter", ""),
        fields.get("section", False),
        fields.get("kept", False),
    )
    for fields in _ASSET["labels"]
]
_BY_LETTER = {label.letter: label for label in _LABELS if label.letter}
_RISK_FIELD = re.compile(rf"\b(?:{_ASSET['risk_fields']}) ?:", re.IGNORECASE)
_NEAR = 60
_NAME = "|".join(label.names.pattern for label in _LABELS)
_LETTER = f"[{''.join(_BY_LETTER)}]"
_TYPED = re.compile(
    rf"""(?P<opening>^[ \t]*(?:(?:[-*•–·>]|\d+[.)])[ \t]*)?|(?<=[.?!;|"”)])[ \t]+|[ \t])
    (?P<typed>[(\[]?(?P<name>(?-x:{_NAME})|{_LETTER})(?:\ ?\({_LETTER}\))?
    (?P<close>[)\]]?[ \t]*[:：]-?|[)\]]|[ \t]+[-–—=>]+(?=[ \t])|[-–—/=>](?=[ \t])|[ \t]*$))
    [ \t]*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def label_named(name: str) -> Label | None:
    return next((label for label in _LABELS if label.names.fullmatch(name)), None)


def labels_in(text: str) -> list[TypedLabel]:
    found = [match for match in _TYPED.finditer(text) if _is_set_as_a_label(match)]
    found = _headings_among(found)
    # At the very top, "Assessment" names the appointment and not a part of its note.
    if found and not text[: found[0].start()].strip() and _letter_of(found[0]["name"]) == "a":
        del found[0]
    letters = _letters_in_use([match["name"] for match in found])
    return [
        TypedLabel(
            label,
            match.end("opening") - len(match["opening"].lstrip()),
            match.start("typed"),
            match.end(),
            _opens_line(match),
        )
        for match in found
        if (label := letters.get(match["name"].lower()) or label_named(match["name"]))
    ]


def _headings_among(found: list[re.Match[str]]) -> list[re.Match[str]]:
    """The matches that are headings.

    That leaves out "Plan:" in a list of risk's fields, and bare words that are items in a list.
    """
    kept, listed_until = [], -1
    for match, following in zip(found, [*found[1:], None], strict=False):
        text, start = match.string, match.start()
        if match["name"].lower() == "plan" and _RISK_FIELD.search(
            text, match.end(), match.end() + _NEAR
        ):
            continue
        heads_nothing = not text[match.end() : following.start() if following else None].strip()
        is_item = text[max(start - 2, 0) : start] == ":\n" or (
            start > 0 and start == listed_until + 1
        )
        is_section = _letter_of(match["name"]) in _BY_LETTER
        if not (match["close"].strip() or is_section) and (heads_nothing or is_item):
            listed_until = match.end()
        else:
            kept.append(match)
    return kept


def _opens_line(match: re.Match[str]) -> bool:
    return not match.start() or match.string[match.start() - 1] == "\n"


def _is_set_as_a_label(match: re.Match[str]) -> bool:
    """Whether a label's name is placed and punctuated as a label, and not as an ordinary word.

    The further a name is from the start of a line, the more plainly it must be set apart.
    """
    start, name, close = match.start(), match["name"], match["close"].strip()
    if _opens_line(match):
        return True
    has_colon = ":" in close or "：" in close
    if match.string[start - 1] in '.?!;|"”)':
        return has_colon or (close not in ("", ")", "]", "/") and len(name) > 1)
    # In mid-sentence, "safety plan:" and "at risk:" are only words.
    on_its_line = match.string[max(start - 80, 0) : start].rpartition("\n")[2]
    is_shorthand = len(name) <= 3 and (len(name) > 1 or name.isupper())
    return has_colon and len(on_its_line.split()) > 1 and (is_shorthand or name[0].isupper())


def _letters_in_use(names: Collection[str]) -> dict[str, Label]:
    used = {_letter_of(name) for name in names}
    scheme = max(_ASSET["schemes"], key=lambda letters: len(used & {*letters}))
    in_use = used & {*scheme}
    return {letter: _BY_LETTER[letter] for letter in in_use} if len(in_use) > 1 else {}


def _letter_of(name: str) -> str:
    label = label_named(name)
    return label.letter if label else name.lower()
