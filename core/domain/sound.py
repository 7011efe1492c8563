"""What counts as a sound file, and its limits. It loads no library, so any command may ask."""

from pathlib import Path

SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".flac", ".ogg", ".opus", ".wma", ".mp4", ".webm")
MOST_PEOPLE = 4
LONGEST_SOUND = 3 * 60 * 60
NO_SPEECH = "No speech was heard in this sound."


def is_sound(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES
