"""The built-in templates, and the clinician's own for progress notes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import assets
from core.domain.document import Heading, Kind, Template
from core.domain.errors import Refusal, require_short
from core.vault import settings
from core.vault.database import Db

_ASSET = assets.toml("documents.toml")
GROUP_NAMES: dict[str, str] = {key: group["name"] for key, group in _ASSET["groups"].items()}


def _heading(fields: Mapping[str, Any]) -> Heading:
    return Heading(**{k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()})  # type: ignore[arg-type]


QUICK_FIELDS = tuple(map(_heading, _ASSET["quick_fields"]))


def note_template(name: str, headings: Mapping[str, Sequence[str]]) -> Template:
    """Builds a note template from each heading's title and the groups drafted under it."""
    built = []
    for number, (title, keys) in enumerate(headings.items()):
        groups = [_ASSET["groups"][key] for key in keys]
        draws_on = tuple(source for group in groups for source in group["draws_on"])
        built.append(Heading(f"note{number}", title, draws_on, sum(g["most"] for g in groups)))
    return Template(name, tuple(built))


def with_quick_fields(template: Template) -> Template:
    return Template(template.name, (*template.headings, *QUICK_FIELDS))


def groups_of(heading: Heading) -> list[str]:
    return [
        key for key, group in _ASSET["groups"].items() if group["draws_on"][-1] in heading.draws_on
    ]


BUILT_IN_NOTES = {name: note_template(name, headings) for name, headings in _ASSET["notes"].items()}
_CONTACT = with_quick_fields(note_template("Contact note", _ASSET["contact_note"]))
CONTACT_NOTE = replace(
    _CONTACT, headings=tuple(replace(h, optional=True) for h in _CONTACT.headings)
)
_WHOLE: dict[Kind, Template] = {
    kind: Template(_ASSET[kind]["name"], tuple(map(_heading, _ASSET[kind]["headings"])))
    for kind in Kind
    if kind is not Kind.PROGRESS_NOTE
}
PURPOSES = {
    Kind.DOCTOR_LETTER: ("progress", "assessment", "risk"),
    Kind.DISCHARGE: ("discharge",),
}


def topics_of(kind: Kind) -> list[str]:
    return [heading.key for heading in _WHOLE[kind].headings if heading.optional]


def letter_template(kind: Kind, purpose: str, topics: Collection[str]) -> Template:
    if purpose not in PURPOSES[kind]:
        raise Refusal(f"This letter's purpose can be {' or '.join(PURPOSES[kind])}.")
    if not {*topics} <= {*topics_of(kind)}:
        raise Refusal(f"This letter can include: {', '.join(topics_of(kind))}.")
    whole = _WHOLE[kind]
    headings = (
        replace(h, draws_on=tuple(name.format(purpose=purpose) for name in h.draws_on))
        for h in whole.headings
        if not h.optional or h.key in topics
    )
    return replace(whole, headings=tuple(headings))


# A letter starts with nothing ticked.
COURSE_TEMPLATES = _WHOLE | {
    kind: letter_template(kind, PURPOSES[kind][0], ()) for kind in PURPOSES
}


def note_templates(db: Db) -> dict[str, Template]:
    """The built-in note templates and the clinician's own, by name, with the default first."""
    chosen = settings.load(db)
    every = BUILT_IN_NOTES | {template.name: template for template in chosen.note_templates}
    return dict(sorted(every.items(), key=lambda item: item[0] != chosen.default_note_template))


def save_note_template(db: Db, name: str, headings: Sequence[tuple[str, Sequence[str]]]) -> None:
    name, titled = name.strip(), {title.strip(): keys for title, keys in headings}
    for text in (name, *titled):
        require_short(text, "A name or heading", 60)
    if not name or name.upper() in BUILT_IN_NOTES:
        raise Refusal("Give your template a name of its own.")
    if not titled or "" in titled or len(titled) < len(headings):
        raise Refusal("Give every heading a different title.")
    others = [t for t in settings.load(db).note_templates if t.name != name]
    settings.change(db, note_templates=(*others, note_template(name, titled)))


def delete_note_template(db: Db, name: str) -> None:
    """Deletes one of the clinician's templates. Notes written with it keep their own copy."""
    settings.change(
        db, note_templates=[t for t in settings.load(db).note_templates if t.name != name]
    )
