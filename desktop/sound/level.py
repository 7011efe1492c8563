"""A meter of how loud the microphone is."""

from PySide6.QtWidgets import QProgressBar

from desktop.sound.microphone import Microphone


def level_meter(microphone: Microphone) -> QProgressBar:
    meter = QProgressBar(textVisible=False, value=0)
    meter.setAccessibleName("Microphone level")
    meter.setFixedWidth(110)
    microphone.level.connect(meter.setValue)
    return meter
