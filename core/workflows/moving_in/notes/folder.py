"""Reads every note in a folder and its subfolders, and lists the files that give none."""

import logging
import os
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath

from pypdf import PdfReader

from core.domain.errors import Refusal, plain_message, refusing
from core.text import files
from core.text.transcripts.formats import page_of
from core.text.transcripts.layout import Page
from core.text.transcripts.reading import clean
from core.workflows.moving_in.notes.entries import Entry, entries_in
from models.progress import Progress

MOST_FILES = 5_000
MOST_NOTES = 10_000
_MOST_CHARACTERS = 100_000_000
_MOST_PAGES = 500
# A .doc file is opened only to be told what to do with it.
_KINDS = (".txt", ".text", ".md", ".markdown", ".docx", ".doc", ".rtf", ".pdf", ".vtt", ".srt", "")

# Its warnings about a damaged PDF quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class NoteFile:
    """A file as one note and, if it is a running record, as its `pieces`."""

    path: PurePosixPath
    whole: Entry
    pieces: list[Entry]


@dataclass(frozen=True)
class NotesFolder:
    """Paths are from the folder. `skipped` gives the cause for each file that was not read."""

    name: str
    files: list[NoteFile]
    skipped: dict[PurePosixPath, str]

    @classmethod
    def read(cls, folder: Path, progress: Progress) -> "NotesFolder":
        if not folder.is_dir():
            raise Refusal("There is no such folder.")
        paths = sorted(islice(_paths_in(folder, progress), MOST_FILES + 1))
        if len(paths) > MOST_FILES:
            raise _too_much(f"{MOST_FILES:,} files")
        found, skipped, characters, notes = [], {}, 0, 0
        for done, path in enumerate(paths):
            progress("Reading the notes", done, len(paths))
            # A name need not be valid Unicode, and must still be shown.
            shown = PurePosixPath(clean(path.relative_to(folder).as_posix()))
            try:
                found.append(file := NoteFile(shown, *entries_in(_page_of(path))))
            except (Refusal, OSError) as error:
                skipped[shown] = plain_message(error)
                continue
            characters, notes = characters + len(file.whole.text), notes + (len(file.pieces) or 1)
            if characters > _MOST_CHARACTERS or notes > MOST_NOTES:
                raise _too_much(f"{MOST_NOTES:,} notes or {_MOST_CHARACTERS:,} characters")
        if not paths:
            raise Refusal("There are no files in that folder.")
        return cls(clean(folder.resolve().name), found, skipped)


def _too_much(limit: str) -> Refusal:
    return Refusal(f"The folder has more than the limit of {limit}; choose a folder within it.")


def _paths_in(folder: Path, progress: Progress) -> Iterator[Path]:
    """Every file, and every folder that is not gone into."""
    progress("Looking for notes", 0, 0)
    for path in folder.iterdir():
        is_open = path.is_dir() and os.access(path, os.R_OK | os.X_OK)
        if is_open and not (path.is_symlink() or _is_hidden(path)):
            yield from _paths_in(path, progress)
        else:
            yield path


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$", "__MACOSX"))


def _page_of(path: Path) -> Page:
    if _is_hidden(path):
        raise Refusal("It is hidden, or is another program's working copy.")
    if not path.is_file():
        raise Refusal("It is a link, or a folder that cannot be opened.")
    if (kind := path.suffix.lower()) not in _KINDS:
        raise Refusal("It is not a text, Word, RTF or PDF file.")
    page = _pdf_page(path) if kind == ".pdf" else page_of(path)
    return Page(clean(page.text), page.left_out)


def _pdf_page(path: Path) -> Page:
    with refusing("The PDF is damaged, or needs a password."):
        pages = PdfReader(BytesIO(files.read_bytes(path))).pages
        if len(pages) > _MOST_PAGES:
            raise Refusal(f"The PDF has more than the limit of {_MOST_PAGES} pages.")
        texts = [page.extract_text() for page in pages]
        # Saved without such a page, a note would seem whole.
        if any(page.images and not text.strip() for page, text in zip(pages, texts, strict=True)):
            raise Refusal("The PDF has a scanned page, whose words cannot be read.")
    return Page("\n".join(texts))
