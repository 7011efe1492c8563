"""The write-up, on model-written recaps and on therapists' own notes.

Errors are studied with `--rows even`, which also reads recaps_study.jsonl in place of recaps.jsonl.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date
from typing import Any

from benchmarks.common import HELD_OUT, PublicData, arguments, json_lines, report
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.english.sentences import sentences
from core.text.english.words import words_of
from core.text.transcripts.reading import Reading, read_text
from desktop.cli.recap_commands import Draftable, draft_of, proposals_in

Row = dict[str, Any]
_SOAP = ("subjective", "objective", "assessment", "plan")
# The part of a SOAP note that each of the note's further headings belongs to.
_PART_OF = {
    "Mental state": "objective",
    "Risk assessment": "assessment",
    "Clinical impression": "assessment",
}
_FIELDS = {
    "background": "Background",
    "problems": "Presenting problems",
    "history": "History",
    "precipitating": "Precipitating factors",
    "predisposing": "Predisposing factors",
    "perpetuating": "Perpetuating factors",
    "protective": "Protective factors",
    "impact": "Effect on daily life",
    "goals": "Goals",
    "risk": "Risk",
}
_SECTION_LABEL = re.compile(
    r"^\W*(?:[SOAPDBIR]|subjective|objective|data|behaviou?r|response)\b\W*[:)–-]", re.I | re.M
)
SHOW_ERRORS = False


class Draft:
    """A document drafted from a text, which can say under which headings a quote was put."""

    def __init__(self, text: str, document: Draftable, toolkit: Toolkit) -> None:
        turns = read_text(text).turns
        self._words = [word for turn in turns for word in words_of(turn.text)]
        self._held: dict[str, set[int]] = {}
        for section in draft_of(Reading(turns, []), document, toolkit)["sections"]:
            places = (self._places(entry["quote"]) for entry in section["entries"])
            self._held[section["title"]] = set().union(*places)

    def headings(self, quote: str) -> list[str]:
        """The headings that hold more than half of the quote's words."""
        places = self._places(quote)
        return [title for title, held in self._held.items() if 2 * len(held & places) > len(places)]

    def _places(self, quote: str) -> set[int]:
        wanted = words_of(quote)
        starts = (n for n in range(len(self._words)) if self._words[n : n + len(wanted)] == wanted)
        start = next(starts, None)
        return set() if start is None else set(range(start, start + len(wanted)))


def checked(passed: bool, *about: object) -> bool:
    if SHOW_ERRORS and not passed:
        print("  ✗", *about)
    return passed


def real_notes(notes: Sequence[Row], toolkit: Toolkit) -> None:
    layouts = {
        "labelled": lambda note: "\n".join(f"{part.capitalize()}: {note[part]}" for part in _SOAP),
        "unlabelled": lambda note: "\n".join(note[part] for part in _SOAP),
    }
    for name, lay_out in layouts.items():
        passes = []
        for note in notes:
            draft = Draft(lay_out(note), Draftable.SOAP, toolkit)
            for part in _SOAP:
                for start, end in sentences(note[part]):
                    found = [
                        _PART_OF.get(t, t.lower()) for t in draft.headings(note[part][start:end])
                    ]
                    passes.append(checked(found == [part], part, found, note[part][start:end]))
        report(f"real notes' sentences under their own heading, {name}", passes)


def headings(recaps: Sequence[Row], toolkit: Toolkit) -> None:
    drafts = [(row, Draft(row["text"], Draftable.SOAP, toolkit)) for row in recaps]
    # Where the writer used sections, theirs win, and a sentence on risk stays where they put it.
    free = [(row, draft) for row, draft in drafts if len(_SECTION_LABEL.findall(row["text"])) < 2]
    for name, field, title, among in (
        ("homework under Plan", "homework", "Plan", drafts),
        (
            "risk sentences under Risk assessment, in recaps with no sections",
            "risk",
            "Risk assessment",
            free,
        ),
        ("risk sentences under Risk assessment, in all recaps", "risk", "Risk assessment", drafts),
    ):
        found = [(words, draft.headings(words)) for row, draft in among for words in row[field]]
        report(name, [checked(titles == [title], titles, words) for words, titles in found])


def intakes(recaps: Sequence[Row], toolkit: Toolkit) -> None:
    found = [
        (fact, draft.headings(fact["quote"]))
        for row in recaps
        if row["facts"] and (draft := Draft(row["text"], Draftable.CASE_FORM, toolkit))
        for fact in row["facts"]
    ]
    right = [checked(_FIELDS[fact["field"]] in titles, fact, titles) for fact, titles in found]
    report("intake facts in the right field", right)
    report(
        "intake facts in the right field and no other",
        [titles == [_FIELDS[f["field"]]] for f, titles in found],
    )


def f1(name: str, pairs: Iterable[tuple[Row, list[Any], list[Any]]]) -> None:
    """Reports the F1 of proposals. Each recap comes with what it holds, and what was proposed."""
    right = wanted = given = 0
    for row, truth, said in pairs:
        checked(Counter(truth) == Counter(said), name, truth, said, repr(row["text"]))
        right += (Counter(truth) & Counter(said)).total()
        wanted, given = wanted + len(truth), given + len(said)
    report(f"{name}, F1", 2 * right / (wanted + given), wanted)


def is_same_task(one: str, other: str) -> bool:
    """Whether each task has at least half of the other's words.

    So two tasks that were run together count for one.
    """
    ours, theirs = {*words_of(one)}, {*words_of(other)}
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))


def proposals(recaps: Sequence[Row], toolkit: Toolkit) -> None:
    read = [
        (row, proposals_in(read_text(row["text"]).turns, date.today(), toolkit)) for row in recaps
    ]

    def fields(items: list[Row], *names: str) -> list[tuple[Any, ...]]:
        return [tuple(item.get(name) for name in names) for item in items]

    for name, names in (
        ("scores", ("instrument", "total")),
        ("scores with item 9", ("instrument", "total", "item9")),
    ):
        f1(
            name,
            (
                (row, fields(row["scores"], *names), fields(got["scores"], *names))
                for row, got in read
            ),
        )
    f1(
        "belief ratings",
        (
            (
                row,
                fields(row["beliefs"], "before", "after"),
                [
                    pair
                    for pair in fields(got["thoughts"], "belief", "belief_after")
                    if pair != (None, None)
                ],
            )
            for row, got in read
        ),
    )
    recalled, precise = [], []
    for row, got in read:
        tasks = [each["task"] for each in got["homework"]]
        for task in row["homework"]:
            match = next((each for each in tasks if is_same_task(task, each)), None)
            recalled.append(checked(match is not None, "missed", task, tasks))
            if match is not None:
                tasks.remove(match)
                precise.append(True)
        precise += [checked(False, "not a task", task) for task in tasks]
    report("homework, recall", recalled)
    report("homework, precision", precise)
    told = [(row, got["contact"] is not None) for row, got in read]
    report(
        "contacts told from sessions",
        [checked((row["type"] == "contact") == said, row["text"][:90]) for row, said in told],
    )


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--errors", action="store_true", help="list them; only with --rows even")
    options = parser.parse_args()
    is_study = options.rows == "even"
    SHOW_ERRORS = options.errors and is_study
    rows = json_lines(HELD_OUT / ("recaps_study.jsonl" if is_study else "recaps.jsonl"))
    with closing(LocalToolkit()) as local:
        cached = CachedToolkit(local)
        if options.data:
            real_notes(PublicData(options.data, options.rows).rows("notes"), cached)
        for measure in (headings, intakes, proposals):
            measure(rows, cached)
