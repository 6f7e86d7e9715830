"""`exchart publish` and the real Hub client, against a small Hub on loopback."""

import base64
import json
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants
from typer.testing import CliRunner

from exchart.cli.app import app
from exchart.hub.staging import stage_metrics


class Hub(BaseHTTPRequestHandler):
    def answer(self):
        body, repos = self.body(), self.server.repos
        self.server.requests += 1
        if self.path.startswith("/storage/"):
            return self.xet_storage()
        if self.path.startswith("/spaces/"):
            return self.download()
        _, _, kind, *rest = self.path.partition("?")[0].split("/")
        name, action = (kind, "/".join(rest[:2])), "".join(rest[2:3])
        if kind == "validate-yaml":
            return self.send(400, {"error": "No such license"}) if b"license: mine" in body else self.send(200, {})
        if self.headers.get("Authorization") not in ("Bearer hf_write", "Bearer hf_read"):
            return self.send(401, {"error": "Invalid credentials in Authorization header"})
        writes = self.command != "GET" or action in ("auth-check", "xet-write-token")
        if writes and (self.headers["Authorization"] == "Bearer hf_read" or name in self.server.forbidden):
            return self.send(403, {"error": "You don't have the rights"})
        if kind == "repos":
            asked = json.loads(body)
            name = f"{asked.get('type', 'model')}s", f"{asked['organization']}/{asked['name']}"
            if asked.get("sdk", "static") != "static" or name in self.server.forbidden:
                return self.send(402, {"error": "This needs a subscription"})
            repos.setdefault(name, {"private": is_private(asked), "sdk": asked.get("sdk"), "files": {}})
            return self.send(200, {"url": f"{constants.ENDPOINT}/{name[0]}/{name[1]}"})
        if name not in repos:
            return self.send(404, {}, "RepoNotFound")
        repo = repos[name]
        if action == "tree":
            return self.send(200, [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in repo["files"]])
        if action == "preupload":
            files = json.loads(body)["files"]
            for file in files:
                is_large = self.server.storage and file["path"].endswith(".parquet")
                file.update(uploadMode="lfs" if is_large else "regular", shouldIgnore=False)
            return self.send(200, {"files": files})
        if action == "xet-write-token":
            grant = {"casUrl": f"{constants.ENDPOINT}/storage", "accessToken": "grant", "exp": int(time.time()) + 3600}
            return self.send(200, grant)
        if action == "settings":
            repo["private"] = is_private(json.loads(body))
        for line in map(json.loads, body.splitlines() if action == "commit" else []):
            if line["key"] == "file":
                repo["files"][line["value"]["path"]] = base64.b64decode(line["value"]["content"]).decode()
            elif line["key"] == "lfsFile":
                repo["files"][line["value"]["path"]] = "in Xet"
            elif line["key"] == "deletedFile":
                del repo["files"][line["value"]["path"]]
        commit = {"commitUrl": f"{constants.ENDPOINT}/{kind}/{name[1]}/commit/0", "commitOid": "0"}
        return self.send(200, {"id": name[1], "private": repo["private"], "sha": "0"} | commit)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        return b"".join(iter(lambda: self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2], b""))

    def xet_storage(self):
        self.server.stored += self.command == "POST" and "/xorbs/" in self.path
        # A storage that lacks the newer routes is sent its data by these two.
        if not self.path.startswith(("/storage/v1/xorbs/", "/storage/v1/shards")):
            return self.send(404, {})
        return self.send(self.server.storage, {"was_inserted": True, "result": 1})

    def download(self):
        _, _, owner, name, _, revision, file = self.path.split("/")
        text = self.server.repos["spaces", f"{owner}/{name}"]["files"].get(file)
        return self.send(200, text) if text and revision == "main" else self.send(404, {})

    def send(self, status, content, code=""):
        text = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else text)

    def log_message(self, *_):
        pass


