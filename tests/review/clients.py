"""The server as the page asks it, without a browser."""

from pathlib import Path

from starlette.testclient import TestClient

from exchart.review.places import default_out
from exchart.review.queue import Queue
from exchart.review.reading import Drafter
from exchart.review.server import create_app

HOME = "http://127.0.0.1:8000"


def client_of(*inputs, model=None, token="secret"):
    paths = list(map(Path, inputs))
    queue = Queue(default_out(paths), Drafter(model))
    queue.add(paths)
    client = TestClient(create_app(queue, "secret"), base_url=HOME)
    client.get("/", params={"token": token})
    return client


def view(client, number=0):
    while (response := client.get(f"/api/charts/{number}")).status_code == 202:
        pass
    return response.json()


def change(client, edit, number=0, **arguments):
    body = {"revision": view(client, number)["revision"], "edit": edit, "arguments": arguments}
    return client.post(f"/api/charts/{number}", json=body)


def labels(client):
    return [item["label"] for item in client.get("/api/queue").json()["items"]]
