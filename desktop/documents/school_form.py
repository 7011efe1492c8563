"""Shows the recommended school with its evidence, and takes the clinician's decision."""

from PySide6.QtWidgets import QWidget

from core.documents import editing
from core.documents.library import DocumentView, document_view
from core.documents.routing import routing_entries
from core.domain.errors import plain_message
from core.domain.vocabulary import SCHOOLS
from core.reading.school import TOO_LITTLE, Recommendation, recommend_with
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Label
from desktop.shared.widgets.fields import Choice, Lines
from desktop.shared.widgets.kept_form import KeptForm


def school_form(parent: QWidget, backend: Backend, document: DocumentView) -> None:
    client = document.client
    form = KeptForm(parent, backend, "Choose a school", client_id=client.id, width=680)
    verdict = form.add("", Label("Reading the case form…", "strong"))
    evidence = form.add("", Label(kind="muted"))
    school = form.add(
        "Your decision", Choice({"": "Choose…"} | {s: s for s in SCHOOLS}, client.school)
    )
    why = form.add("Why", Lines(rows=2))
    form.offer(
        "Save",
        lambda: backend.change(editing.choose_school, document.id, school.value(), why.value()),
    )

    def show(found: Recommendation) -> None:
        scores = " · ".join(f"{name} {score:.2f}" for name, score in found.scores.items())
        verdict.setText(f"Recommended: {found.school}   ({scores})" if found.school else TOO_LITTLE)
        evidence.setText(
            "\n".join(f"{r.school}, {r.indication.lower()}: {r.quote}" for r in found.reasons)
        )
        form.adjustSize()

    def recommend(current: DocumentView) -> None:
        texts = [entry.text for entry in routing_entries(current.content)]
        job = backend.reading.run(lambda: recommend_with(backend.toolkit, texts))
        job.then(form, show).otherwise(form, lambda error: verdict.setText(plain_message(error)))

    if client.details.suggestions:
        backend.saving.emit()
        backend.ask(document_view, document.id).then(form, recommend)
    else:
        verdict.setText("Suggestions are off for this client, so there is no recommendation.")
