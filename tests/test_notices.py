import runpy
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from run import ROOT

SCRIPT = ROOT / "packaging" / "notices.py"
notices = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


@pytest.fixture(scope="module")
def sections():
    return dict(notices.sections())


@pytest.fixture(scope="module")
def shipped():
    """Every package that the app needs, directly or through another."""
    found, waiting = {}, [metadata.distribution("thoughtline")]
    while waiting:
        for need in map(Requirement, waiting.pop().requires or ()):
            if need.name not in found and (not need.marker or need.marker.evaluate({"extra": ""})):
                found[need.name] = metadata.distribution(need.name)
                waiting.append(found[need.name])
    return list(found.values())


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("SQLCipher", "Neither the name of the ZETETIC LLC"),
        ("OpenSSL", "The OpenSSL Project Authors"),
        ("Apache-2.0", "END OF TERMS AND CONDITIONS"),
        ("Qt", "The Qt Company"),
        ("LGPL-3.0", "4. Combined Works."),
        ("GPL-3.0", "6. Conveying Non-Source Forms."),
        ("ICU", "Unicode, Inc."),
        ("PDFium", "The PDFium Authors"),
        ("llama.cpp", "The ggml authors"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
    ],
)
def test_what_no_wheel_credits_has_its_licence(sections, title, words):
    assert words in sections[title]


def test_every_section_is_written(sections, tmp_path):
    subprocess.run([sys.executable, SCRIPT, tmp_path / "NOTICES.txt"], check=True)
    written = (tmp_path / "NOTICES.txt").read_text(encoding="utf-8")
    assert [title for title, text in sections.items() if text not in written] == []


def test_every_shipped_package_has_a_licence_of_its_own_or_an_added_one(shipped):
    headings = [file.read_text("utf-8").partition("\n")[0] for file in notices.ADDED.iterdir()]
    bare = {package.name for package in shipped if not notices.licence_texts(package)}
    assert "shiboken6" in bare
    assert {name for name in bare if name not in " ".join(headings)} == set()


def test_every_lgpl_package_is_said_to_be_replaceable(shipped):
    added = (file.read_text("utf-8") for file in notices.ADDED.iterdir())
    offers = " ".join(text for text in added if "replace them. " in text)
    fields = ("License-Expression", "License", "Classifier")
    lgpl = {
        package.name
        for package in shipped
        for field in fields
        for value in package.metadata.get_all(field, ())
        # Some put whole texts here, which speak of other licences.
        if "LGPL" in value.partition("\n")[0]
    }
    assert "python-bidi" in lgpl
    assert {name for name in lgpl if name not in offers} == set()


def test_a_wheels_licences_are_found_by_name_or_folder_and_given_once(tmp_path):
    files = {
        "kettle-1.dist-info/licenses/zlib.txt": "Steam",
        "kettle/COPYING": "Boil",
        "kettle/vendor/LICENCE.md": "Boil",
        "kettle/license.py": "code",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "kettle-1.dist-info" / "RECORD").write_text("\n".join(files))
    package = metadata.PathDistribution(tmp_path / "kettle-1.dist-info")
    assert notices.licence_texts(package) == ["Steam", "Boil"]
