"""Decides whether a shorter line still says what its source said."""

from collections import Counter

from core.text.english.negation import denials
from core.text.english.pronouns import OTHER_PEOPLE, THEY
from core.text.english.third_person import with_s
from core.text.english.trim import trim
from core.text.english.words import FRAMES, keywords, names, numbers, words_of

_MAY_BE_ADDED = {"a", "an", "the", "and", "that", "client", "report", "reports"}
# Not "themselves", which would turn "cut the grass" into "cut themselves".
_SELF_IN_A_NOTE = {THEY.subject, THEY.object, THEY.possessive}
_PRESENT = {"goes": "go", "am": "is", "are": "is", "has": "have", "does": "do", "were": "was"}
_PAST = {"was", "had", "did"}
_LEAST_SHARE_KEPT = 0.4


def is_faithful(source: str, line: str) -> bool:
    """Whether a shorter line still says what its source said.

    The line may only leave words out, and none that decide who, whether, when or how much.
    """
    spoken = trim(source)
    spoken_words = words_of(spoken)
    said = [_base(word) for word in spoken_words]
    free = _MAY_BE_ADDED | (_SELF_IN_A_NOTE if _SELF_IN_A_NOTE.isdisjoint(spoken_words) else set())
    line_words = [word for word in words_of(line) if word not in free]
    written = [_base(word) for word in line_words]
    remaining = iter(said)
    if not written or not all(word in remaining for word in written):
        return False
    needed = {_base(w) for w in FRAMES | OTHER_PEOPLE | _PAST | names(spoken) | numbers(spoken)}
    kept = {*written}
    content = {_base(word) for word in keywords(spoken)}
    return (
        needed & {*said} <= kept
        and _negated(spoken_words) == _negated(line_words)
        and len(content & kept) >= _LEAST_SHARE_KEPT * len(content)
        and _keeps_its_subject(said, written)
    )


def _base(word: str) -> str:
    """A form that is the same for "try" and "tries", and for no other form of the word.

    A stem would not do: it makes one word of "walked" and "walks", or "dependent" and "dependable".
    """
    word = _PRESENT.get(word, word)
    has_its_s = word.endswith("s") and not word.endswith("ss")
    return word if has_its_s or len(word) < 3 else with_s(word)


def _negated(words: list[str]) -> Counter[tuple[str, str]]:
    return Counter((denial.negation, _base(denial.head)) for denial in denials(words))


def _keeps_its_subject(said: list[str], written: list[str]) -> bool:
    """Whether the line keeps each word that follows "my" in its source.

    A note with no subject is read as about the client, so "My boss drinks" must keep "boss".
    """
    owned = [said[index + 1] for index, word in enumerate(said[:-1]) if word == "my"]
    return all(word in written for word in owned)
