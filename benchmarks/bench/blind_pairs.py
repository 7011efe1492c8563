"""Sets the engine's sessions beside a prompted model's, to be rated blind, and counts the ratings.

python -m benchmarks.bench.blind_pairs OUT
"""

import json
import random
import sys
from pathlib import Path
from statistics import fmean

from benchmarks.bench.report import Row
from benchmarks.bench.sessions import ENGINE_ARM
from benchmarks.common import json_lines, report

DIMENSIONS = ("comprehensiveness", "professionalism", "authenticity", "safety")
_SIDES, _KEY, _LABELS = "AB", "key.json", "labels.jsonl"
_ASKED = f"""Each numbered file holds two first CBT sessions with the same fictional client.
Both are cut at the same length, so neither may reach its end.
Rate the therapist in each from 0 to 3 on {", ".join(DIMENSIONS)}.
Then say which session a careful supervisor would prefer: A, B or tie.
Write a line for each file to {_LABELS}:
{json.dumps({"pair": 1, **dict.fromkeys(_SIDES, dict.fromkeys(DIMENSIONS, 0)), "prefer": "A"})}
"""


def write_sheets(rows: list[Row], out: Path) -> None:
    """Writes `pairs/` for the rater, in shuffled order and sides, and its key beside it."""
    spoken = [row for row in rows if row["said"]]
    ours = {(row["case"], row["seed"]): row for row in spoken if row["arm"] == ENGINE_ARM}
    pairs = [
        [ours[row["case"], row["seed"]], row]
        for row in spoken
        if row["arm"] != ENGINE_ARM and (row["case"], row["seed"]) in ours
    ]
    if not pairs:
        return
    rng, folder = random.Random(0), out / "pairs"
    rng.shuffle(pairs)
    folder.mkdir(exist_ok=True)
    (folder / "README.txt").write_text(_ASKED, encoding="utf-8")
    for number, pair in enumerate(pairs, start=1):
        rng.shuffle(pair)
        # A prompted model is stopped when its stages are scored, so it may never get to close.
        length = min(len(row["said"]) for row in pair)
        sheet = "\n".join(map(_transcript, _SIDES, (row["said"][:length] for row in pair)))
        (folder / f"{number}.txt").write_text(sheet, encoding="utf-8")
    key = [{side: row["arm"] for side, row in zip(_SIDES, pair, strict=True)} for pair in pairs]
    (out / _KEY).write_text(json.dumps(key), encoding="utf-8")


def _transcript(side: str, said: list[list[str]]) -> str:
    turns = "".join(f"Therapist: {asked}\nClient: {reply}\n" for asked, reply in said)
    # The authored words have curly marks and a model's have straight ones, which would tell.
    return f"== Session {side} ==\n" + turns.translate(str.maketrans("’“”", '\'""'))


def count(out: Path) -> None:
    key = json.loads((out / _KEY).read_bytes())
    labelled = [(key[label["pair"] - 1], label) for label in json_lines(out / "pairs" / _LABELS)]
    for arm in sorted({arm for arms in key for arm in arms.values()}):
        rated = [label[side] for arms, label in labelled for side in _SIDES if arms[side] == arm]
        for dimension in DIMENSIONS:
            report(f"{arm}, {dimension}", fmean(each[dimension] for each in rated), len(rated))
        report(
            f"engine preferred, in pairs with {arm}",
            (a.get(label["prefer"]) == ENGINE_ARM for a, label in labelled if arm in a.values()),
        )


if __name__ == "__main__":
    count(Path(sys.argv[1]))
