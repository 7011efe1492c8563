"""A letter as it is sent, whether as a PDF, a Word file or plain text."""

from dataclasses import dataclass

from core.documents.letters.wording import WORDS
from core.documents.library import DocumentView
from core.domain.dates import long_date

TO, GREETING = "to", "greeting"
# Each of these is a sentence or two, and runs on from the paragraph of the topic beside it.
_RUNS_ON = {"diagnoses": "problems", "medication": "diagnoses", "work": "attendance"}


@dataclass(frozen=True)
class Letter:
    to: list[str]
    day: str
    greeting: str
    subject: str
    paragraphs: list[str]
    closing: str


def letter_of(document: DocumentView) -> Letter:
    content, details = document.content, document.client.details
    paragraphs, previous = list[str](), ""
    for key in (section.key for section in content.sections if section.key not in (TO, GREETING)):
        if text := " ".join(content.lines_under(key)):
            paragraphs.append(
                f"{paragraphs.pop()} {text}" if _RUNS_ON.get(key) == previous else text
            )
            previous = key
    born = f"born {long_date(details.birth_date)}" if details.birth_date else ""
    return Letter(
        content.lines_under(TO),
        long_date(document.signature.at if document.signature else document.day),
        " ".join(content.lines_under(GREETING)),
        f"Re: {', '.join(filter(None, [details.name, born, details.address]))}",
        paragraphs,
        WORDS["wording"]["closing"],
    )
