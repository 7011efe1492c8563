"""Runs every arm over cases and seeds, then writes tables and plots. Run it again to resume."""

import argparse
import json
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from benchmarks.bench import courses, sessions
from benchmarks.bench.blind_pairs import write_sheets
from benchmarks.bench.report import write_report
from benchmarks.common import json_lines
from core.domain.roleplay import Roleplay
from core.practice.cases.case_files import shipped_cases
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from training.policy_episodes import DIFFICULTIES
from training.wording.corpus import KEPT_OUT


@dataclass(frozen=True)
class Suite:
    """A set of arms to compare, with the cases and the number of seeds to run them on.

    Odd seeds meet a hard client, and even ones a standard client.
    """

    arms: Mapping[str, sessions.Arm]
    cases: Sequence[str]
    seeds: int
    by_model: bool = False


# Training has met no seed as high as this.
_FIRST_SEED = 100
SUITES = {
    "intentions": Suite(sessions.INTENTIONS, KEPT_OUT, 4),
    "ceiling": Suite(sessions.CEILING, KEPT_OUT, 1),
    "stages": Suite(sessions.STAGES, list(shipped_cases()), 1),
    "memory": Suite(courses.MEMORY, KEPT_OUT, 1),
    "prompts": Suite(sessions.PROMPTS, KEPT_OUT, 1, by_model=True),
}


def run(out: Path, suites: Mapping[str, Suite], toolkit: Toolkit) -> None:
    out.mkdir(parents=True, exist_ok=True)
    results = out / "results.jsonl"
    results.touch()
    done = {(r["suite"], r["arm"], r["case"], r["seed"]) for r in json_lines(results)}
    for name, suite in suites.items():
        seeds = range(_FIRST_SEED, _FIRST_SEED + suite.seeds)
        for seed, case, arm in product(seeds, suite.cases, suite.arms):
            if (name, arm, case, seed) in done:
                continue
            roleplay = Roleplay.first(shipped_cases()[case], seed, None, DIFFICULTIES[seed % 2])
            row = {"suite": name, "arm": arm, "case": case, "seed": seed}
            measures = suite.arms[arm](roleplay, toolkit)
            said = [(e.therapist, e.client) for e in roleplay.exchanges if suite.by_model]
            with results.open("a", encoding="utf-8") as file:
                print(json.dumps(row | {"measures": measures, "said": said}), file=file)
            print(*row.values(), sep=" · ", flush=True)
    write_report(json_lines(results), out)
    write_sheets(json_lines(results), out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--cases", nargs="+", choices=shipped_cases(), help="default: each suite's")
    parser.add_argument("--seeds", type=int, help="default: each suite's")
    parser.add_argument("--arms", nargs="+", help="default: all of each suite's")
    options = parser.parse_args(arguments)
    chosen = {
        name: replace(
            suite,
            arms={key: arm for key, arm in suite.arms.items() if key in (options.arms or [key])},
            cases=options.cases or suite.cases,
            seeds=options.seeds or suite.seeds,
        )
        for name, suite in SUITES.items()
        if name in options.suite
    }
    with closing(LocalToolkit()) as local:
        if any(suite.by_model for suite in chosen.values()) and local.writer() is None:
            parser.error("the model-worded suites need a wording model")
        run(options.out, chosen, CachedToolkit(local))


if __name__ == "__main__":
    main()
