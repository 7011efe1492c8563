"""The light and dark looks."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

import assets


@dataclass(frozen=True)
class Colours:
    page: str
    card: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    alert: str
    alert_tint: str
    caution: str
    caution_tint: str
    third: str


_LIGHT = Colours(
    *("#f4f6f5", "#ffffff", "#d9e0df", "#1d2a2e", "#5b6b70", "#17686b", "#ffffff", "#dfeeec"),
    *("#a32a22", "#fce9e6", "#835700", "#fcf0d2", "#6a55b0"),
)
_DARK = Colours(
    *("#161c1e", "#20292c", "#364346", "#e4ebea", "#9cadb0", "#6cc6c0", "#0c2426", "#24403f"),
    *("#ff9d92", "#452623", "#ecc170", "#42361a", "#b5a5f0"),
)
_current = _LIGHT


def colour(name: str) -> QColor:
    return QColor(getattr(_current, name))


def set_up(app: QApplication) -> None:
    for file in assets.path("fonts").glob("*.tt[fc]"):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont("Noto Sans")
    font.setPixelSize(13)
    app.setStyle("Fusion")
    app.setFont(font)
    apply("system")


def apply(choice: str) -> None:
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = _DARK if choice == "dark" or (choice == "system" and system_is_dark) else _LIGHT
    if wanted is _current and app.styleSheet():
        return
    _current = wanted
    palette, role = QPalette(colour("card"), colour("page")), QPalette.ColorRole
    for name, roles in {
        "ink": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        "card": (role.Base, role.AlternateBase),
        "muted": (role.PlaceholderText,),
        "tint": (role.Highlight,),
        "accent": (role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    app.setPalette(palette)
    sheet = Template(assets.path("style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(wanted), icons=assets.path("icons").as_posix()))
