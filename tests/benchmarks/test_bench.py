from dataclasses import replace

import pytest

from benchmarks.bench import __main__ as bench
from benchmarks.bench import courses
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


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
