"""Finds an embedded font for every character, and shapes the letters that combine."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

import regex  # type: ignore[import-untyped]
import uharfbuzz
from reportlab.lib.abag import ABag
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, shapeFragWord

import assets

REGULAR, BOLD, ITALIC = "NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "NotoSans-Italic.ttf"
_SCRIPTS = """Arabic Hebrew Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada
    Malayalam Sinhala MeeteiMayek OlChiki Thaana Thai Lao Khmer Myanmar Armenian Georgian Syriac
    Ethiopic Tifinagh NKo CanadianAboriginal Cherokee""".split()
_SHAPED = (*(f"NotoSans{s}-Regular.ttf" for s in _SCRIPTS), "NotoSerifTibetan-Regular.ttf")
_FALLBACKS = (
    *_SHAPED,
    "wqy-microhei.ttc",
    "NotoSansMath-Regular.ttf",
    "NotoSansSymbols2-Regular.ttf",
)
_DEVANAGARI = range(0x900, 0x980)
# Shaping numbers its own glyphs in the private area, and reportlab stops at the basic plane.
_UNPRINTABLE = regex.compile(r"[\p{Co}\U00010000-\U0010ffff]")
_SPACE, _LINE_END = regex.compile(r"[^\S\n\xa0]"), regex.compile("[\u2028\u2029]")
# A joiner after a letter is part of the spelling, as in Persian and Sinhala.
_INVISIBLE = regex.compile(
    r"(?!\n|(?<=[\p{L}\p{M}](?<!\p{VS}))\p{Join_Control})[\p{Cc}\p{Cf}\p{VS}]"
)
_COMBINING = regex.compile(r"[\p{M}\p{Join_Control}]")
_CLUSTER = regex.compile(r"\X")
# Most text has only these, which all three Latin fonts print as they are, one after another.
PLAIN = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)])) - {"\xad"} | {*"–—‘’“”•…"}


@dataclass(frozen=True)
class Glyphs:
    """A stretch of text in one font, from left to right. What is `drawn` may spell nothing."""

    font: str
    text: str
    drawn: str
    width: float
    is_shaped: bool = False


@cache
def load(name: str) -> TTFont:
    font = TTFont(name, assets.path("fonts", name))
    pdfmetrics.registerFont(font)
    return font


def clusters(text: str) -> list[str]:
    """The text in the smallest parts that can stand alone, such as a letter with its marks."""
    return [*_CLUSTER.findall(text)]


def printable(text: str) -> str:
    """The text as the fonts can print it. A character in none, such as an emoji, is spelled out."""

    if PLAIN.issuperset(text):
        return text

    def shown(character: str) -> str:
        if character == "\n" or _font_for(character, REGULAR):
            return character
        return f"[{unicodedata.name(character, f'U+{ord(character):04X}').lower()}]"

    spaced = _SPACE.sub(" ", _LINE_END.sub("\n", unicodedata.normalize("NFC", text)))
    return "".join(map(shown, _INVISIBLE.sub("", spaced)))


def glyphs_of(text: str, preferred: str, size: float) -> list[Glyphs]:
    """The glyphs of printable text whose clusters are in order from left to right."""
    if PLAIN.issuperset(text):
        return [Glyphs(preferred, text, text, plain_width(text, preferred, size))]
    groups = groupby(_parts(text, preferred), lambda part: _font_for(part, preferred) or REGULAR)
    return [_glyphs([*parts], font, size) for font, parts in groups]


def plain_width(text: str, font: str, size: float) -> float:
    """The width of text that has only PLAIN characters."""
    return 0.001 * size * sum(map(_plain_widths(font).__getitem__, text))


@cache
def _plain_widths(font: str) -> dict[str, float]:
    return {character: load(font).face.getCharWidth(ord(character)) for character in PLAIN}


def _parts(text: str, preferred: str) -> Iterator[str]:
    """The clusters, each whole if one font has all of it."""
    for cluster in clusters(text):
        yield from [cluster] if _font_for(cluster, preferred) else cluster


@lru_cache(maxsize=50_000)
def _font_for(cluster: str, preferred: str) -> str | None:
    if _UNPRINTABLE.search(cluster):
        return None
    codes = [*map(ord, cluster)]
    # The Latin fonts hold Devanagari too, but a run is shaped as one script.
    names = _FALLBACKS if codes[0] in _DEVANAGARI else (preferred, *_FALLBACKS)
    return next((n for n in names if all(map(_index_of(n).get_nominal_glyph, codes))), None)


@cache
def _index_of(name: str) -> uharfbuzz.Font:
    """Says which characters a font has, far sooner than loading it to print with would."""
    return uharfbuzz.Font(uharfbuzz.Face(assets.path("fonts", name).read_bytes()))


def _glyphs(parts: list[str], font: str, size: float) -> Glyphs:
    text = typed = "".join(parts)
    if font not in _SHAPED and not _COMBINING.search(text):
        return Glyphs(font, text, text, load(font).stringWidth(text, size))
    if _is_shaped_from_the_right(text):
        typed = "".join(reversed(parts))
        text = typed[::-1]
    # reportlab's own features add ornamental ligatures.
    _, (_, drawn) = shapeFragWord(
        [0, (ABag(fontName=load(font).fontName, fontSize=size), typed)], {}, force=True
    )
    width = sum(shape.x_advance for shape in drawn.__shapeData__) * size / 1000
    return Glyphs(font, text, drawn, width, is_shaped=True)


def _is_shaped_from_the_right(text: str) -> bool:
    """Whether HarfBuzz will turn the text round, as it does even to Arabic digits."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return bool(buffer.direction == "rtl")
