"""The pages of the manual, which are the files in docs/."""

import re
from pathlib import Path

import assets

# It is beside the assets in a checkout, in the wheel and in the self-contained app.
FOLDER = assets.path().with_name("docs")
HOME = "using.md"
_WEEK = (
    "using moving-in diary write-up voice paperwork scores outcomes guided-sessions practice vault"
)
_FIRST = {f"{page}.md": place for place, page in enumerate(_WEEK.split())}
_IMG = re.compile(r'<img src="([^"]+)"[^>]* alt="([^"]*)">')
# What a page holds and does not show: emphasis, pictures, and where its links lead.
_MARKUP = re.compile(r"[*`\[]|\]\([^)]*\)|<img [^>]*>")


def titles() -> dict[str, str]:
    """The title of each page, by its file's name: those of the working week, then from A."""
    found = {file.name: _title(text_of(file.name)) for file in FOLDER.glob("*.md")}
    return dict(sorted(found.items(), key=lambda page: (_FIRST.get(page[0], len(_FIRST)), page[1])))


def text_of(page: str) -> str:
    return (FOLDER / page).read_text(encoding="utf-8")


def markdown_of(page: str) -> str:
    """The page with its pictures in Markdown. Qt drops all that follows an unclosed HTML tag."""
    return _IMG.sub(r"![\2](\1)", text_of(page))


def mentions(page: str, words: str) -> bool:
    return words.casefold() in " ".join(_MARKUP.sub("", text_of(page)).casefold().split())


def picture(name: str) -> Path | None:
    """The manual's picture of this name. Nothing else on the disk can be named."""
    return {f"images/{file.name}": file for file in FOLDER.glob("images/*")}.get(name)


def anchor_of(heading: str) -> str:
    """What follows "#" in a link to the heading, as on GitHub."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _title(text: str) -> str:
    return text.partition("\n")[0].lstrip("# ")