def is_private(settings):
    return settings.get("private", settings.get("visibility") == "private")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.repos, server.requests, server.forbidden = {}, 0, set()
    # The status with which Xet's storage answers, if files go there, and how many blocks it was sent.
    server.storage, server.stored = None, 0
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "no token"))
    monkeypatch.setenv("HF_TOKEN", "hf_write")
    monkeypatch.delenv("EXCHART_ORG", raising=False)
    monkeypatch.chdir(tmp_path)
    files = {
        "exchart/bench/README.md": 'load_dataset("exchart/bench"), read by exchart/reader/raster/weights/reader.onnx',
        "exchart/bench/build.json": '{"version": "1.0.0", "whole": true}',
        "exchart/bench/default/test-00000.parquet": "rows",
        "exchart/bench/.parts/2.0.0/test-0000000.parquet": "of another build",
        "exchart/reader/README.md": "a card",
        "exchart/reader/reader.onnx": "weights",
        "rms/README.md": "---\nsdk: static\n---\n",
        "rms/rms.py": "code",
        "rms/rms.py.lock": "",
    }
    for name, text in files.items():
        text = f"---\nlicense: mit\n---\n{text}" if name.startswith("exchart/") and name.endswith(".md") else text
        (tmp_path / "hub" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "hub" / name).write_text(text)
    yield server
    server.shutdown()
    server.server_close()


def publish(*arguments):
    return CliRunner().invoke(app, ["publish", *arguments], catch_exceptions=False)


def test_everything_staged_goes_up_privately_as_its_own_kind(hub):
    assert publish().exit_code == 0
    assert {name: (repo["private"], set(repo["files"])) for name, repo in hub.repos.items()} == {
        ("datasets", "exchart/bench"): (True, {"README.md", "build.json", "default/test-00000.parquet"}),
        ("models", "exchart/reader"): (True, {"README.md", "reader.onnx"}),
        ("spaces", "exchart/rms"): (True, {"README.md", "rms.py"}),
    }
    assert hub.repos["spaces", "exchart/rms"]["sdk"] == "static"


