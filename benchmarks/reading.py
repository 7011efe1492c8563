"""The public transcripts lose no speech, and read alike however they are saved again."""

import itertools
import re
import tempfile
from pathlib import Path

from benchmarks.common import arguments, report
from core.text.transcripts.formats import page_of
from core.text.transcripts.reading import read_file

_NOT_SPEECH = re.compile(r"^(?:WEBVTT|\d+|.*-->.*)$", re.MULTILINE)


def spoken(file: Path) -> list[tuple[str, str]]:
    return [(turn.speaker.casefold(), turn.text.casefold()) for turn in read_file(file).turns]


def keeps_all_speech(file: Path) -> bool:
    turns = read_file(file).turns
    names = "|".join(re.escape(name) for name in {turn.speaker for turn in turns if turn.speaker})
    speech = re.sub(
        rf"^(?:{names})(?::|$)",
        "",
        _NOT_SPEECH.sub("", page_of(file).text.replace("\r", "")),
        flags=re.MULTILINE,
    )
    return speech.split() == " ".join(turn.text for turn in turns).split()


def reads_alike(file: Path, scratch: Path) -> bool:
    text, expected = page_of(file).text.replace("\r\n", "\n"), spoken(file)
    ways = itertools.product(
        ("utf-8-sig", "utf-16", "cp1252"), ("\r\n", "\r"), (str.upper, str.lower)
    )
    for encoding, newline, recase in ways:
        scratch.write_bytes(recase(text).replace("\n", newline).encode(encoding))
        if spoken(scratch) != expected:
            return False
    return True


if __name__ == "__main__":
    data = arguments(__doc__).parse_args().data
    files = [*data.glob("cbt/*.txt"), *data.glob("exports/*.vtt"), *data.glob("exports/*.docx")]
    report("files with no speech lost", map(keeps_all_speech, files))
    with tempfile.TemporaryDirectory() as folder:
        report(
            "files that read alike in 12 other forms",
            (reads_alike(f, Path(folder, "copy")) for f in files),
        )
