"""Through the command, with the real reader and a server on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from exchart.evaluation.datasets import Selection
from exchart.evaluation.run import Plan, default_folder
from exchart.models.prompts import fenced

TWO_PROCESSES = Path(__file__).parents[2] / "recipes" / "accelerate" / "two-cpu-processes.yaml"


def evaluate(line, launcher=()):
    command = [sys.executable, *launcher, "-m", "exchart", "evaluate", "dataset", "--jobs", "1", *line.split()]
    environment = os.environ | {"OPENAI_API_KEY": "test"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, env=environment)


def systems(out):
    return {one["name"]: one for one in json.loads(Path(out, "report.json").read_text())["systems"]}


def error(system):
    return system["overall"]["figures"]["adaptive_mape"]["value"]


@pytest.fixture
def server(dataset):
    """It has one bar 10% too long, and the other values right. It gives `status` to a prompt with `trouble` in it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            prompt = request["messages"][0]["content"][-1]["text"]
            case = next(case for case in dataset.cases if case.prompt == prompt)
            server.asked.append(case.id)
            message = {"role": "assistant", "content": fenced(case.table.replace("412", "465.8"))}
            body = json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()
            self.send_response(server.status if server.trouble in prompt else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.trouble, server.status = [], "", 200
        server.options = f"--model m --base-url http://127.0.0.1:{server.server_port}/v1 --out out --worst 0"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_reader_is_scored_with_both_pilot_studies_and_its_answers_score_alike(folder):
    (folder / "printed").mkdir()
    shutil.copy(folder / "image" / "00001.png", folder / "printed")
    run = evaluate("--structure --printed --worst 0")
    assert run.returncode == 0, run.stderr
    reader = systems("runs/dataset-reader")["reader"]
    assert 0 < error(reader) < 0.5
    assert run.stdout.splitlines()[3].split()[:3] == ["reader", "3", f"{error(reader):.2f}"]
    assert reader["structure"]["figures"]["correct"]["value"] == 100
    assert reader["conditions"]["printed"]["values"] == 5
    assert evaluate("--answers runs/dataset-reader/answers/reader.json --out again --worst 0").returncode == 0
    assert systems("again")["reader"] == reader


def test_a_model_is_scored_raw_and_measured_and_a_rate_limit_is_made_up_for(server):
    server.trouble, server.status = "Bicycle", 429
    run = evaluate(server.options)
    assert run.returncode == 1
    assert "m: 1 chart not scored, such as 00001: the server's rate limit" in run.stderr
    raw, measured = systems("out").values()
    assert error(raw) == pytest.approx(10 / 34)
    assert measured["charts"][0]["errors"][0] < 0.5
    assert measured["not_scored"] == raw["not_scored"]
    assert not [file for file in Path("out").rglob("*.*") if "127.0.0.1" in file.read_text()]
    server.asked, server.status = [], 200
    assert evaluate(f"{server.options} --no-measure").returncode == 0
    assert server.asked == ["00001"]
    assert [error(system) for system in systems("out").values()] == [pytest.approx(10 / 39)]


def test_a_wrong_key_stops_the_run(server):
    server.status = 401
    run = evaluate(server.options)
    assert (run.returncode, len(run.stderr.splitlines()), "refused the key" in run.stderr) == (2, 1, True)
    assert not Path("out/report.json").exists()


def test_two_processes_share_the_charts_and_write_one_report(server):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    launcher = ("-m", "accelerate.commands.launch", "--config_file", str(TWO_PROCESSES), "--main_process_port", port)
    run = evaluate(f"{server.options} --no-measure", launcher)
    assert run.returncode == 0, run.stderr
    assert sorted(server.asked) == ["00000", "00001", "00002"]
    assert len(list(Path("out/journal").iterdir())) == 2
    assert run.stdout.count("Adaptive MAPE") == 1
    assert error(systems("out")["m"]) == pytest.approx(10 / 39)


def test_the_page_needs_nothing_else_and_shows_an_answer_as_text(dataset):
    hostile = "</pre><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>\ud83d"
    for name, pie in (("good", fenced(dataset.cases[1].table.replace("41.5", "30"))), ("<bad>", hostile)):
        texts = {case.id: fenced(case.table) for case in dataset.cases} | {"00001": pie}
        Path(f"{name}.json").write_text(json.dumps({key: {"response": text} for key, text in texts.items()}))
    run = evaluate("--answers good.json --answers <bad>.json --out out")
    assert run.returncode == 0, run.stderr
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(address := Path("out/report.html").resolve().as_uri())
        assert fetched == [address]
        assert page.locator(".tiles p").all_inner_texts() == ["good", "<bad>"]
        assert page.locator(".tiles strong").all_inner_texts() == ["0.71%", "12.82%"]
        assert page.locator("pre").inner_text().startswith(hostile[:-1])
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 300)") == [True, True]
        assert dataset.version in page.locator(".lead").inner_text()
        page.get_by_role("link", name="The worst charts").click()
        picture = page.locator("article img").first
        expect(picture).to_be_in_viewport()
        small = picture.bounding_box()
        picture.click()
        assert picture.bounding_box()["width"] > 2 * small["width"]
        page.keyboard.press("Space")
        assert picture.bounding_box()["width"] == small["width"]
        assert page.get_by_text("an axis was misread").count() == 0
        assert Path("out", page.get_by_role("link", name="report.json").get_attribute("href")).exists()


def test_another_split_or_revision_has_its_own_folder():
    runs = [(Selection("a/b", split=split), Plan(model="m", revision=one)) for split in ("test", "dev") for one in "12"]
    assert len({default_folder(*run) for run in runs}) == 4


@pytest.mark.parametrize(("line", "cause"), [("--single-values", "needs --model"), ("--measure", "--measure needs")])
def test_an_option_that_would_do_nothing_is_refused(folder, line, cause):
    run = evaluate(line)
    assert (run.returncode, cause in run.stderr) == (2, True)
