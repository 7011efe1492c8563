"""A letter: prose on the letterhead, set to fit one page if it can."""

from core.documents.letters.letter import letter_of
from core.documents.library import DocumentView
from core.domain.dates import date_and_time
from core.domain.settings import Settings
from reports.blocks import Blocks, Heading
from reports.galley import Block
from reports.layout import Stack
from reports.page import letterhead_of
from reports.palette import CAUTION
from reports.text import Run, Text

SIZES = (11.0, 10.4, 9.8, 9.2, 8.6)


def letter_story(document: DocumentView, settings: Settings, blocks: Blocks) -> list[Block]:
    letter, signature, body = letter_of(document), document.signature, blocks.body

    def paragraph(*runs: Run) -> Text:
        return Text(*runs, after=blocks.size * 0.85)

    signed = [("Draft, not signed", body.bold.coloured(CAUTION))]
    if signature:
        when = (f"Signed {date_and_time(signature.at)}", blocks.muted)
        signed = [(f"{signature.name}\n", body.bold), (f"{signature.role}\n", body), when]
    practice, contact = letterhead_of(settings)
    return [
        Heading(practice, blocks.size * 1.6, level=0),
        Text((contact, blocks.muted), after=blocks.size * 2),
        *(paragraph((t, body)) for t in ("\n".join(letter.to), letter.day, letter.greeting) if t),
        paragraph((letter.subject, body.bold)),
        *(paragraph((text, body)) for text in letter.paragraphs),
        Stack([paragraph((letter.closing, body)), paragraph(*signed)], opening=blocks.size * 8),
    ]
