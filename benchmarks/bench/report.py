"""Tables and plots with 95% intervals, and the paired tests of the policy."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from benchmarks.bench.sessions import POLICY, RANDOM

Row = dict[str, Any]
_PLOTS_IN_A_ROW = 4
_TESTED = ("stage_success", "turns")


def write_report(rows: list[Row], out: Path) -> None:
    pages = []
    for suite in dict.fromkeys(row["suite"] for row in rows):
        arms: dict[str, list[Row]] = {}
        for row in rows:
            if row["suite"] == suite:
                arms.setdefault(row["arm"], []).append(row)
        pages += [f"## {suite}\n", _table(arms), _tests(arms)]
        _plot(arms).savefig(out / f"{suite}.png", dpi=110)
    (out / "tables.md").write_text("\n".join(pages), encoding="utf-8")


def interval(rows: list[Row], measure: str) -> tuple[float, float, float]:
    """A measure's mean, and the low and high ends of its 95% interval.

    The bootstrap is over cases, since a case's seeds are not independent of each other.
    """
    cases = dict.fromkeys(row["case"] for row in rows)
    means = np.array(
        [np.mean([r["measures"][measure] for r in rows if r["case"] == c]) for c in cases]
    )
    resampled = np.random.default_rng(0).choice(means, (5000, len(means))).mean(1)
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(means.mean()), float(low), float(high)


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)].tolist()


def _measures(arms: dict[str, list[Row]]) -> list[str]:
    return list(next(iter(arms.values()))[0]["measures"])


def _table(arms: dict[str, list[Row]]) -> str:
    lines = [
        ["", *(f"{arm} (n = {len(rows)})" for arm, rows in arms.items())],
        ["---"] * (len(arms) + 1),
    ]
    for measure in _measures(arms):
        cells = (
            "{:.3g} ({:.3g} to {:.3g})".format(*interval(rows, measure)) for rows in arms.values()
        )
        lines.append([measure.replace("_", " "), *cells])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _tests(arms: dict[str, list[Row]]) -> str:
    if POLICY not in arms or RANDOM not in arms:
        return ""
    keyed = {
        arm: {(r["case"], r["seed"]): r["measures"] for r in arms[arm]} for arm in (POLICY, RANDOM)
    }
    pairs = sorted(keyed[POLICY].keys() & keyed[RANDOM].keys())
    changes, p_values = [], []
    for measure in _TESTED:
        ours, theirs = (np.array([keyed[arm][key][measure] for key in pairs]) for arm in keyed)
        changes.append(ours.mean() / theirs.mean() - 1)
        p_values.append(stats.wilcoxon(ours, theirs).pvalue if (ours != theirs).any() else 1.0)
    return "".join(
        f"- {POLICY} against {RANDOM}, {measure.replace('_', ' ')}: {change:+.1%} "
        f"(paired Wilcoxon, Holm-corrected p = {p:.3f}, n = {len(pairs)})\n"
        for measure, change, p in zip(_TESTED, changes, holm(p_values), strict=True)
    )


def _plot(arms: dict[str, list[Row]]) -> Figure:
    measures = _measures(arms)
    lines = -(-len(measures) // _PLOTS_IN_A_ROW)
    figure = Figure(figsize=(11, lines * (0.7 + 0.28 * len(arms))), layout="constrained")
    grid = figure.subplots(lines, _PLOTS_IN_A_ROW, sharey=True, squeeze=False)
    for axes, measure in zip(grid.flat, measures, strict=False):
        mean, low, high = np.array([interval(rows, measure) for rows in arms.values()]).T
        axes.errorbar(
            mean, list(arms), xerr=np.abs([mean - low, high - mean]), fmt="o", color="#17686b"
        )
        axes.set_title(measure.replace("_", " "), fontsize=10)
        axes.set_ylim(len(arms) - 0.5, -0.5)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid.flat[len(measures) :]:
        axes.set_visible(False)
    return figure
