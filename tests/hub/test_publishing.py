"""`exchart publish` and the real Hub client, against a small Hub on loopback."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants
from typer.testing import CliRunner

from exchart.cli.app import app


class Hub(BaseHTTPRequestHandler):
    def answer(self):
        body, repos = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.server.repos
        self.server.requests += 1
        _, _, kind, *rest = self.path.partition("?")[0].split("/")
        name, action = (kind, "/".join(rest[:2])), "".join(rest[2:3])
        if self.headers.get("Authorization") not in ("Bearer hf_write", "Bearer hf_read"):
            return self.send(401, {"error": "Invalid credentials in Authorization header"})
        if self.command != "GET" and self.headers["Authorization"] == "Bearer hf_read":
            return self.send(403, {"error": "You don't have the rights"})
        if kind == "validate-yaml":
            return self.send(200, {})
        if kind == "repos":
            asked = json.loads(body)
            name = f"{asked.get('type', 'model')}s", f"{asked['organization']}/{asked['name']}"
            repos.setdefault(name, {"private": is_private(asked), "sdk": asked.get("sdk"), "files": {}})
            return self.send(200, {"url": f"{constants.ENDPOINT}/{name[0]}/{name[1]}"})
        if name not in repos:
            return self.send(404, {}, "RepoNotFound")
        repo = repos[name]
        if action == "tree":
            return self.send(200, [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in repo["files"]])
        if action == "preupload":
            files = json.loads(body)["files"]
            return self.send(200, {"files": [one | {"uploadMode": "regular", "shouldIgnore": False} for one in files]})
        if action == "settings":
            repo["private"] = is_private(json.loads(body))
        for line in map(json.loads, body.splitlines() if action == "commit" else []):
            if line["key"] == "file":
                repo["files"][line["value"]["path"]] = base64.b64decode(line["value"]["content"]).decode()
            elif line["key"] == "deletedFile":
                del repo["files"][line["value"]["path"]]
        commit = {"commitUrl": f"{constants.ENDPOINT}/{kind}/{name[1]}/commit/0", "commitOid": "0"}
        return self.send(200, {"id": name[1], "private": repo["private"], "sha": "0"} | commit)

    do_GET = do_POST = do_PUT = answer

    def send(self, status, content, code=""):
        text = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    def log_message(self, *_):
        pass


def is_private(settings):
    return settings.get("private", settings.get("visibility") == "private")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.repos, server.requests = {}, 0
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
        "exchart/reader/raster/weights/reader.onnx": "weights",
        "rms/README.md": "---\nsdk: docker\n---\n",
        "rms/rms.py": "code",
        "rms/rms.py.lock": "",
    }
    for name, text in files.items():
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
    assert hub.repos["spaces", "exchart/rms"]["sdk"] == "docker"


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
    assert repo["files"]["README.md"] == 'load_dataset("lab/bench"), read by exchart/reader/raster/weights/reader.onnx'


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
