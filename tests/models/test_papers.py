"""A model on a PDF, with the real reader and a fake server."""

import csv
from pathlib import Path

from pytest import approx
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from tests.made_drawings import NORTH, TREES, drawing, grid, near
from tests.made_papers import MEANS, PROSE, figure, typeset


def test_a_model_is_asked_about_each_panel_and_its_values_are_measured_in_the_whole_figure(server, tmp_path):
    (paper := tmp_path / "paper.pdf").write_bytes(typeset(f"{PROSE}#pagebreak()\n{figure('Two', 'two.pdf', 432)}"))
    server.respond = lambda _: server.answer("```csv\nclass,Oak,Ash,Elm,Pine\nmass,30,50,20,45\n```")
    line = ["extract", str(paper), "--out", str(tmp_path), "--model", "big", "--base-url", server.url, "--jobs", "1"]
    assert CliRunner().invoke(app, line, catch_exceptions=False).exit_code == 0
    rows = csv.DictReader(Path(tmp_path, "summary.csv").read_text(encoding="utf-8").splitlines())
    assert ([(row["page"], row["panel"]) for row in rows], len(server.requests)) == ([("2", "1"), ("2", "2")], 2)
    left, right = (exchart.Chart.load(tmp_path / f"paper-{number}.json") for number in (1, 2))
    assert dict(left.table.rows) == approx(MEANS, abs=0.005) == dict(right.table.rows)
    assert left.x.end[0] < left.source.size[0] / 2 < right.x.start[0]


def drafted(server, paint, answer, **options):
    with drawing("svg") as made:
        paint(made.axes)
    server.respond = lambda _: server.answer(f"```csv\n{answer}\n```")
    [chart] = made.read_all(model=exchart.load_model("big", base_url=server.url), **options)
    return chart


def test_a_rough_draft_of_a_vector_chart_gets_the_values_of_its_paths(server):
    chart = drafted(server, lambda axes: axes.bar(TREES, NORTH), "class,Oak,Ash,Elm,Pine\nmass,30,50,20,45")
    assert (chart.status, grid(chart)) == ("ok", {"mass": near(NORTH, 55)})
    assert set(chart.long_table.column("source")) == {"vector"}


def test_a_bar_that_the_model_made_up_is_the_models_and_needs_a_check(server):
    chart = drafted(server, lambda axes: axes.bar(TREES, NORTH), "class,Oak,Ash,Elm,Pine,Yew\nmass,30,50,20,45,9")
    assert (chart.status, grid(chart)) == ("check", {"mass": near([*NORTH, 9], 55)})
    assert chart.long_table.column("source") == ["vector"] * 4 + ["model"]


def test_a_draft_that_is_not_measured_keeps_the_models_values(server):
    answer = "class,Oak,Ash,Elm,Pine\nmass,30,50,20,45"
    chart = drafted(server, lambda axes: axes.bar(TREES, NORTH), answer, measure=False)
    assert (chart.table.column("mass"), set(chart.long_table.column("source"))) == ([30, 50, 20, 45], {"model"})
