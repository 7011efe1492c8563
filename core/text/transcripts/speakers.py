"""Tells a speaker's label from a note's heading and from a colon inside speech."""

import re
from collections.abc import Collection

from core.domain.vocabulary import Role
from core.text.recaps.labels import label_named

TIME = r"\d{1,2}:\d{2}(?::\d{2})?(?:[.,]\d{1,3})?(?: ?[ap]m)?"
_ROLE_WORDS = dict.fromkeys(
    ["therapist", "counsellor", "counselor", "clinician", "psychologist", "psychotherapist", "th"],
    Role.THERAPIST,
) | dict.fromkeys(["client", "patient", "cl", "ct", "pt"], Role.CLIENT)
ROLE_WORD = "|".join(_ROLE_WORDS)
# A lone C could be a counsellor and a lone P a psychologist; beside a T they cannot.
_INITIALS = {"t": Role.THERAPIST, "c": Role.CLIENT, "p": Role.CLIENT}


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_DETAILS = _words("""attendees case date dob duration id location modality mrn name participants
    re record ref session setting subject time title transcript venue""")
_HEADINGS = _DETAILS | _words("""action actions affect agenda alcohol answer anxiety appearance
    appetite assessment attendance background behavior behaviour belief beliefs body bridge check-in
    complaint concern concerns content data diagnosis discussed discussion dx emotion emotions
    evidence example family feedback feeling feelings focus follow-up formulation gad gad-7 gad7
    goal goals history homework http https hw hx impression insight intervention interventions
    issue issues judgement judgment medication medications meds mood mse nb next note notes
    objective observation observations outcome phq phq-9 phq9 plan plans presentation problem
    problems progress question rating reflection reflections response result review risk safety
    score scores si situation sleep status steps subjective summary symptoms task tasks technique
    techniques theme themes thought thoughts topic topics treatment trigger triggers update
    work""")
_SPEECH = _words("""about again all and are as asked at because before but bye can do down
    fine first follows for from goes going good got had has have hello here hey hi his how i i'm
    if in into is it it's just know last like listen look me mean morning my no not now of oh ok
    okay on one or out read really remember reported reports right said say says second see she he
    stated states sure thanks that that's the them then there these they thing things think this
    three to told two um up us was way we well went were what when which why with wrote yeah yes
    you your""")
_NOTE_INITIALS = ({"s", "o"}, {"d", "a", "p"}, {"b", "i", "r"})


def role_of(label: str, labels: Collection[str]) -> Role | None:
    """The role that a speaker's label states, if any.

    `labels` are all the labels in the text, in lower case.
    """
    key = label.casefold()
    if key in _INITIALS:
        paired = "t" in labels and len({*_INITIALS, *_ROLE_WORDS} & {*labels}) > 1
        return _INITIALS[key] if paired else None
    # "Therapist (Dr Rao)", "Ana (client)" and "Client 1" all say the role outright.
    parts = (part.strip(" .0123456789") for part in re.split(r"[()]", key))
    return next((_ROLE_WORDS[part] for part in parts if part in _ROLE_WORDS), None)


def is_detail(label: str) -> bool:
    """Whether the label is a detail from above a session, such as "Date" or "Session number"."""
    return bool(_DETAILS & _tokens(label))


def is_heading(label: str, labels: Collection[str]) -> bool:
    key = label.casefold()
    in_note_format = any(initials <= {*labels} for initials in _NOTE_INITIALS) and "t" not in labels
    is_named = _HEADINGS & _tokens(label) or label_named(label)
    return bool(is_named) or (len(key) == 1 and in_note_format)


def could_be_a_name(label: str) -> bool:
    return 0 < len(label.split()) <= 4 and not _SPEECH & _tokens(re.sub(r"\(.*\)", "", label))


def _tokens(label: str) -> set[str]:
    return set(re.findall(r"[\w'-]+", label.casefold().replace("’", "'")))
