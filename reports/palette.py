"""The colours that every PDF shares."""

from functools import cache

INK = "#1d2a2e"
MUTED = "#5b6b70"
ACCENT = "#17686b"
RULE = "#d5dddd"
TINT = "#eef5f4"
ALERT = "#a32a22"
ALERT_TINT = "#fcefed"
CAUTION = "#835700"
CAUTION_TINT = "#fdf6e5"
SERIES = ("#17686b", "#c2691c", "#6a55b0")


@cache
def rgb(colour: str) -> tuple[float, ...]:
    """A colour in the form that reportlab sets soonest."""
    return tuple(part / 255 for part in bytes.fromhex(colour.removeprefix("#")))
