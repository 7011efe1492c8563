import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QTabBar

from desktop.help import manual
from desktop.help.launcher import open_help
from desktop.help.viewer import Viewer
from desktop.shared import theme
from tests.support.driver import Driver


class Reader(Driver):
    """Works the manual's own window."""

    def settle(self):
        QApplication.processEvents()

    @property
    def place(self):
        """The page, and the line at the top of the view."""
        page = self.window.page
        return page.name, page.cursorForPosition(QPoint(30, 16)).block().text()

    def click(self, words):
        page = self.window.page
        page.moveCursor(QTextCursor.MoveOperation.Start)
        assert page.find(words)
        spot = page.cursorRect().center() - QPoint(8, 0)
        self.qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        self.settle()


def press_f1(app, widget):
    widget.window().activateWindow()
    widget.setFocus()
    app.qtbot.waitUntil(widget.hasFocus)
    app.qtbot.keyClick(widget, Qt.Key.Key_F1)
    app.settle()
    return Reader(app.qtbot, app.window.help.viewer)


@pytest.fixture
def read(qtbot, prepared):
    def read(link):
        qtbot.addWidget(viewer := Viewer())
        viewer.show()
        viewer.page.follow(link)
        return Reader(qtbot, viewer)

    return read


def test_f1_opens_the_page_for_what_is_in_view(start, location, scripted_models):
    app = start()
    assert press_f1(app, app.field("Passphrase")).place == ("guide/start.md", "First run")
    app.unlock()
    assert press_f1(app, app.button("Caseload")).place == ("guide/clients.md", "Your clients")
    app.add_client("Zoë Li")
    app.tab("Documents")
    assert press_f1(app, app.visible(QTabBar)[0]).place[0] == "guide/paperwork.md"
    app.press("Practice")
    app.tab("Reviews")
    assert press_f1(app, app.visible(QTabBar)[0]).place == ("guide/supervision.md", "Supervision")
    app.press("Settings")
    open_help(app.workspace)
    assert app.window.help.viewer.page.name == "guide/set-up.md"


def test_help_opens_from_a_dialog_is_not_blocked_by_it_and_closes_on_lock(app):
    app.press("Practice")
    app.tab("Hours")
    app.press("Add hours")
    reader = press_f1(app, app.field("Minutes"))
    assert reader.place == ("guide/supervision.md", "Supervision")
    find = reader.field("Find in the manual")
    find.setFocus()
    # Sent to the system's window, as real keys are: a blocked one would not get them.
    QTest.keyClick(reader.window.windowHandle(), Qt.Key.Key_Z)
    assert find.value() == "z"
    app.window.lock()
    app.settle()
    assert not any(isinstance(w, Viewer) and w.isVisible() for w in QApplication.topLevelWidgets())


def test_links_lead_to_pages_and_headings_and_back(read):
    reader = read("guide/clients.md")
    reader.click("discharge letter")
    assert reader.place == ("guide/paperwork.md", "Letters")
    reader.choose("Pages", "Writing up")
    reader.click("draft to check")
    reader.press("Back")
    assert reader.window.page.name == "guide/write-up.md"
    assert reader.window.page.verticalScrollBar().value() > 0
    reader.choose("Pages", "Keeping records safe")
    assert reader.place == ("guide/records.md", "Keeping records safe")
    reader.click("where the files are")
    assert reader.place == ("reference/vault.md", "The vault")


def test_find_lists_the_pages_that_have_the_words_and_goes_round_a_page(read):
    reader = read("guide/risk.md")
    page, (pages,) = reader.window.page, reader.visible(QListWidget)
    reader.fill("Find in the manual", "RECOVERY key")
    assert "Not on this page" in reader.text()
    assert 0 < pages.count() < len(manual.titles())
    reader.choose("Pages", "Keeping records safe")
    first = page.textCursor().position()
    assert page.textCursor().selectedText().lower() == "recovery key"
    places = [reader.press("Find next") or page.textCursor().position() for _ in range(20)]
    assert places[0] > first and first in places


@pytest.mark.parametrize("name", manual.titles())
def test_a_page_is_shown_whole_and_fits_the_window(read, name):
    page = read(name).window.page
    QApplication.processEvents()
    shown, text = page.toPlainText(), manual.text_of(name)
    assert re.findall(r"\w+", re.sub(r"\]\(.*?\)", "", text))[-1] in shown[-200:]
    assert shown.count("\ufffc") == text.count("<img")
    for picture in re.findall(r"!\[.*?\]\((.*?)\)", manual.markdown_of(name)):
        assert page.loadResource(QTextDocument.ResourceType.ImageResource, picture).height() > 1
    assert "\\|" not in shown
    assert page.horizontalScrollBar().maximum() == 0


def test_nothing_outside_the_manual_is_followed_or_loaded(read, tmp_path, monkeypatch):
    red = QImage(60, 60, QImage.Format.Format_RGB32)
    red.fill(Qt.GlobalColor.red)
    red.save(str(outside := tmp_path / "outside.png"))
    (tmp_path / "secret.md").write_text("# Secret")
    (folder := tmp_path / "docs").mkdir()
    links = ("../secret.md", str(tmp_path / "secret.md"), (tmp_path / "secret.md").as_uri())
    pictures = ("../outside.png", "images/../../outside.png", str(outside), outside.as_uri())
    text = [*(f"[away]({each})" for each in links), *(f"![x]({each})" for each in pictures)]
    (folder / "using.md").write_text("\n\n".join(["# Start", *text]))
    monkeypatch.setattr(manual, "FOLDER", folder)
    page = read("using.md").window.page
    for link in links:
        page.anchorClicked.emit(QUrl(link))
    assert (page.name, page.trail, "href" in page.toHtml()) == ("using.md", [], False)
    for name in pictures:
        assert (
            page.document().resource(QTextDocument.ResourceType.ImageResource, name).height() == 1
        )


def test_an_open_page_follows_the_look(read):
    page = read(manual.HOME).window.page
    try:
        theme.apply("dark")
        assert theme.colour("accent").name() in page.toHtml()
    finally:
        theme.apply("light")
