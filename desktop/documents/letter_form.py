"""The form on which the clinician ticks what a letter may tell."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from core.documents.letters import starting
from core.documents.letters.starting import USUAL_TOPICS, Offer
from core.documents.library import DocumentView
from core.documents.templates import COURSE_TEMPLATES, PURPOSES
from core.domain.document import Kind
from core.text.english.trim import shorten
from core.vault.database import Db
from core.workflows.unconfirmed import unconfirmed_scores
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Label, Scroller, grid
from desktop.shared.widgets.fields import Choice, Tick
from desktop.shared.widgets.form import Form

_ABOUT = "Only what you tick goes in. You can edit every sentence before you sign."
_PREVIEW_WORDS = 32


def letter_form(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    kind: Kind,
    show: Callable[[str], object],
    letter: DocumentView | None = None,
) -> None:
    """Starts a letter or, given one, changes what goes in it."""

    def ask(offer: Offer, unconfirmed: str) -> None:
        form = Form(parent, COURSE_TEMPLATES[kind].name, _ABOUT, width=820)
        purposes = {each: each.capitalize() for each in PURPOSES[kind]}
        purpose = Choice(purposes, letter.occasion.lower() if letter else None)
        if len(purposes) > 1:
            form.add("Purpose", purpose)
        if unconfirmed:
            form.add("", Label(unconfirmed, "caution"))
        ticks = {topic.key: Tick(topic.title) for topic in offer.topics}
        previews = (shorten(topic.words, _PREVIEW_WORDS) for topic in offer.topics)
        said = (
            Label(words or "Nothing is on record.", "" if words else "muted") for words in previews
        )
        table = grid(("Include", "It would say"), zip(ticks.values(), said, strict=True), (1, 4))
        topics = Scroller(table)
        topics.setMinimumHeight(390)
        left_out = form.add(
            "", Label("A risk is open, and this letter will not say so.", "caution")
        )

        def tick(keys: list[str]) -> None:
            for key, box in ticks.items():
                box.setChecked(key in keys)

        def save() -> Job[Any]:
            chosen = (purpose.value(), [key for key, box in ticks.items() if box.isChecked()])
            if letter:
                return backend.change(starting.choose_topics, letter.id, *chosen)
            return backend.change(starting.start_letter, client_id, kind, *chosen).then(
                parent, show
            )

        def warn() -> None:
            left_out.setVisible(offer.has_open_risk and not ticks["risk"].isChecked())

        ticks["risk"].on_edit(warn)
        tick([h.key for h in letter.template.headings] if letter else USUAL_TOPICS[purpose.value()])
        if not letter:
            purpose.on_edit(lambda: tick(USUAL_TOPICS[purpose.value()]))
        form.offer("Redraft" if letter else "Draft", save, body=(topics, 1))
        warn()

    def gather(db: Db) -> tuple[Offer, str]:
        return starting.offer_for(db, client_id, kind), unconfirmed_scores(db, client_id)

    backend.saving.emit()
    backend.ask(gather).then(parent, lambda found: ask(*found))
