"""A client's record as a FHIR R4 bundle: patient, encounters, scores and documents."""

import base64
import json
import uuid
from collections.abc import Iterator
from typing import Any

from core.chart.clients import ClientView, client_view
from core.chart.measures.trends import trends_of
from core.chart.sessions.record import SessionSummary, sessions_of
from core.documents.as_text import as_text
from core.documents.library import DocumentView, document_views, standing_rows
from core.domain.dates import now
from core.domain.document import Kind
from core.domain.instruments import ANSWERS, Instrument, Sitting
from core.vault.database import Db
from core.workflows.export.name_parts import given_and_family

Resource = dict[str, Any]

_LOINC = "http://loinc.org"
_TERMS = "http://terminology.hl7.org/CodeSystem"
_TOTALS = {"phq9": "44261-6", "gad7": "70274-6", "audit": "75624-7"}
_ITEM_NINE = ("44260-8", "PHQ-9 item 9")
_ANSWER_CODES = ("LA6568-5", "LA6569-3", "LA6570-1", "LA6571-9")
_ORDINAL = "http://hl7.org/fhir/StructureDefinition/ordinalValue"
_PROGRESS_NOTE = "11506-3"
_MINUTES = {"unit": "min", "system": "http://unitsofmeasure.org", "code": "min"}


def fhir_bundle(db: Db, client_id: str) -> bytes:
    entries = [
        {"fullUrl": _address(row_id), "resource": {"id": row_id, **resource}}
        for row_id, resource in _resources(db, client_id)
    ]
    bundle = {
        "resourceType": "Bundle",
        "type": "collection",
        "timestamp": now().isoformat(),
        "entry": entries,
    }
    return json.dumps(bundle, ensure_ascii=False, indent=1).encode()


def _resources(db: Db, client_id: str) -> Iterator[tuple[str, Resource]]:
    subject = {"subject": {"reference": _address(client_id)}}
    sessions = {session.id: session for session in sessions_of(db, client_id)}
    yield client_id, _patient(client_view(db, client_id))
    yield from ((key, _encounter(session) | subject) for key, session in sessions.items())
    for trend in trends_of(db, [client_id])[client_id]:
        yield from (
            (key, _observation(trend.instrument, sitting) | subject)
            for key, sitting in trend.sittings.items()
        )
    for document in document_views(db, standing_rows(db, client_id)):
        reference = _document(document) | subject
        if document.session_id in sessions:
            reference["context"] = {"encounter": [{"reference": _address(document.session_id)}]}
        yield document.id, reference


def _address(row_id: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, row_id).urn


def _coded(code: str, text: str) -> Resource:
    return {"coding": [{"system": _LOINC, "code": code}], "text": text}


def _patient(client: ClientView) -> Resource:
    patient: Resource = {"resourceType": "Patient", "name": [_name(client.name)]}
    if client.details.birth_date:
        patient["birthDate"] = client.details.birth_date.isoformat()
    if client.details.record_number:
        patient["identifier"] = [{"value": client.details.record_number}]
    return patient


def _name(name: str) -> Resource:
    # It is what the clinician calls the client, who may have another on their papers.
    known: Resource = {"use": "usual", "text": name}
    if parts := given_and_family(name):
        known["given"], known["family"] = parts
    return known


def _encounter(session: SessionSummary) -> Resource:
    is_remote = session.contact or session.format not in ("", "in person")
    day = session.day.isoformat()
    encounter: Resource = {
        "resourceType": "Encounter",
        "status": "cancelled" if session.missed else "finished",
        "class": {"system": f"{_TERMS}/v3-ActCode", "code": "VR" if is_remote else "AMB"},
        "type": [{"text": session.occasion}],
        # A period with no end is still going on. An end that is a date takes in the whole day.
        "period": {"start": day, "end": day},
    }
    if session.minutes and not session.missed:
        encounter["length"] = {"value": session.minutes, **_MINUTES}
    return encounter


def _answer(points: int) -> Resource:
    answer = _coded(_ANSWER_CODES[points], ANSWERS[points])
    answer["coding"][0]["extension"] = [{"url": _ORDINAL, "valueDecimal": points}]
    return answer


def _total_code(instrument: Instrument) -> Resource:
    key, text = instrument.key, f"{instrument.name} total score"
    return _coded(_TOTALS[key], text) if key in _TOTALS else {"text": text}


def _observation(instrument: Instrument, sitting: Sitting) -> Resource:
    observation: Resource = {
        "resourceType": "Observation",
        "status": "final",
        "category": [{"coding": [{"system": f"{_TERMS}/observation-category", "code": "survey"}]}],
        "code": _total_code(instrument),
        "effectiveDateTime": sitting.day.isoformat(),
        "note": [{"text": sitting.summary}],
        "referenceRange": [{"text": instrument.scoring}],
    }
    if sitting.total is None:
        observation["dataAbsentReason"] = {"text": "More than two items were left blank."}
    else:
        observation["valueInteger"] = sitting.total
    if sitting.risk_answer is not None:
        observation["component"] = [
            {"code": _coded(*_ITEM_NINE), "valueCodeableConcept": _answer(sitting.risk_answer)}
        ]
    return observation


def _document(document: DocumentView) -> Resource:
    is_note = document.kind is Kind.PROGRESS_NOTE
    attachment = {
        "contentType": "text/plain; charset=utf-8",
        "data": base64.b64encode(as_text(document).encode()).decode(),
        "title": document.title,
    }
    reference: Resource = {
        "resourceType": "DocumentReference",
        "status": "current",
        "docStatus": "amended"
        if document.addenda
        else "final"
        if document.signature
        else "preliminary",
        "type": _coded(_PROGRESS_NOTE, document.title) if is_note else {"text": document.title},
        "content": [{"attachment": attachment}],
    }
    if signature := document.signature:
        reference["date"] = signature.at.isoformat()
        reference["authenticator"] = {"display": f"{signature.name}, {signature.role}"}
    return reference
