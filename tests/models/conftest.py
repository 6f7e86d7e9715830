import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        picture, text = request["messages"][0]["content"]
        request |= {
            "picture": picture["image_url"]["url"],
            "prompt": text["text"],
            "path": self.path,
            "key": self.headers["Authorization"],
            "headers": str(self.headers),
        }
        self.server.requests.append(request)
        if (response := self.server.respond(request)) is None:
            return  # hangs up
        status, body = response
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


class FakeServer(ThreadingHTTPServer):
    """Speaks OpenAI's protocol on loopback. A test sets `respond`, from a request to a status and a body."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests = f"http://127.0.0.1:{self.server_port}/v1", []
        self.respond = lambda request: self.answer(request["prompt"])

    @staticmethod
    def answer(text, finish="stop", **message):
        message = {"role": "assistant", "content": text, **message}
        return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}

    @staticmethod
    def error(status, message, **fields):
        return status, {"error": {"message": message, **fields}}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("EXCHART_API_KEY", "sk-secret")
    yield from serving()


@pytest.fixture
def proxy(monkeypatch):
    """It answers in place of any server, and the environment names it for every request."""
    for proxy in serving():
        for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"):
            for spelling in (name, name.lower()):
                monkeypatch.setenv(spelling, "" if name == "NO_PROXY" else proxy.url.removesuffix("/v1"))
        yield proxy


def serving():
    with FakeServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
