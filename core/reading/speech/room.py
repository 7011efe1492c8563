"""Listening to a session as it happens, and learning which voice is whose."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.heard import Phrase
from core.domain.vocabulary import Role
from core.reading.speech.speakers import mean_print
from models.values import unpacked

# How much nearer a phrase must be to one voice than to the other, and how near at the least.
_CLEARLY, _NEAR = 0.04, 0.6
# How near it must be while only one voice is known.
_SAME = 0.85
_MOST_REMEMBERED = 40


@dataclass(frozen=True)
class Remark:
    """What one person said. The role is None if their voice is in doubt."""

    role: Role | None
    phrases: Sequence[Phrase]

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


class Room:
    """It knows a voice only from what the clinician has said was whose."""

    def __init__(self) -> None:
        self._taught: dict[Role, list[Phrase]] = {}

    def learn(self, role: Role, phrases: Sequence[Phrase]) -> None:
        if phrases:
            self._taught[role] = [*self._taught.get(role, []), *phrases][-_MOST_REMEMBERED:]

    def remarks_in(self, phrases: Sequence[Phrase]) -> list[Remark]:
        """A phrase in doubt is a remark by itself, since the next may be someone else's."""
        roles = [self._whose(phrase) for phrase in phrases]
        remarks: list[Remark] = []
        for place, (role, phrase) in enumerate(zip(roles, phrases, strict=True)):
            if role is None and 0 < place < len(roles) - 1 and roles[place - 1] is roles[place + 1]:
                role = roles[place - 1]
            earlier = remarks.pop().phrases if role and remarks and remarks[-1].role is role else ()
            remarks.append(Remark(role, [*earlier, phrase]))
        return remarks

    def _whose(self, phrase: Phrase) -> Role | None:
        voice = unpacked(phrase.voice)
        ranked = sorted(
            (float(voice @ mean_print(own)), role) for role, own in self._taught.items()
        )
        if not ranked:
            return None
        (likeness, role), bar = (
            ranked[-1],
            max(ranked[0][0] + _CLEARLY, _NEAR) if ranked[1:] else _SAME,
        )
        return role if likeness > bar else None
