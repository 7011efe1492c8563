"""Work on widgets that is too long to do at once."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QObject, QTimer


class Gradual(QObject):
    """Takes a few steps at a time, and lets the window paint and take keys in between."""

    def __init__(self, owner: QObject, steps_a_turn: int) -> None:
        super().__init__(owner)
        self._steps: Iterator[None] = iter(())
        self._steps_a_turn = steps_a_turn
        self._pause = QTimer(self, singleShot=True, interval=1)
        self._pause.setObjectName("pause")
        self._pause.timeout.connect(self._go_on)

    def start(self, steps: Iterator[None]) -> None:
        """Takes the first few now. Any that were left from before are dropped."""
        self._steps = steps
        self._go_on()

    def _go_on(self) -> None:
        if len([*islice(self._steps, self._steps_a_turn)]) == self._steps_a_turn:
            self._pause.start()
