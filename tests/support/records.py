"""Short ways to put things in a vault."""

import shutil
from dataclasses import dataclass
from datetime import date, timedelta
from io import BytesIO

from pypdf import PdfReader

from core.brief.brief import brief_for
from core.chart.clients import Details, add_client
from core.chart.findings import review
from core.chart.sessions.record import add_session, turns_of
from core.documents import drafts, library
from core.documents.letters.starting import start_letter
from core.documents.templates import PURPOSES, topics_of
from core.domain.document import Kind
from core.domain.turns import Span
from core.text.transcripts.reading import read_text
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog
from models.progress import quietly

PASSPHRASE = "café au lait at nine"
RECOVERY_KEY = "ABCD-EFGH-IJKL-MNOP-QRST-UVWX-YZ23-4567"


def days_ago(days):
    return date.today() - timedelta(days=days)


def turns(text):
    return read_text(text).turns


def copy_vault(source, target):
    shutil.copytree(source.folder, target.folder, dirs_exist_ok=True)
    return target


def pdf_pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(data)).pages]


def pdf_text(data):
    return " ".join(pdf_pages(data))


@dataclass
class Records:
    vault: Vault
    toolkit: object

    def client(self, name="Zoë Li", suggestions=True, **details):
        return self.vault.run(add_client, Details(name, suggestions, **details))

    def session(self, client_id, text, ago=0, read=True, **options):
        session_id = self.vault.run(add_session, client_id, days_ago(ago), turns(text), **options)
        if read:
            self.read(client_id)
        return session_id

    def read(self, client_id):
        read_backlog(self.vault, self.toolkit, quietly, client_id)

    def span(self, session_id, words):
        found = self.vault.run(turns_of, session_id)
        index = next(index for index, turn in enumerate(found) if words in turn.text)
        start = found[index].text.index(words)
        return Span(index, start, start + len(words), words)

    def finding(self, session_id, words, kind="labeling", severity=3):
        self.vault.run(review.add_finding, session_id, self.span(session_id, words), kind, severity)

    def findings(self, client_id):
        return self.vault.run(review.findings_of, client_id)

    def brief(self, client_id):
        return self.vault.run(brief_for, client_id, date.today())

    def document(self, document_id):
        return self.vault.run(library.document_view, document_id)

    def entries(self, document_id, title=None):
        sections = self.document(document_id).content.sections
        return [e.text for s in sections if title in (None, s.title) for e in s.entries]

    def every_document(self, client_id):
        """One of each kind, with everything ticked in the letters."""
        run = self.vault.run
        for kind, purposes in PURPOSES.items():
            run(start_letter, client_id, kind, purposes[0], topics_of(kind))
        return [self.document(run(drafts.current, client_id, kind)) for kind in Kind]
