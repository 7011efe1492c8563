"""Finds an embedded font for every character, so that no name prints as a box."""

import unicodedata
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, shapeStr

import assets

REGULAR, BOLD, ITALIC = "NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "NotoSans-Italic.ttf"
# In these scripts, letters combine and change places.
_SHAPED = tuple(
    f"NotoSans{script}-Regular.ttf"
    for script in ("Devanagari", "Bengali", "Gurmukhi", "Gujarati", "Tamil", "Thai")
)
_FALLBACKS = (
    *(f"NotoSans{s}-Regular.ttf" for s in ("Arabic", "Hebrew", "Armenian", "Georgian", "Ethiopic")),
    *_SHAPED,
    "wqy-microhei.ttc",
    "NotoSansMath-Regular.ttf",
    "NotoSansSymbols2-Regular.ttf",
)
_DEVANAGARI = range(0x900, 0x980)


@cache
def load(name: str) -> TTFont:
    font = TTFont(name, assets.path("fonts", name))
    pdfmetrics.registerFont(font)
    return font


@cache
def _font_for(character: str, preferred: str) -> str | None:
    # The Latin fonts hold Devanagari too, but are drawn without shaping.
    names = _FALLBACKS if ord(character) in _DEVANAGARI else (preferred, *_FALLBACKS)
    # reportlab cannot map characters past the basic plane back to text.
    fitting = (name for name in names if ord(character) in load(name).face.charToGlyph)
    return next(fitting, None) if ord(character) <= 0xFFFF else None


def printable(text: str) -> str:
    """The text as the fonts can print it. A character in none, such as an emoji, is spelled out."""

    def shown(character: str) -> str:
        if character.isspace() and character != "\xa0":
            return "\n" if character in "\n\u2028\u2029" else " "
        if unicodedata.category(character) in ("Cc", "Cf") or 0xFE00 <= ord(character) <= 0xFE0F:
            return ""
        if _font_for(character, REGULAR):
            return character
        return f"[{unicodedata.name(character, f'U+{ord(character):04X}').lower()}]"

    return "".join(map(shown, unicodedata.normalize("NFC", text)))


def runs(text: str, preferred: str, size: float) -> list[tuple[str, str, float]]:
    """Printable text as (font, characters, width)."""
    found = []
    for name, group in groupby(text, lambda character: _font_for(character, preferred) or REGULAR):
        characters = "".join(group)
        if name in _SHAPED:
            characters = shapeStr(characters, name, size)
        glyphs = getattr(characters, "__shapeData__", None)
        width = (
            sum(glyph.x_advance for glyph in glyphs) * size / 1000
            if glyphs
            else load(name).stringWidth(characters, size)
        )
        found.append((name, characters, width))
    return found
