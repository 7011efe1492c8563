"""What every layout reader returns."""

from dataclasses import dataclass, field


@dataclass
class Speech:
    """A stretch of one speaker's lines.

    The speaker is empty if the layout names none, and None for the clinician's own note.
    """

    speaker: str | None
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.lines).split())


@dataclass
class Layout:
    """Every word of a text, but for its times and markup, is in a speech or is left out."""

    speeches: list[Speech] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    """A file's text as its page shows it, and the words that it holds besides."""

    text: str
    left_out: tuple[str, ...] = ()
