"""What every layout reader returns."""

from dataclasses import dataclass, field


@dataclass
class Speech:
    """A stretch of one speaker's lines.

    The speaker is empty if the layout names none, and None for the clinician's own note.
    """

    speaker: str | None
    lines: list[str]


@dataclass
class Layout:
    speeches: list[Speech] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
