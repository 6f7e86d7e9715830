"""`exchart extract --model`, with the real reader and a fake server."""

import csv
import shutil
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from exchart.models.prompts import TABLE_PROMPT

EXAMPLES = Path(__file__).parents[2] / "examples"
ROUGH = "```csv\nclass,North,East,South,West,Valley\nApples,400,300,550,180,450\nPears,200,350,250,220,400\n```"
TRUE_APPLES = [412, 297, 538, 173, 461]


@pytest.fixture
def extract(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("figures").mkdir()
    for name in "ab":
        shutil.copy(EXAMPLES / "bars.png", f"figures/{name}.png")
    server.respond = lambda _: server.answer(ROUGH)

    def run(line, model=f"--model big --base-url {server.url}"):
        server.requests.clear()
        return CliRunner().invoke(app, f"extract {line} {model}", catch_exceptions=False)

    return run


def column(text, name):
    return [row[name] for row in csv.DictReader(text.splitlines())]


def summary(name):
    return column(Path("out/summary.csv").read_text(encoding="utf-8"), name)


def test_the_models_table_is_measured_unless_that_is_turned_off(extract, server):
    measured = extract("figures/a.png")
    assert (measured.exit_code, measured.stderr) == (0, "")
    assert server.requests[0]["prompt"] == TABLE_PROMPT
    assert list(map(float, column(measured.stdout, "Apples"))) == pytest.approx(TRUE_APPLES, abs=2)
    raw = extract("figures/a.png --no-measure --format long")
    assert column(raw.stdout, "value")[:5] == ["400", "300", "550", "180", "450"]
    assert (set(column(raw.stdout, "source")), set(column(raw.stdout, "status"))) == ({"model"}, {"check"})


def test_a_batch_has_all_its_files_and_a_bad_picture_is_never_sent(extract, server):
    Path("figures/aa.png").touch()
    assert extract("figures --out out --overlay --debug stages").exit_code == 1
    assert len(server.requests) == 2
    assert (summary("status"), summary("chart_type")) == (["ok", "failed", "ok"], ["bar", "", "bar"])
    assert exchart.Chart.load("out/b.json").table.to_csv() == Path("out/b.csv").read_text(encoding="utf-8")
    assert Path("out/b.overlay.png").exists()
    assert Path("stages/b/0-answer.txt").read_text(encoding="utf-8") == ROUGH


def test_a_second_run_asks_again_only_for_another_model_or_option(extract, server):
    extract("figures/a.png --out out")
    assert "1 unchanged" in extract("figures/a.png --out out").stderr
    assert not server.requests
    other = f"--model bigger --base-url {server.url}"
    for options in (other, f"{other} --no-measure", ""):
        assert "unchanged" not in extract("figures/a.png --out out", options).stderr
        assert len(server.requests) == bool(options)


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (lambda server: server.answer(ROUGH[:70], "length"), "cut off"),
        (lambda server: server.answer("Sorry, I cannot read charts."), 'no table of numbers: "Sorry'),
    ],
)
def test_an_answer_without_a_table_gives_the_readers_unless_that_is_turned_off(extract, server, trouble, reason):
    server.respond = lambda _: trouble(server)
    run = extract("figures/a.png")
    assert list(map(float, column(run.stdout, "Apples"))) == pytest.approx(TRUE_APPLES, abs=2)
    assert (run.exit_code, "the reader's own" in run.stderr, reason in run.stderr) == (0, True, True)
    raw = extract("figures/a.png --no-measure")
    assert (raw.exit_code, raw.stdout, reason in raw.stderr) == (1, "", True)


