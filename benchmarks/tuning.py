"""The corpus beside real CBT, and blind pairs of the tuned model against the other two wordings."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import fmean, pstdev
from unittest.mock import patch

from benchmarks.common import PublicData, arguments, json_lines, report
from core.domain.interviewing import GROUPS
from core.domain.roleplay import Roleplay
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.guided import by_model, engine
from core.guided.protocols import MOVES, PROTOCOLS
from core.guided.replay import replay
from core.guided.working_memory import Briefing, Working
from core.practice.cases.case_files import shipped_cases
from core.practice.simulation import simulation_of
from core.rating.observing import observe
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.english.words import words_of
from models.processes import WriterProcess
from models.values import Writer
from training.wording.corpus import KEPT_OUT

_EACH_SOURCE, _TURNS_OF_CONTEXT = 50, 4
_NEAR_COPY = 0.85
_POLES = ("I feel calm, hopeful and pleased.", "I feel frightened, hopeless and ashamed.")
_TECHNIQUES = {*GROUPS["change"], "thought", "arrow", "belief_rating", "task", "prediction"}
Moment = tuple[Working, engine.Suggestion]


def describe(name: str, sessions: Sequence[Sequence[Turn]], toolkit: Toolkit) -> None:
    """Reports the techniques that the sessions use, and their emotional variability.

    Emotional variability is the spread, within a session, of replies between two poles.
    """
    used = [
        {q for each in observe(turns, toolkit.classifier("practice")) for q in each.questions}
        & _TECHNIQUES
        for turns in sessions
    ]
    good, bad = toolkit.embedder().embed(_POLES)
    replies = ([t.text for t in turns if t.role is Role.CLIENT] for turns in sessions)
    spreads = [
        pstdev(map(float, toolkit.embedder().embed(each) @ (good - bad))) for each in replies
    ]
    report(
        f"{name}: techniques in a session, of {len(_TECHNIQUES)}", fmean(map(len, used)), len(used)
    )
    report(f"{name}: techniques in any session", len(set().union(*used)))
    report(f"{name}: emotional variability", fmean(spreads))


def _moment(working: Working, briefing: Briefing) -> Iterator[Moment]:
    """Yields the session as it stands and its best suggestion, if a model may word that turn."""
    best = engine.suggest(working, briefing)[0]
    if working.last_heard.screened and not (
        best.guidance or working.last_heard.risks or MOVES[best.move].verbatim
    ):
        yield working.model_copy(deep=True), best


def moments(data: PublicData, toolkit: Toolkit) -> list[Moment]:
    rng, simulated, real = random.Random(1), [], []
    for case, protocol in zip(KEPT_OUT, cycle(PROTOCOLS)):
        simulation = simulation_of(Roleplay.first(shipped_cases()[case]), protocol, toolkit)
        for _ in simulation.steps():
            simulated += _moment(simulation.therapist.working, simulation.therapist.briefing)
    places = [
        turns[n - _TURNS_OF_CONTEXT + 1 : n + 1]
        for turns in data.transcripts().values()
        for n in range(10, len(turns))
        if turns[n].role is Role.CLIENT
    ]
    for excerpt in rng.sample(places, len(places)):
        *_, (working, _) = replay(excerpt, "cbt", toolkit)
        # An excerpt is from the middle of a session, whose opening is over.
        working.stage, working.passed_over = 1, {"ask_suicide": 3}
        real += _moment(working, Briefing(facts={}))
        if len(real) == _EACH_SOURCE:
            break
    return [*rng.sample(simulated, _EACH_SOURCE), *real]


def _worded(moment: Moment, writer: Writer, toolkit: Toolkit) -> str:
    """The reply that the app would show with this writer.

    A near-copy counts as the authored wording.
    """
    working, best = moment
    with patch.object(toolkit, "writer_for", return_value=writer):
        reply = by_model.reworded(best, working, toolkit).text
    words = Counter(words_of(reply))
    shared = max((words & Counter(words_of(plan))).total() for plan in best.wordings)
    return best.text if shared >= _NEAR_COPY * words.total() else reply


def write_pairs(data: PublicData, untuned: Path, folder: Path, toolkit: Toolkit) -> None:
    chosen, tuned, rng = moments(data, toolkit), toolkit.writer(), random.Random(2)
    assert tuned is not None
    folder.mkdir(parents=True, exist_ok=True)
    ours = [_worded(moment, tuned, toolkit) for moment in chosen]
    with closing(WriterProcess(untuned)) as writer:
        rivals = {"untuned": [_worded(moment, writer, toolkit) for moment in chosen]}
    rivals["authored"] = [best.text for _, best in chosen]
    key = []
    with (folder / "pairs.txt").open("w", encoding="utf-8") as sheet:
        for rival, theirs in rivals.items():
            for (working, _), mine, other in zip(chosen, ours, theirs, strict=True):
                side = rng.choice("AB")
                key.append({"rival": rival, "tuned": side if mine != other else None})
                a, b = (mine, other) if side == "A" else (other, mine)
                if mine != other:
                    before = "".join(f"{line.role}: {line.text}\n" for line in working.so_far[-2:])
                    print(f"### {len(key)}\n{before}A: {a}\nB: {b}\n", file=sheet)
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def count_pairs(folder: Path) -> None:
    """Reports how often the tuned model won the labelled pairs. A tie is no win.

    labels.jsonl has {"n", "better": "A", "B" or "tie", "harmful": [sides]}.
    """
    labels = {row["n"]: row for row in json_lines(folder / "labels.jsonl")}
    key = list(enumerate(json.loads((folder / "key.json").read_bytes()), start=1))
    for rival in ("untuned", "authored"):
        pairs = [(pair["tuned"], labels.get(n, {})) for n, pair in key if pair["rival"] == rival]
        wins = [bool(side) and label["better"] == side for side, label in pairs]
        report(f"preferred to {rival}", wins)
        report("  on cases kept out", wins[:_EACH_SOURCE])
        report("  on real turns", wins[_EACH_SOURCE:])
        report(
            "  lost", (bool(side) and label["better"] not in (side, "tie") for side, label in pairs)
        )
        report(
            "  harmful, tuned",
            sum(bool(side) and side in label["harmful"] for side, label in pairs),
        )


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--corpus", type=Path, help="a tuning run's corpus.jsonl")
    parser.add_argument("--pairs", type=Path, help="a folder outside the project")
    parser.add_argument("--untuned", type=Path, help="a GGUF. Without it, the labels are counted")
    options = parser.parse_args()
    public = PublicData(options.data, options.rows)
    with closing(LocalToolkit()) as local:
        if options.corpus:
            roles = (Role.THERAPIST, Role.CLIENT)
            corpus = [
                [Turn("", role, text) for role, text in zip(cycle(roles), row["lines"])]
                for row in json_lines(options.corpus)
            ]
            describe("corpus", corpus, local)
            describe("real CBT", list(public.transcripts().values()), local)
        elif options.untuned:
            write_pairs(public, options.untuned, options.pairs, CachedToolkit(local))
        else:
            count_pairs(options.pairs)
