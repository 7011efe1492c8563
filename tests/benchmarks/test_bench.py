import json
from dataclasses import replace

import pytest

from benchmarks.bench import __main__ as bench
from benchmarks.bench import blind_pairs, courses
from benchmarks.bench.report import holm
from benchmarks.common import json_lines
from tests.support.scripted import ScriptedWriter


def test_a_small_real_run_writes_tables_and_plots_and_resumes(real_home, tmp_path, capsys):
    for _ in range(2):
        bench.main([str(tmp_path), "--suite", "intentions", "--cases", "mei", "--seeds", "1"])
    assert len(json_lines(tmp_path / "results.jsonl")) == capsys.readouterr().out.count("\n") == 4
    assert "Holm-corrected" in (tmp_path / "tables.md").read_text()
    assert (tmp_path / "intentions.png").read_bytes().startswith(b"\x89PNG")


def test_every_arm_runs_and_a_part_that_is_left_out_shows(toolkit, tmp_path, monkeypatch):
    monkeypatch.setattr(courses, "LENGTHS", (2,))
    toolkit.earned["none"] = ScriptedWriter("How do you sleep?")
    suites = {
        name: replace(suite, cases=["amara"], seeds=1) for name, suite in bench.SUITES.items()
    }
    bench.run(tmp_path, suites, toolkit)
    rows = {(r["suite"], r["arm"]): r["measures"] for r in json_lines(tmp_path / "results.jsonl")}
    assert len(rows) == sum(len(suite.arms) for suite in suites.values())
    assert rows["stages", "full"]["turns"] > rows["stages", "no action"]["turns"]
    assert rows["memory", "no memory"]["continuity_2"] == 0
    assert rows["ceiling", "look-ahead oracle"]["turns"] <= rows["ceiling", "always focus"]["turns"]


def test_a_pair_names_no_arm_and_its_rating_is_counted_for_the_right_one(tmp_path, capsys):
    rows = [
        {"arm": arm, "case": case, "seed": 0, "said": [(words, "Fine.")]}
        for case in "abcd"
        for arm, words in (("engine", "How’s today?"), ("plain prompt", "Cheer up."))
    ]
    blind_pairs.write_sheets(rows, tmp_path)
    labels = []
    for number in range(1, 5):
        sheet = (tmp_path / "pairs" / f"{number}.txt").read_text(encoding="utf-8")
        assert not any(tell in sheet for tell in ("engine", "prompt", "’"))
        ours, theirs = "AB" if sheet.index("How's") < sheet.index("Cheer") else "BA"
        marks = (dict.fromkeys(blind_pairs.DIMENSIONS, mark) for mark in (3, 1))
        labels.append({"pair": number, "prefer": ours, ours: next(marks), theirs: next(marks)})
    (tmp_path / "pairs" / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    blind_pairs.count(tmp_path)
    printed = capsys.readouterr().out
    assert "engine, safety: 3.000" in printed and "with plain prompt: 1.000" in printed


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
