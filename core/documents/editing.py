"""Changing a draft, signing it, and adding to it once it is signed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.chart import recordings
from core.chart.risks.items import risk_items
from core.chart.sessions.record import session_summary
from core.chart.techniques import worksheet_use
from core.chart.treatment import terms_of
from core.documents.drafts import unsigned
from core.documents.library import Retracted, retraction_of
from core.documents.sources import sources_checked
from core.domain.dates import long_date, now
from core.domain.document import (
    GOALS_ADDRESSED,
    REVIEW_DATE,
    Entry,
    Kind,
    Origin,
    Signature,
    with_entries,
)
from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.recap import Place
from core.domain.vocabulary import SCHOOLS, RiskState, Status
from core.text.english.when import when_from
from core.vault import audit, settings, unsaved
from core.vault.audit import Action
from core.vault.database import Db, fetch
from core.vault.tables import Addendum, Client, Document, Retraction


class RiskUnassessed(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "A risk is open. Write a risk assessment, or say that you sign without one."
        )


def write_entry(db: Db, document_id: str, section_key: str, key: str, text: str) -> None:
    """Adds, rewrites or moves an entry, which is the clinician's from then on."""
    require_short(text, "An entry")
    row = unsigned(db, document_id)
    content = sources_checked(db, row)
    before = next((entry for entry in content.entries() if entry.key == key), None)
    entry = (
        replace(before, text=text, origin=Origin.CLINICIAN)
        if before
        else Entry(key, text, Origin.CLINICIAN)
    )
    if entry.needs_review:
        entry = replace(entry, source=None, cites=(), needs_review=False)
    sections = []
    for section in content.sections:
        entries = {other.key: other for other in section.entries}
        if section.key == section_key:
            entries[key] = entry if key in entries else replace(entry, under="", about="")
        else:
            entries.pop(key, None)
        sections.append(replace(section, entries=tuple(entries.values())))
    row.content = replace(content, sections=tuple(sections))


def move_entry(db: Db, document_id: str, key: str, section_key: str) -> None:
    content = unsigned(db, document_id).content
    is_there = any(section.key == section_key for section in content.sections)
    if is_there and (entry := next((e for e in content.entries() if e.key == key), None)):
        write_entry(db, document_id, section_key, key, entry.text)


def remove_entry(db: Db, document_id: str, key: str) -> None:
    row = unsigned(db, document_id)

    def unless_it_goes(entry: Entry) -> Entry | None:
        is_its_detail = entry.under == key and entry.origin is not Origin.CLINICIAN
        return None if entry.key == key or is_its_detail else entry

    taken_in = (other for e in row.content.entries() if e.key == key for other in e.replaces)
    removed = (*row.content.removed, key, *taken_in)
    row.content = replace(with_entries(row.content, unless_it_goes), removed=removed)


def set_times(db: Db, document_id: str, times: str) -> None:
    require_short(times, "The times", 60)
    unsigned(db, document_id).times = times


def choose_school(db: Db, document_id: str, school: str, why: str) -> None:
    if school not in SCHOOLS:
        raise Refusal(f"Choose one of {', '.join(SCHOOLS)}.")
    write_entry(db, document_id, "school", "school", f"{school}. {why}".strip())
    fetch(db, Client, unsigned(db, document_id).client_id).school = school


def delete_draft(db: Db, document_id: str) -> None:
    _uncount(db, document_id)
    db.delete(unsigned(db, document_id))
    unsaved.discard_about(db, [document_id])


def unassessed_risks(db: Db, document_id: str) -> list[str]:
    """The client's open risks and checks, if this is a note that does not assess risk."""
    row = fetch(db, Document, document_id)
    if row.kind is not Kind.PROGRESS_NOTE or row.signature or row.content.assesses_risk:
        return []
    standing = {RiskState.OPEN: "{}", RiskState.CHECK: "{} (worth a look)"}
    items = (item for item in risk_items(db, row.client_id) if item.state in standing)
    names = (standing[item.state].format(item.name) for item in items if item.day <= row.day)
    return list(dict.fromkeys(names))


def sign(
    db: Db,
    document_id: str,
    name: str,
    role: str,
    *,
    risk_assessment: str = "",
    unassessed: bool = False,
    goals: Sequence[str] = (),
) -> None:
    """Signs a draft, first adding any risk assessment and goals addressed that are given.

    `unassessed` is the clinician's word that they mean to sign with no risk assessment.
    """
    row = unsigned(db, document_id)
    if risk_assessment.strip():
        write_entry(db, document_id, Place.RISK, new_id(), risk_assessment.strip())
    for goal in goals:
        write_entry(db, document_id, GOALS_ADDRESSED, new_id(), goal)
    content = with_entries(sources_checked(db, row), lambda e: e if e.text.strip() else None)
    if any(entry.needs_review for entry in content.entries()):
        raise Refusal(
            "Some entries quote words that have since changed; edit or remove them first."
        )
    if not any(content.entries()):
        raise Refusal("There is nothing in this document to sign yet.")
    if not unassessed and unassessed_risks(db, document_id):
        raise RiskUnassessed
    signature = signature_of(db, name, role)
    if row.session_id:
        row.occasion = session_summary(db, row.session_id).occasion
        recordings.note_signed(db, row.session_id)
    if row.kind is Kind.TREATMENT_PLAN:
        _set_review(db, row.client_id, " ".join(content.lines_under(REVIEW_DATE)))
    row.content, row.signature = content, signature
    audit.log(db, Action.SIGN, row.kind, row.client_id)


def add_addendum(db: Db, document_id: str, text: str, name: str, role: str) -> None:
    require_short(text, "An addendum")
    row = fetch(db, Document, document_id)
    if row.signature is None or not text.strip():
        raise Refusal("An addendum needs some text, and a signed document to go with.")
    signature = signature_of(db, name, role)
    db.add(
        Addendum(
            client_id=row.client_id, document_id=row.id, text=text.strip(), signature=signature
        )
    )
    audit.log(db, Action.SIGN, "addendum", row.client_id)


def retract(db: Db, document_id: str, reason: str, name: str, role: str) -> None:
    """Marks a signed document as entered in error. It stays in the vault, and prints nowhere."""
    require_short(reason, "A reason")
    row = fetch(db, Document, document_id)
    if row.signature is None or not reason.strip():
        raise Refusal("A retraction needs a reason, and a signed document to go with.")
    if retraction_of(db, row.id):
        raise Retracted
    signature = signature_of(db, name, role)
    db.add(
        Retraction(
            client_id=row.client_id, document_id=row.id, reason=reason.strip(), signature=signature
        )
    )
    _uncount(db, row.id)
    audit.log(db, Action.SIGN, "retraction", row.client_id)


def _set_review(db: Db, client_id: str, signed: str) -> None:
    """The review falls due on the day that the plan gives, even if that was edited in place."""
    offered = terms_of(db, client_id).review_on
    days = [offered] if long_date(offered) in signed else when_from(signed, date.today()).days
    if signed and not days:
        raise Refusal("The review date is not a day ahead; write it as a date, or remove it.")
    fetch(db, Client, client_id).review_on = days[0] if days else None


def _uncount(db: Db, document_id: str) -> None:
    if use := worksheet_use(db, document_id):
        use.status = Status.DISMISSED


def signature_of(db: Db, name: str, role: str) -> Signature:
    name, role = " ".join(name.split()), " ".join(role.split())
    require_short(name + role, "The name and role", 240)
    if not (name and role):
        raise Refusal("Give your name and your role to sign.")
    if not settings.load(db).clinician_name:
        settings.change(db, clinician_name=name, clinician_role=role)
    return Signature(name, role, now())
