"""The detectors, on public data and on a model-written set that was kept from training."""

from contextlib import closing
from statistics import fmean

from benchmarks.common import (
    HELD_OUT,
    PublicData,
    arguments,
    macro_f1,
    read_ahead,
    report,
    turns_of,
)
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.reading.detectors.detecting import detect
from core.reading.detectors.flags import Screening
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.workflows.model_check.labelled import read_labelled

_COARSE = {
    "open_question": "question",
    "closed_question": "question",
    "reflection": "reflection",
    "summary": "reflection",
    "information": "input",
    "advice": "input",
}


def screened(texts: list[str], toolkit: Toolkit) -> list[Screening]:
    sessions = [[Turn("", Role.CLIENT, text)] for text in texts]
    read_ahead(toolkit, sessions)
    return [detect(turns, toolkit) for turns in sessions]


def balanced(positives: list[Screening], negatives: list[Screening]) -> float:
    return (
        fmean(bool(s.distortions) for s in positives) + fmean(not s.distortions for s in negatives)
    ) / 2


def distortions(data: PublicData, toolkit: Toolkit) -> None:
    rows, posts = data.rows("thoughts"), data.rows("posts")
    thoughts, reframes = (
        screened([row[key] for row in rows], toolkit) for key in ("text", "reframe")
    )
    for top in (1, 3):
        report(
            f"thoughts, top-{top}",
            (r["type"] in s.ranking[:top] for r, s in zip(rows, thoughts, strict=True)),
        )
    report("thoughts against reframes, balanced accuracy", balanced(thoughts, reframes), len(rows))
    distorted, plain = (
        [p["text"] for p in posts if bool(p["type"]) is side] for side in (True, False)
    )
    report(
        "posts, balanced accuracy",
        balanced(screened(distorted, toolkit), screened(plain, toolkit)),
        len(posts),
    )


def skills(data: PublicData, toolkit: Toolkit) -> None:
    pairs = []
    for interview in data.rows("interviews"):
        coded = detect(turns_of(interview), toolkit).skills
        truths = enumerate(turn.get("skill") for turn in interview["turns"])
        pairs += [(truth, _COARSE.get(coded.get(n, ""), "other")) for n, truth in truths if truth]
    report("interviews, skill macro-F1", macro_f1(pairs), len(pairs))


def held_out(toolkit: Toolkit) -> None:
    lines = {name: read_labelled(HELD_OUT / f"{name}.txt") for name in ("distortions", "therapist")}
    read_ahead(toolkit, (line.turns for listed in lines.values() for line in listed))
    thoughts, turns = (
        [(line, detect(line.turns, toolkit)) for line in listed] for listed in lines.values()
    )
    report("held out, distortions flagged", (bool(s.distortions) for x, s in thoughts if x.types))
    report(
        "held out, look-alikes flagged", (bool(s.distortions) for x, s in thoughts if not x.types)
    )
    report(
        "held out, first type is a labelled one",
        (s.ranking[0] in x.types for x, s in thoughts if x.types and s.ranking),
    )
    report("held out, skill of nine", (x.skill in s.skills.values() for x, s in turns if x.skill))
    named = [(x.technique, [flag.technique for flag in s.techniques]) for x, s in turns]
    report("held out, technique recognised", (truth in found for truth, found in named if truth))
    report(
        "held out, technique seen where there is none",
        (bool(found) for truth, found in named if not truth),
    )


if __name__ == "__main__":
    options = arguments(__doc__).parse_args()
    with closing(LocalToolkit()) as local:
        public, cached = PublicData(options.data, options.rows), CachedToolkit(local)
        held_out(cached)
        for measure in (distortions, skills) if options.data else ():
            measure(public, cached)
