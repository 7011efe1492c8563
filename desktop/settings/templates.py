"""Templates for progress notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.documents import templates
from core.documents.templates import BUILT_IN_NOTES, GROUP_NAMES, groups_of
from core.domain.document import Template
from core.domain.errors import Refusal
from core.vault import settings
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, Scroller, card, column, row
from desktop.shared.widgets.fields import Choice, Line, Lines
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.screen import Screen


class TemplatesTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._page = Scroller()
        self.lay_out(column(self._page))

    def refresh(self) -> None:
        self.backend.ask(templates.note_templates).then(self, self._show)

    def _show(self, listed: dict[str, Template]) -> None:
        about = (
            "Every note also ends with goals addressed, mental state, risk "
            "assessment and clinical impression."
        )
        cards = (
            self._card(template, is_default=not place)
            for place, template in enumerate(listed.values())
        )
        self._page.show_parts(Label(about, "muted"), *cards)

    def _card(self, template: Template, *, is_default: bool) -> QWidget:
        change, own = self.backend.change, template.name not in BUILT_IN_NOTES
        make_default = partial(change, settings.change, default_note_template=template.name)
        heading = row(
            (Label(f"{template.name} (default)" if is_default else template.name, "heading"), 1),
            None if is_default else Button("Make default", make_default, "link"),
            Button(
                "Edit" if own else "Copy",
                lambda: TemplateForm(self, self.backend, template),
                "link",
            ),
            Button("Delete", partial(change, templates.delete_note_template, template.name), "link")
            if own
            else None,
        )
        return card("", heading, Label(" · ".join(each.title for each in template.headings)))


class TemplateForm(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, template: Template) -> None:
        about = (
            "Write the headings in order, then say which one each kind of entry is drafted under."
        )
        super().__init__(
            parent,
            backend,
            "Note template",
            about,
            client_id=None,
            subject=template.name,
            width=620,
        )
        self.name = self.add(
            "Name",
            Line(f"My {template.name}" if template.name in BUILT_IN_NOTES else template.name),
        )
        self.headings = self.add(
            "Headings", Lines("\n".join(h.title for h in template.headings), rows=6)
        )
        places = {
            group: str(n)
            for n, heading in enumerate(template.headings)
            for group in groups_of(heading)
        }
        self._groups = {
            key: self.add(name, Choice(self._options(), places.get(key)))
            for key, name in GROUP_NAMES.items()
        }
        self.headings.on_edit(self._offer_headings)
        self.offer("Save", self._save)

    def _titles(self) -> list[str]:
        return [line.strip() for line in self.headings.value().splitlines() if line.strip()]

    def _options(self) -> dict[str, str]:
        return {"": "Leave out"} | {str(place): title for place, title in enumerate(self._titles())}

    def _offer_headings(self) -> None:
        """Offers the headings, as they are now typed, in each group's drop-down list.

        A group follows its heading when that moves, and its place when that is renamed.
        """
        options = self._options()
        for choice in self._groups.values():
            moved = (key for key, title in options.items() if title == choice.currentText())
            choice.offer(options, next(moved, choice.value()))

    def _save(self) -> Job[None]:
        if not self._groups["report"].value():
            raise Refusal("Give what the client reported a heading, since it carries any risk.")
        headings = [
            (title, [key for key, choice in self._groups.items() if choice.value() == str(place)])
            for place, title in enumerate(self._titles())
        ]
        return self.backend.change(templates.save_note_template, self.name.value(), headings)
