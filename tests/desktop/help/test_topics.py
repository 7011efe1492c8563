import importlib
import pkgutil
import re
import tomllib

import pytest

from desktop.help import manual
from desktop.help.topics import TOPICS, topic_of
from desktop.shared.widgets.screen import Screen


def exists(link, page=None):
    name, _, anchor = link.partition("#")
    if (name := name or page) not in manual.titles():
        return False
    headings = re.findall(r"^#+ (.+)", manual.text_of(name), re.MULTILINE)
    return not anchor or anchor in map(manual.anchor_of, headings)


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


@pytest.mark.parametrize("part", TOPICS)
def test_a_topic_joins_a_real_part_of_the_window_to_a_real_heading(part):
    assert pkgutil.resolve_name(f"desktop.{part}")
    assert exists(TOPICS[part])


def test_every_screen_has_a_topic():
    importlib.import_module("desktop.workspace")
    screens = [kind for kind in kinds_of(Screen) if ".shared." not in kind.__module__]
    assert len(screens) > 15
    assert [kind for kind in screens if topic_of(kind) is None] == []


@pytest.mark.parametrize("page", manual.titles())
def test_a_pages_links_and_pictures_are_there(page):
    text = manual.text_of(page)
    links = re.findall(r"\]\(([\w.#-]+)\)", text)
    assert [link for link in links if not exists(link, page)] == []
    assert all(map(manual.picture, re.findall(r'<img src="([^"]+)"', text)))


def test_the_manual_goes_into_the_wheel():
    project = tomllib.loads(manual.FOLDER.with_name("pyproject.toml").read_text(encoding="utf-8"))
    assert manual.FOLDER.name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
