"""Starts Qt and opens the window."""

import os
import sys
from types import TracebackType

from PySide6.QtCore import QSettings, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import assets
from core.domain.errors import plain_message
from core.vault.location import Location
from desktop.collector import collect_seldom
from desktop.shared import theme
from desktop.window import Window


def open_window() -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & {
        *os.environ
    }:
        print(
            "There is no display for the window; “thoughtline --help” lists the commands.",
            file=sys.stderr,
        )
        return 1
    app = QApplication(sys.argv[:1])
    prepare(app)
    window = Window(Location.default())
    report_errors_to(window)
    window.show()
    return app.exec()


def prepare(app: QApplication) -> None:
    app.setApplicationName("Thoughtline")
    app.setDesktopFileName("thoughtline")
    app.setWindowIcon(QIcon(str(assets.path("icons", "thoughtline.svg"))))
    theme.set_up(app)
    _leave_no_traces()
    collect_seldom()
    # Each call from Qt into Python waits this long for a busy lane, and one repaint makes hundreds.
    sys.setswitchinterval(0.0001)


def _leave_no_traces() -> None:
    # Qt's warnings can quote a widget's text.
    qInstallMessageHandler(lambda *_: None)
    # Qt's file dialog remembers folders, which may be named after clients. It cannot write here.
    for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, os.devnull)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def report_errors_to(window: Window) -> None:
    sys.excepthook = lambda _, error, trace: _report(window, error, trace)


def _report(window: Window, error: BaseException, trace: TracebackType | None) -> None:
    """Tells the user of an uncaught error, and prints its type and place to stderr.

    The place helps a bug report. The error's own message is not printed: it might quote a record.
    """
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" at {trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}" if trace else ""
    print(f"{type(error).__name__}{place}", file=sys.stderr)
    window.tell(plain_message(error))
