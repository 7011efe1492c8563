"""Runs every arm over cases and seeds, then writes tables and plots. Run it again to resume."""

import argparse
import json
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from benchmarks.bench import courses, sessions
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


SUITES = {
    "intentions": Suite(sessions.INTENTIONS, list(shipped_cases()), 2),
    "stages": Suite(sessions.STAGES, list(shipped_cases()), 1),
    "memory": Suite(courses.MEMORY, KEPT_OUT, 1),
    "policy": Suite(sessions.TESTED, KEPT_OUT, 2, by_model=True),
    "prompts": Suite(sessions.PROMPTS, KEPT_OUT[:2], 1, by_model=True),
}


def run(out: Path, suites: Mapping[str, Suite], toolkit: Toolkit) -> None:
    out.mkdir(parents=True, exist_ok=True)
    results = out / "results.jsonl"
    results.touch()
    done = {(r["suite"], r["arm"], r["case"], r["seed"]) for r in json_lines(results)}
    for name, suite in suites.items():
        writer = toolkit.writer() if suite.by_model else None
        for seed, case, arm in product(range(suite.seeds), suite.cases, suite.arms):
            if (name, arm, case, seed) not in done:
                roleplay = Roleplay.first(shipped_cases()[case], seed, None, DIFFICULTIES[seed % 2])
                row = {"suite": name, "arm": arm, "case": case, "seed": seed}
                measures = suite.arms[arm](roleplay, toolkit, writer)
                with results.open("a", encoding="utf-8") as file:
                    print(json.dumps(row | {"measures": measures}), file=file)
                print(*row.values(), sep=" · ", flush=True)
    write_report(json_lines(results), out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--cases", nargs="+", choices=shipped_cases(), help="default: each suite's")
    parser.add_argument("--seeds", type=int, help="default: each suite's")
    options = parser.parse_args(arguments)
    chosen = {
        name: Suite(s.arms, options.cases or s.cases, options.seeds or s.seeds, s.by_model)
        for name in options.suite
        for s in [SUITES[name]]
    }
    with closing(LocalToolkit()) as local:
        if any(suite.by_model for suite in chosen.values()) and local.writer() is None:
            parser.error("the model-worded suites need a wording model")
        run(options.out, chosen, CachedToolkit(local))


if __name__ == "__main__":
    main()
