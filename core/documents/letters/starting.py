"""Starting a letter, and choosing what goes in it."""

from collections.abc import Collection
from dataclasses import dataclass

from core.chart.risks.items import risk_items
from core.chart.versions import newest
from core.documents.drafting import draft
from core.documents.drafts import add_draft, empty_draft, redraft, unsigned
from core.documents.letters.letter import TO
from core.documents.letters.wording import WORDS
from core.documents.record_parts import material_from_record
from core.documents.templates import PURPOSES, letter_template, topics_of
from core.domain.document import Content, Kind, Origin
from core.domain.errors import Refusal
from core.domain.vocabulary import RiskState
from core.vault.database import Db, fetch
from core.vault.tables import Client

USUAL_TOPICS: dict[str, list[str]] = WORDS["ticked"]


@dataclass(frozen=True)
class Topic:
    """Something that a letter could tell, with what it would say today."""

    key: str
    title: str
    words: str


@dataclass(frozen=True)
class Offer:
    topics: list[Topic]
    has_open_risk: bool


def offer_for(db: Db, client_id: str, kind: Kind) -> Offer:
    whole = letter_template(kind, PURPOSES[kind][0], topics_of(kind))
    content = draft(kind, whole, material_from_record(db, client_id, None, whole))
    topics = (section for section in content.sections if section.optional)
    return Offer(
        [Topic(each.key, each.title, " ".join(content.lines_under(each.key))) for each in topics],
        any(item.state is RiskState.OPEN for item in risk_items(db, client_id)),
    )


def start_letter(db: Db, client_id: str, kind: Kind, purpose: str, topics: Collection[str]) -> str:
    """Drafts a new letter that tells of those topics alone. The doctor keeps their address."""
    row = empty_draft(client_id, kind, letter_template(kind, purpose, topics))
    row.occasion = _occasion(kind, purpose)
    earlier = filter(None, (newest(db, client_id, each) for each in PURPOSES))
    last = max(earlier, key=lambda letter: letter.id, default=None)
    doctor = fetch(db, Client, client_id).doctor.strip()
    if last and last.content.lines_under(TO)[:1] == [doctor]:
        row.content = Content((last.content.section(TO),))
    return add_draft(db, row)


def choose_topics(db: Db, document_id: str, purpose: str, topics: Collection[str]) -> None:
    row = unsigned(db, document_id)
    for section in (s for s in row.content.sections if s.optional and s.key not in topics):
        if any(e.origin is Origin.CLINICIAN and e.text.strip() for e in section.entries):
            raise Refusal(
                f"You have written under {section.title}; remove that before you untick it."
            )
    row.template, row.occasion = (
        letter_template(row.kind, purpose, topics),
        _occasion(row.kind, purpose),
    )
    redraft(db, document_id)


def _occasion(kind: Kind, purpose: str) -> str:
    return purpose.capitalize() if PURPOSES[kind][1:] else ""
