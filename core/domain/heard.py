"""What was heard in a stretch of sound. Times are in seconds from the start of the recording."""

from dataclasses import dataclass

from models.speech.values import Word


@dataclass(frozen=True)
class Phrase:
    """Words that one person is taken to have said, with a packed print of their voice."""

    words: tuple[Word, ...]
    voice: str = ""

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end


@dataclass(frozen=True)
class Heard:
    """All that was heard after the stretch before, up to `until`.

    A gap is the start and end of some sound that gave no text.
    """

    until: float
    phrases: tuple[Phrase, ...] = ()
    gaps: tuple[tuple[float, float], ...] = ()


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