def test_a_fault_on_the_way_costs_one_chart_which_the_next_run_makes_up_for(extract, server):
    for name, category in (("a", "North"), ("b", "South")):
        Path(f"{name}.csv").write_text(f"category;Apples\n{category};\n")
    limited = server.error(429, "Slow down")
    server.respond = lambda request: limited if "North,____" in request["prompt"] else server.answer(ROUGH)
    assert extract("figures --out out --templates .").exit_code == 1
    assert (summary("status"), summary("table")) == (["failed", "ok"], ["", "b.csv"])
    assert "rate limit" in summary("reason")[0]
    server.respond = lambda _: server.answer(ROUGH)
    assert extract("figures --out out --templates .").exit_code == 0
    assert len(server.requests) == 1
    assert list(map(float, column(Path("out/a.csv").read_text(), "Apples"))) == pytest.approx([412], abs=2)


def test_a_rate_limit_loses_no_earlier_result(extract, server):
    extract("figures/a.png --out out", "")
    before = Path("out/a.csv").read_bytes(), Path("out/a.json").read_bytes()
    server.respond = lambda _: server.error(429, "Slow down")
    run = extract("figures/a.png --out out")
    assert (run.exit_code, "rate limit" in run.stderr) == (1, True)
    assert (Path("out/a.csv").read_bytes(), Path("out/a.json").read_bytes()) == before


def test_a_wrong_key_stops_the_run_and_loses_no_earlier_result(extract, server):
    extract("figures --out out", "")
    server.respond = lambda _: server.error(401, "Who are you?")
    run = extract("figures --out out")
    assert (run.exit_code, run.stderr.count("\n")) == (2, 1)
    assert "refused the key" in run.stderr
    assert summary("table") == ["a.csv", "b.csv"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--base-url {url}", "--base-url needs --model"),
        ("--no-measure", "--no-measure needs --model"),
        ("--only-unsure", "--only-unsure needs --model"),
        ("--revision main", "--revision needs --model"),
        ("--model big --revision main --base-url {url}", "not both"),
        ("--model ./big", "no such folder"),
        ("--model figures", "neither a config.json"),
    ],
)
def test_a_wrong_call_sends_nothing_whatever_the_environment_says(extract, server, monkeypatch, options, cause):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    run = extract("figures/a.png", options.format(url=server.url))
    assert (run.exit_code, server.requests) == (2, [])
    assert cause in run.stderr


@pytest.mark.parametrize(
    ("package", "back_end", "options", "extra"),
    [("openai", "served", "--base-url {url}", "hub"), ("accelerate", "local", "", "train")],
)
def test_a_missing_extra_names_its_install_command(extract, server, monkeypatch, package, back_end, options, extra):
    Path("figures/config.json").write_text("{}")
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"exchart.models.{back_end}", raising=False)
    run = extract("figures/a.png", "--model figures " + options.format(url=server.url))
    assert run.exit_code == 2
    assert f'pip install ".[{extra}]"' in run.stderr


def test_python_takes_a_model_too(extract, server):
    model = exchart.load_model("big", base_url=server.url)
    assert exchart.extract("figures/a.png", model=model).table.column("Apples") == pytest.approx(TRUE_APPLES, abs=2)
    assert exchart.extract("figures/a.png", model=model, measure=False).table.column("Apples")[0] == 400


def test_only_an_unsure_chart_is_sent_and_with_what_the_reader_saw(extract, server):
    sure = extract("figures/a.png --only-unsure")
    assert (sure.exit_code, sure.stderr, server.requests) == (0, "", [])
    assert list(map(float, column(sure.stdout, "Apples"))) == pytest.approx(TRUE_APPLES, abs=2)
    # The chart has no plums, so the reader cannot fill this template.
    Path("b.csv").write_text("category,Apples,Pears,Plums\nNorth,,,\n")
    Path("a.csv").write_text("category,Apples,Pears\nNorth,,\n")
    extract("figures --out out --templates . --only-unsure")
    (request,) = server.requests
    assert '"doubts"' in request["prompt"] and "North,____,____,____" in request["prompt"]
    assert "412" not in request["prompt"] and summary("status")[0] == "ok"
