"""The options that say who is who in a transcript, for every command that reads one."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from core.domain.errors import Refusal
from core.domain.sound import MOST_PEOPLE, NO_SPEECH, is_sound
from core.domain.turns import has_speech, speakers, with_roles
from core.domain.vocabulary import Role
from core.text.transcripts.reading import Reading, read_file
from core.text.transcripts.speakers import role_of

# What deals with sound is slow to load, so it is imported only for a sound file.
if TYPE_CHECKING:
    from core.domain.heard import Heard


def _names(flag: str, meaning: str) -> Any:
    return typer.Option(flag, metavar="NAME", help=meaning)


@dataclass(frozen=True)
class Cast:
    """Who the user says is who. Each field is an option."""

    clients: Annotated[list[str] | None, _names("--client-speaker", "Who the client is.")] = None
    therapists: Annotated[
        list[str] | None, _names("--therapist-speaker", "Who the therapist is.")
    ] = None
    others: Annotated[list[str] | None, _names("--other-speaker", "Anyone else present.")] = None
    interpreters: Annotated[list[str] | None, _names("--interpreter", "Who interprets.")] = None
    unnamed: Annotated[
        Literal["client", "therapist", "other"] | None,
        typer.Option("--unnamed", help="Whose the speech with no speaker is."),
    ] = None
    is_recap: Annotated[bool, typer.Option("--recap", help="It is your own note.")] = False
    people: Annotated[
        int | None,
        typer.Option("--speakers", min=1, max=MOST_PEOPLE, help="How many speak in a sound file."),
    ] = None

    @property
    def may_be_dictated(self) -> bool:
        return self.is_recap or not self._people

    def heard_in(self, file: Path) -> list["Heard"] | None:
        if not is_sound(file):
            return None
        from desktop.cli import sound_files

        return sound_files.heard_in_file(file, dictated=self.may_be_dictated)

    def reading_of(self, file: Path, heard: Sequence["Heard"] | None = None) -> Reading:
        """The file's turns, with roles given to the named speakers. Some may still be unknown.

        A sound file is transcribed, unless what was `heard` in it is given.
        """
        if {*map(str.casefold, self.clients or ())} & {*map(str.casefold, self.therapists or ())}:
            raise Refusal("The client and the therapist cannot be the same speaker.")
        if (heard := self.heard_in(file) if heard is None else heard) is None:
            reading = read_file(file, as_note=self.is_recap)
        else:
            from desktop.cli import sound_files

            reading = sound_files.reading_of(heard, self._people, as_note=self.is_recap)
        if not has_speech(reading.turns):
            return reading
        present = {speaker.casefold(): speaker for speaker in speakers(reading.turns)}
        is_settled = all(turn.role for turn in reading.turns)

        def here(names: list[str] | None) -> list[str]:
            # One command may cover several files, of which only some use these names.
            return [name for name in names or () if name.casefold() in present or not is_settled]

        partners = [name for name in present if role_of(name, present) is Role.CLIENT]
        named = dict.fromkeys(partners if here(self.clients) and not is_settled else (), Role.OTHER)
        named |= {"": Role(self.unnamed)} if self.unnamed else {}
        lists = {
            Role.CLIENT: self.clients,
            Role.THERAPIST: self.therapists,
            Role.OTHER: self.others,
        }
        named |= {name.casefold(): role for role, names in lists.items() for name in here(names)}
        return replace(reading, turns=with_roles(reading.turns, named, here(self.interpreters)))

    @property
    def _people(self) -> int | None:
        """How many speak. Naming a speaker says that it is a conversation."""
        named = [
            *chain(*filter(None, (self.clients, self.therapists, self.others, self.interpreters)))
        ]
        return self.people or (max(len(named), 2) if named else None)

    def known_reading(self, file: Path, heard: Sequence["Heard"] | None = None) -> Reading:
        """The file's turns, or a refusal that says how to settle those with no role."""
        reading = self.reading_of(file, heard)
        if not reading.turns:
            raise Refusal(NO_SPEECH)
        unknown = {turn.speaker for turn in reading.turns if turn.role is None}
        if not unknown:
            return reading
        if len(speakers(reading.turns)) < 2:
            raise Refusal(
                "This file does not tell its speakers apart; import it in the window to set roles, "
                "or give --recap if it is your own note."
            )
        if sum(role_of(name, {"t"}) is Role.CLIENT for name in unknown) > 1:
            raise Refusal("Several clients speak; say whose chart this is with --client-speaker.")
        if unknown == {""}:
            raise Refusal(
                "Some speech has no speaker; say whose it is with --unnamed, or import the file in "
                "the window."
            )
        raise Refusal(
            "Some speakers have no role; name them with --client-speaker, --therapist-speaker, "
            "--other-speaker or --interpreter."
        )


def with_cast(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of a Cast, in place of its first parameter."""
    _, *own = inspect.signature(command).parameters.values()
    options = inspect.signature(Cast).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        command(Cast(**{field.name: given.pop(field.name) for field in fields(Cast)}), **given)

    run.__signature__ = inspect.Signature([*own, *options])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in (*own, *options)}
    return run
