import importlib
import pkgutil
import re
import tomllib

import pytest

from desktop.help import manual
from desktop.help.topics import TOPICS, topic_of
from desktop.shared.widgets.screen import Screen

GUIDE = [page for page in manual.titles() if manual.is_in_the_guide(page)]
JARGON = r"encoder|gguf|logit|adapter|embedding|classifier|\btokens?\b|\bAUC\b|smollm|whisper|qwen"
NAME = r"(?!Read |Without )[A-Z][^.]*"


def exists(place):
    name, _, anchor = place.partition("#")
    file = manual.FOLDER / name
    if not anchor or not file.exists():
        return file.exists()
    headings = re.findall(r"^#+ (.+)", manual.text_of(name), re.MULTILINE)
    return anchor in map(manual.anchor_of, headings)


@pytest.fixture(scope="module")
def window_source():
    files = manual.FOLDER.with_name("desktop").rglob("*.py")
    return "".join(file.read_text(encoding="utf-8") for file in files)


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


@pytest.mark.parametrize("part", TOPICS)
def test_a_topic_joins_a_real_part_of_the_window_to_a_real_heading(part):
    assert pkgutil.resolve_name(f"desktop.{part}")
    assert exists(TOPICS[part]) and manual.is_in_the_guide(TOPICS[part])


def test_every_screen_has_a_topic():
    importlib.import_module("desktop.workspace")
    screens = [kind for kind in kinds_of(Screen) if ".shared." not in kind.__module__]
    assert len(screens) > 15
    assert [kind for kind in screens if topic_of(kind) is None] == []


@pytest.mark.parametrize("page", [*manual.titles(), "../README.md", "../CHANGELOG.md"])
def test_a_pages_links_and_pictures_are_there(page):
    links = re.findall(r'(?:\]\(|<img src=")([^)"]+)', manual.text_of(page))
    assert [link for link in links if not exists(manual.resolve(link, page))] == []


@pytest.mark.parametrize("page", GUIDE)
def test_the_guide_has_no_jargon_and_names_real_buttons(page, window_source):
    text = " ".join(manual.text_of(page).split())
    assert re.findall(JARGON, text, re.IGNORECASE) == []
    # Bold names a part of the window, unless it is a warning: a sentence, or a part of one.
    bold = re.findall(r"\*\*(.+?)\*\*", text)
    names = [name for words in bold if re.fullmatch(NAME, words) for name in words.split(" › ")]
    assert [name for name in names if f'"{name}' not in window_source] == []


def test_the_manual_goes_into_the_wheel():
    project = tomllib.loads(manual.FOLDER.with_name("pyproject.toml").read_text(encoding="utf-8"))
    assert manual.FOLDER.name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
