"""Joins finished PDFs, and puts a password on them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from pypdf import PdfReader, PdfWriter

from core.domain.errors import Refusal
from models.errors import Cancelled
from models.progress import Progress


class _Unwinding(BaseException):
    """Carries a cancellation through pypdf, which would take an Exception for a damaged file."""


@contextmanager
def _cancellable() -> Iterator[None]:
    try:
        yield
    except _Unwinding:
        raise Cancelled from None


@_cancellable()
def joined(pdfs: Sequence[bytes], progress: Progress) -> bytes:
    """One file from several, with their bookmarks."""
    writer = _copy_of(pdfs[0], progress)
    for pdf in pdfs[1:]:
        writer.append(PdfReader(_Watched(progress, pdf)))
    return _written(writer, progress)


@_cancellable()
def encrypted(pdf: bytes, password: str, progress: Progress) -> bytes:
    if len(password.encode()) > 127:
        raise Refusal("A PDF's password can be at most 127 bytes long.")
    writer = _copy_of(pdf, progress)
    writer.encrypt(password, algorithm="AES-256")
    return _written(writer, progress)


def _copy_of(pdf: bytes, progress: Progress) -> PdfWriter:
    return PdfWriter(clone_from=PdfReader(_Watched(progress, pdf)))


def _written(writer: PdfWriter, progress: Progress) -> bytes:
    out = _Watched(progress)
    writer.write(out)
    return out.getvalue()


class _Watched(BytesIO):
    """A file in memory that reports progress as pypdf uses it, so that the work can be cancelled.

    pypdf reports no progress, but it asks for its place in the file at each object.
    """

    def __init__(self, progress: Progress, data: bytes = b"") -> None:
        super().__init__(data)
        self._progress = progress

    def tell(self) -> int:
        try:
            self._progress("Finishing", 0, 0)
        except Cancelled:
            raise _Unwinding from None
        return super().tell()
