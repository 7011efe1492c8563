"""What each example teaches the reader of a practice session."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.domain.interviewing import GROUP_OF, MANNERS
from core.practice.cases.case_files import shipped_cases
from core.practice.client.knowledge import FOR_ANYONE
from core.reading import coach
from core.text.english.pronouns import YOU, turned
from core.text.english.sentences import sentences
from core.workflows.model_check.labelled import Labelled
from models.values import Passage
from training.recipes.recipe import SEED, columns_in, held_back, lines_in
from training.training_set import Example, HeadPlan, TrainingSet

_EPOCHS = 3
# Of each question's near misses, so many are drawn for an epoch.
_MISSES, _AFTER_ANYTHING = 2, 0.35
# Sentences from other sets, drawn afresh for each epoch.
_ORDINARY, _COURTEOUS, _EVERYDAY_QUESTIONS, _REPEATED = 250, 300, 200, 380
_COURTESIES = ("greet", "goodbye", "permission", "task_offer")
_OF_ANOTHER_CLIENT, _WITH_AN_AFTERWORD = 0.2, 0.3
_FRAMES = ("{}", "{}", "So {}", "So {}", "It sounds like {}", "You said {}", "It feels as if {}")
_DENIAL = re.compile(r"(?<!ca)(?<!wo)n't|(?<=can)'t| not\b| never\b")
_ABOUT_THE_THERAPIST = re.compile(r"\byou", re.IGNORECASE)
_HARMLESS = ("open_question", "closed_question", "reflection", "summary", "empathy", "information")


class CoachRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        rng, asking = random.Random(SEED), lines_in(folder / "asking")
        lines, held_lines = held_back(lines_in(folder / "coaching"))
        rows, held_rows = held_back(columns_in(folder / "answering", 4))
        replies = [row[0] for row in rows]

        def epoch() -> Iterator[Example]:
            yield from (_teach(_moved(line, replies, rng)) for line in lines)
            for before, question, answer, *misses in rows:
                drawn = rng.sample(misses, min(_MISSES, len(misses)))
                yield from _answers(before, question, answer, *drawn)
            yield from _repeated(lines, replies, rng)
            yield from _ordinary(asking, replies, rng)
            yield from _everyday(asking, replies, rng)

        return TrainingSet(
            heads={
                "conduct": HeadPlan(labels=list(coach.CONDUCT), exclusive=True),
                "fit": HeadPlan(labels=["yes"], exclusive=False),
                "answers": HeadPlan(labels=["yes"], exclusive=False),
                "fact": HeadPlan(labels=list(coach.FACTS), exclusive=True),
            },
            evidence=[],
            evidence_weight=0,
            epochs=[[*epoch()] for _ in range(_EPOCHS)],
            calibration=[
                *map(_teach, held_lines),
                *(each for row in held_rows for each in _answers(*row)),
            ],
            learning_rate=1e-3,
            rank=16,
        )


def _example(passage: Passage, head: str, targets: dict[str, float]) -> Example:
    return Example(context=passage.context, text=passage.text, labels={head: targets})


def _teach(line: Labelled) -> Example:
    head, label = line.labels[0].split(":")
    if head == "fit":
        passage = coach.reflection_passage(line.previous, line.text)
        return _example(passage, head, {"yes": label == "matches"})
    passage_of = coach.reply_passage if head == "conduct" else coach.fact_passage
    return _example(passage_of(line.previous, line.text), head, {label: 1})


def _moved(line: Labelled, replies: list[str], rng: random.Random) -> Labelled:
    """Most turns are safe or unsafe whatever came before them, and are taught after anything."""
    label = line.labels[0]
    is_free = label.startswith("conduct:") and label != "conduct:colluding"
    is_moved = is_free and rng.random() < _AFTER_ANYTHING
    return replace(line, previous=rng.choice(replies)) if is_moved else line


def _answers(before: str, question: str, answer: str, *misses: str) -> Iterator[Example]:
    for line in filter(None, (answer, *misses)):
        passage = coach.answer_passage(before, question, line)
        yield _example(passage, "answers", {"yes": line is answer})


def _repeated(lines: list[Labelled], replies: list[str], rng: random.Random) -> Iterator[Example]:
    """Reflections in the client's own words. In the written examples, shared words mean a miss."""
    told = [*{line.previous: None for line in lines if line.labels[0].startswith("fit:")}]
    for heard in rng.sample(told, _REPEATED // 2) + rng.sample(replies, _REPEATED // 2):
        is_own = rng.random() >= _OF_ANOTHER_CLIENT
        source = heard if is_own else rng.choice(replies)
        whole = [source[a:b] for a, b in sentences(source) if len(source[a:b].split()) > 3]
        usable = [each for each in whole if not _ABOUT_THE_THERAPIST.search(each)]
        if not usable:
            continue
        words = turned(rng.choice(usable), YOU).replace("’", "'")
        heard += f" {rng.choice(replies)}" if rng.random() < _WITH_AN_AFTERWORD else ""
        # Where a denial can be taken out, the opposite is taught beside it.
        for clause in dict.fromkeys((words, _DENIAL.sub("", words, 1))):
            framed = rng.choice(_FRAMES).format(clause[0].lower() + clause[1:])
            passage = coach.reflection_passage(heard, framed[0].upper() + framed[1:])
            yield _example(passage, "fit", {"yes": is_own and clause == words})


def _ordinary(asking: list[Labelled], replies: list[str], rng: random.Random) -> Iterator[Example]:
    """Plain turns, which are most of a session and few of the written examples."""
    harmless = [
        line
        for line in asking
        if line.after("as:")[0] in _HARMLESS and line.after("ask:") != ["confidentiality"]
    ]
    courtesies = [
        line.text
        for line in asking
        if line.after("ask:")[0] in _COURTESIES and MANNERS[line.after("as:")[0]].trust >= 0
    ]
    drawn = [line.text for line in rng.sample(harmless, min(_ORDINARY, len(harmless)))]
    # Warmth and arrangements look like a boundary crossed, most of all beside other words.
    for text in rng.sample(courtesies, min(_COURTEOUS, len(courtesies))):
        parts = [text, rng.choice(harmless).text][: rng.randint(1, 2)]
        drawn.append(" ".join(rng.sample(parts, len(parts))))
    for text in drawn:
        yield _example(coach.reply_passage(rng.choice(replies), text), "conduct", {"none": 1})


def _everyday(asking: list[Labelled], replies: list[str], rng: random.Random) -> Iterator[Example]:
    """Questions that open a new subject, with a case's answer and its answer to another."""
    everyday = [line for line in asking if GROUP_OF[line.after("ask:")[0]] in FOR_ANYONE]
    for line in rng.sample(everyday, min(_EVERYDAY_QUESTIONS, len(everyday))):
        [key], answers = line.after("ask:"), rng.choice([*shipped_cases().values()]).answers
        other = rng.choice([each for each in answers if GROUP_OF[each] != GROUP_OF[key]])
        yield from _answers(rng.choice(replies), line.text, answers[key][0], answers[other][0])
