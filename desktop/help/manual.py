"""The pages of the manual, which are the files in docs/."""

import posixpath
import re
from pathlib import Path

import assets

# It is beside the assets in a checkout, in the wheel and in the self-contained app.
FOLDER = assets.path().with_name("docs")
HOME = "guide/start.md"
_GUIDE = (
    "start limits set-up clients moving-in diary brief write-up voice risk paperwork scores "
    "guided-sessions practice supervision records"
)
_FIRST = {f"guide/{page}.md": place for place, page in enumerate(_GUIDE.split())}
_IMG = re.compile(r'<img src="([^"]+)"[^>]* alt="([^"]*)">')
# What a page holds and does not show: emphasis, pictures, and where its links lead.
_MARKUP = re.compile(r"[*`\[]|\]\([^)]*\)|<img [^>]*>")


def titles() -> dict[str, str]:
    """The title of each page, by its path: the guide in order, then the reference from A."""
    pages = (file.relative_to(FOLDER).as_posix() for file in FOLDER.rglob("*.md"))
    found = {page: _title(text_of(page)) for page in pages}
    return dict(sorted(found.items(), key=lambda page: (_FIRST.get(page[0], len(_FIRST)), page[1])))


def is_in_the_guide(page: str) -> bool:
    return page.startswith("guide/")


def resolve(link: str, page: str) -> str:
    """Where a link on the page leads, from the top of the manual."""
    path, mark, anchor = link.partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
    return target + mark + anchor


def text_of(page: str) -> str:
    return (FOLDER / page).read_text(encoding="utf-8")


def markdown_of(page: str) -> str:
    """The page with its pictures in Markdown. Qt drops all that follows an unclosed HTML tag."""
    return _IMG.sub(lambda tag: f"![{tag[2]}]({resolve(tag[1], page)})", text_of(page))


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