def test_a_dry_run_lists_the_files_without_a_token_or_a_request(hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    result = publish("--dry-run")
    assert "exchart/bench: private dataset 1.0.0" in result.stdout and "default/test-00000.parquet" in result.stdout
    assert ".parts" not in result.stdout and hub.requests == 0


def test_one_setting_moves_the_repositories_and_their_names_in_the_cards(hub, monkeypatch):
    monkeypatch.setenv("EXCHART_ORG", "lab")
    assert publish("bench").exit_code == 0
    [(name, repo)] = hub.repos.items()
    assert name == ("datasets", "lab/bench")
    assert repo["files"]["README.md"].endswith(
        'load_dataset("lab/bench"), read by exchart/reader/raster/weights/reader.onnx'
    )


def test_nothing_becomes_public_unasked(hub):
    assert publish("reader", "--public").exit_code == 0 and not hub.repos["models", "exchart/reader"]["private"]
    result = publish()
    assert result.exit_code == 2 and "exchart/reader is public already" in result.stderr and len(hub.repos) == 1


def test_an_upload_leaves_no_rows_of_an_earlier_one(hub):
    hub.repos["datasets", "exchart/bench"] = {"private": True, "files": {"default/test-00001.parquet": "", "NOTES": ""}}
    publish("bench")
    assert set(hub.repos["datasets", "exchart/bench"]["files"]) == {
        *("NOTES", "README.md", "build.json", "default/test-00000.parquet")
    }


def test_a_small_build_goes_up_only_when_it_is_named(hub, tmp_path):
    (tmp_path / "hub/exchart/bench/build.json").write_text('{"version": "1.0.0+charts.36", "whole": true}')
    assert "exchart publish bench" in publish().stderr and not hub.repos
    assert publish("bench").exit_code == 0 and len(hub.repos) == 1


@pytest.mark.parametrize(
    ("token", "cause"), [("", "no Hugging Face token"), ("hf_old", "refused the token"), ("hf_read", "may not write")]
)
def test_a_missing_token_or_permission_is_one_line(hub, monkeypatch, token, cause):
    monkeypatch.setenv("HF_TOKEN", token)
    result = publish()
    assert result.exit_code == 2 and cause in result.stderr and result.stderr.count("\n") == 1 and not hub.repos


@pytest.mark.parametrize(
    ("card", "cause"), [("sdk: gradio", "Run `make hub` again"), ("sdk: static\nlicense: mine", "No such license")]
)
def test_a_card_that_would_fail_last_stops_everything_first(hub, tmp_path, card, cause):
    (tmp_path / "hub/rms/README.md").write_text(f"---\n{card}\n---\n")
    result = publish()
    assert result.exit_code == 2 and cause in result.stderr and not hub.repos


@pytest.mark.parametrize(("exists", "cause"), [(True, "may not write"), (False, "plan does not allow")])
def test_nothing_goes_up_while_one_repository_cannot_be_had(hub, exists, cause):
    hub.forbidden.add(name := ("spaces", "exchart/rms"))
    hub.repos |= {name: {"private": True, "files": {}}} if exists else {}
    result = publish()
    assert result.exit_code == 2 and cause in result.stderr
    assert not any(repo["files"] for repo in hub.repos.values())


def test_an_organisation_with_an_impossible_name_is_refused(hub, monkeypatch):
    monkeypatch.setenv("EXCHART_ORG", "my lab")
    assert "Set EXCHART_ORG" in publish().stderr and hub.requests == 0


def python(*arguments, **settings):
    """In a process of its own, which knows only our Hub, has caches of its own, and reports to nobody."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    own |= {"HF_ENDPOINT": constants.ENDPOINT, "HF_HOME": str(Path("home").resolve()), "HF_TOKEN": "hf_write"}
    own |= {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "NO_PROXY": "127.0.0.1"}
    return subprocess.run([sys.executable, *arguments], env=own | settings, capture_output=True, text=True, timeout=120)


def test_a_failed_xet_upload_is_told_plainly_and_the_next_run_goes_on(hub):
    hub.storage, command = 403, ("-m", "exchart", "publish", "bench", "--public")
    failed, repo = python(*command, HF_HUB_DISABLE_PROGRESS_BARS="1"), hub.repos["datasets", "exchart/bench"]
    assert hub.stored and (failed.returncode, failed.stderr.count("\n")) == (2, 1), failed.stderr
    assert "exchart/bench: the upload failed" in failed.stderr and "HF_HUB_DISABLE_XET=1" in failed.stderr
    assert repo["private"] and not repo["files"]
    hub.storage = 200
    done = python(*command)
    assert done.returncode == 0, done.stderr
    assert repo["files"]["default/test-00000.parquet"] == "in Xet" and not repo["private"]


WITHOUT_EXCHART = """
import json, sys
import evaluate

sys.modules["exchart"] = None
charts = {"predictions": ["```csv\\nclass,2023,2024\\nExports,42,76\\n```"]}
charts["references"] = ["class,2023,2024\\nExports,40,80"]
print(json.dumps([evaluate.load(f"lab/{name}").compute(**charts) for name in ("adaptive_mape", "rnss", "rms")]))
"""


def test_a_published_metric_loads_by_its_name_without_exchart(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("EXCHART_ORG", "lab")
    hub.repos["spaces", "lab/rms"] = {"private": True, "files": {"app.py": "", "exchart-0.1.0.whl": ""}}
    stage_metrics(Path(__file__).parents[2], tmp_path / "hub")
    assert publish("adaptive_mape", "rnss", "rms").exit_code == 0
    files = hub.repos["spaces", "lab/rms"]["files"]
    assert "lab/rms" in files["index.html"] and not {"app.py", "exchart-0.1.0.whl"} & set(files)
    done = python("-c", WITHOUT_EXCHART)
    assert done.returncode == 0, done.stderr
    errors, numbers, mappings = json.loads(done.stdout)
    assert (errors["adaptive_mape"], numbers["rnss"], mappings["f1"]) == pytest.approx((3.75, 97.5, 95))
