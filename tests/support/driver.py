"""Works the real window as a person would: by the words on its buttons and fields."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QTabBar,
    QTableWidget,
    QTextEdit,
    QWidget,
)

from desktop.shared.widgets.basics import MenuButton
from desktop.shared.widgets.fields import Choice
from tests.support.records import PASSPHRASE


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        # Each press, key and filled field is one.
        self.actions = 0

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def page(self):
        return self.workspace.client_page

    @property
    def front(self):
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return dialogs[-1] if dialogs else self.window

    def settle(self):
        def idle():
            QCoreApplication.processEvents()
            pauses = self.window.findChildren(QTimer, "pause")
            return not (self.window.busy or any(timer.isActive() for timer in pauses))

        self.qtbot.waitUntil(idle, timeout=300_000)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def visible(self, kind):
        return [widget for widget in self.front.findChildren(kind) if widget.isVisible()]

    def button(self, text):
        buttons = self.visible(QAbstractButton)
        found = [b for b in buttons if text in (b.text().strip(), b.accessibleName())]
        assert found, f"No {text!r} among {[button.text() for button in buttons]}"
        return found[0]

    def press(self, text):
        assert self.button(text).isEnabled(), f"{text!r} is disabled"
        self.actions += 1
        self.button(text).click()
        self.settle()

    def sign(self, name="Ana Rao", role="Therapist", action="Sign"):
        self.fill("Your name", name)
        self.fill("Your role", role)
        self.press(action)

    def menu(self, button, action, *, settle=True):
        menus = (b.menu() for b in self.visible(MenuButton) if b.text().strip() == button)
        next(a for menu in menus for a in menu.actions() if a.text() == action).trigger()
        if settle:
            self.settle()

    def field(self, name):
        found = [
            widget for widget in self.visible(QWidget) if widget.accessibleName().startswith(name)
        ]
        assert found, f"No field {name!r}"
        return found[0]

    def fill(self, name, value):
        self.actions += 1
        field = self.field(name)
        if isinstance(field, Choice):
            index = field.findText(value, Qt.MatchFlag.MatchStartsWith)
            assert index >= 0, f"No option {value!r}"
            field.setCurrentIndex(index)
            field.activated.emit(index)
        else:
            field.set_value(value)
        self.settle()

    def choose(self, name, title):
        listed = next(each for each in self.visible(QListWidget) if each.accessibleName() == name)
        listed.setCurrentItem(listed.findItems(title, Qt.MatchFlag.MatchStartsWith)[0])
        self.settle()

    def key(self, widget, key):
        self.actions += 1
        self.window.activateWindow()
        widget.setFocus()
        self.qtbot.waitUntil(widget.hasFocus)
        self.qtbot.keyClick(widget, key)
        self.settle()

    def tab(self, title):
        bar, index = next(
            (bar, n)
            for bar in self.visible(QTabBar)
            for n in range(bar.count())
            if bar.tabText(n) == title
        )
        bar.setCurrentIndex(index)
        self.settle()

    def choose_file(self, path):
        dialog = self.front
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def text(self):
        """All that is showing."""
        parts = [label.text() for label in self.visible(QLabel)]
        parts += [edit.toPlainText() for edit in self.visible(QTextEdit)]
        for listed in self.visible(QListWidget):
            parts += [listed.item(row).text() for row in range(listed.count())]
        for table in self.visible(QTableWidget):
            cells = (
                table.item(r, c)
                for r in range(table.rowCount())
                for c in range(table.columnCount())
            )
            parts += [cell.text() for cell in cells if cell]
        return "\n".join(parts)

    def unlock(self, secret=PASSPHRASE):
        self.fill("Passphrase or recovery key", secret)
        self.press("Unlock")

    def quit(self):
        self.window.close()
        self.settle()

    def add_client(self, name, agreed="Yes"):
        self.press("Caseload")
        self.press("New client")
        self.fill("Name", name)
        self.fill("Suggestions agreed", agreed)
        self.press("Save")

    def open_client(self, name):
        self.press("Caseload")
        self.fill("Search by name", name)
        self.key(self.field("Search by name"), Qt.Key.Key_Return)

    def add_recap(self, text):
        self.press("New session")
        self.fill("Type a recap", text)
        self.press("Save")

    def select(self, words):
        view = self.page.sessions.saved.text
        view.moveCursor(view.textCursor().MoveOperation.Start)
        assert view.find(words)

    def export(self, button, file):
        self.press(button)
        self.press("Save…")
        self.choose_file(file)
        return file.read_bytes()
