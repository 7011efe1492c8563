"""The write-up in the window: how soon proposals follow the last keystroke."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.common import HELD_OUT, json_lines
from benchmarks.speed.records import PASSPHRASE, add_long_course
from benchmarks.speed.timing import seconds
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from core.vault import passphrases
from core.vault.location import Location
from core.vault.vault import Vault
from desktop import app as application
from desktop.shared.backend import Backend
from desktop.write_up.composer import Composer

_TRIES = 7


def _recaps(words: int) -> Iterator[str]:
    """Texts of this length that nothing has read yet."""
    text = ""
    for row in json_lines(HELD_OUT / "recaps.jsonl"):
        text = f"{text}\n{row['text']}".strip()
        if len(text.split(" ")) >= words:
            yield " ".join(text.split(" ")[:words])
            text = ""


def _until_shown(composer: Composer, backend: Backend, action: Callable[[], object]) -> None:
    loop, check = QEventLoop(), QTimer(interval=2)
    pause = composer.findChild(QTimer, "pause")
    check.timeout.connect(lambda: None if backend.busy or pause.isActive() else loop.quit())
    action()
    check.start()
    loop.exec()


def typing() -> None:
    """Times how soon proposals show after pasting, typing and confirming a recap.

    The client has 40 sessions. The pause that shows typing has stopped is counted.
    """
    app = QApplication([])
    application.prepare(app)
    with tempfile.TemporaryDirectory() as folder, closing(LocalToolkit()) as toolkit:
        vault = Vault.create(Location(Path(folder)), PASSPHRASE, passphrases.new_recovery_key())
        client_id = add_long_course(vault, CachedToolkit(toolkit))
        with closing(Backend(vault, toolkit, app)) as backend:
            composer = Composer(backend, client_id)
            composer.show()
            shown, editor = partial(_until_shown, composer, backend), composer.input.text
            shown(lambda: editor.set_value("Warm."))
            for words, tries in ((200, _TRIES), (2000, 2)):
                pasted, typed, confirmed = [], [], []
                for text in list(_recaps(words))[-tries:]:
                    pasted.append(seconds(partial(shown, partial(editor.set_value, text))))
                    more = f"{text}. HW: walk {len(typed) + 2} times, ring her sister."
                    typed.append(seconds(partial(shown, partial(editor.set_value, more))))
                    confirmed.append(seconds(partial(shown, composer.proposals.confirm_the_rest)))
                for name, taken in (("typed", typed), ("pasted", pasted), ("confirmed", confirmed)):
                    print(f"{words} words {name}: {median(taken):.2f} s, at most {max(taken):.2f}")
