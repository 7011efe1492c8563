import pytest
from PySide6.QtCore import Qt

from core.domain.turns import Turn
from core.domain.vocabulary import Role
from desktop.shared.text_view import SessionText


@pytest.mark.parametrize("before", ["Well", "😢😢😢😢😢😢", "Well\nthen"])
def test_a_click_gives_the_words_from_there_on(qtbot, before):
    qtbot.addWidget(view := SessionText())
    view.show_turns(
        [Turn("T", Role.THERAPIST, "And?"), Turn("C", Role.CLIENT, f"{before} slept badly")]
    )
    view.show()
    cursor = view.document().find("slept")
    cursor.setPosition(cursor.selectionStart())
    with qtbot.waitSignal(view.clicked) as click:
        where = view.cursorRect(cursor).center()
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)
    assert (click.args[0].turn, click.args[0].quote) == (1, "slept badly")
