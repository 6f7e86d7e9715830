"""A model on a PDF, with the real reader and a fake server."""

import csv
from pathlib import Path

from pytest import approx
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from tests.made_papers import MEANS, PROSE, figure, typeset


def test_a_model_is_asked_about_each_panel_and_its_values_are_measured_in_the_whole_figure(server, tmp_path):
    (paper := tmp_path / "paper.pdf").write_bytes(typeset(f"{PROSE}#pagebreak()\n{figure('Two', 'two.pdf', 432)}"))
    server.respond = lambda _: server.answer("```csv\nclass,Oak,Ash,Elm,Pine\nmass,30,50,20,45\n```")
    line = ["extract", str(paper), "--out", str(tmp_path), "--model", "big", "--base-url", server.url, "--jobs", "1"]
    assert CliRunner().invoke(app, line, catch_exceptions=False).exit_code == 0
    rows = csv.DictReader(Path(tmp_path, "summary.csv").read_text(encoding="utf-8").splitlines())
    assert ([(row["page"], row["panel"]) for row in rows], len(server.requests)) == ([("2", "1"), ("2", "2")], 2)
    left, right = (exchart.Chart.load(tmp_path / f"paper-{number}.json") for number in (1, 2))
    assert dict(left.table.rows) == approx(MEANS, abs=0.5) == dict(right.table.rows)
    assert left.x.end[0] < left.source.size[0] / 2 < right.x.start[0]
