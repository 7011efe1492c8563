"""Draws the app's icon into the picture file that is named on the command line."""

import sys

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import assets

image = QImage(512, 512, QImage.Format.Format_ARGB32)
image.fill(0)
with QPainter(image) as painter:
    QSvgRenderer(str(assets.path("icons", "thoughtline.svg"))).render(painter)
image.save(sys.argv[1])
