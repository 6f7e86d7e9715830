"""The server without a browser: who gets in, what is opened, and where it is saved."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from starlette.testclient import TestClient

from exchart import Chart
from exchart.formats.wpd import project_json
from exchart.models.model import Reply
from exchart.pipeline.folder import OutputFolder
from exchart.review.document import ConflictError, Document
from exchart.review.guard import MAX_UPLOAD_BYTES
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


@pytest.mark.parametrize("token", ["", "secreT", "sécret"])
def test_nothing_is_served_or_done_without_the_token(saved, token):
    client = client_of(saved("bars"), token=token)
    for path in ("/", "/main.js", "/api/queue", "/api/charts/0", "/api/charts/0/picture", "/api/export?ending=.csv"):
        assert client.get(path).status_code == 403
    assert client.post("/api/queue?name=a.png", content=b"").status_code == 403
    assert not client.cookies


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "charts.example:8000"},
        {"Host": "127.0.0.1.charts.example"},
        {"Origin": "http://charts.example"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(saved, headers):
    client = client_of(saved("bars"))
    assert client.get("/api/queue?token=secret", headers={"Origin": HOME}).status_code == 200
    assert client.get("/api/queue?token=secret", headers=headers).status_code == 403


def test_only_the_page_and_the_given_files_are_served(saved, figures):
    client = client_of(saved("bars"))
    for path in ("/..%2Fserver.py", "/figures/pie.png", "/api/charts/1", "/api/charts/-1/picture", "/docs"):
        assert client.get(path).status_code == 404
    naming = saved("pie").read_text().replace("../figures", str(figures.resolve()))
    [number] = client.post("/api/queue?name=../../pie.json", content=naming).json()
    assert client.get(f"/api/charts/{number}/picture").status_code == 422
    assert [path.parent for path in Path().rglob("*_pie.json") if ".exchart" not in path.parts] == [
        Path("charts/exchart-out"),
        Path("charts/exchart-out/pictures"),
    ]


def test_an_upload_is_refused_by_its_length(figures):
    client = client_of()
    assert (
        client.post("/api/queue?name=a.png", headers={"Content-Length": str(MAX_UPLOAD_BYTES + 1)}).status_code == 413
    )
    assert client.post("/api/queue?name=a.png", content=iter([b"x"])).status_code == 411
    assert not Path("exchart-out").exists()


def test_two_servers_on_one_chart_cannot_overwrite_each_other(saved, stack):
    path = saved("bars", stack)
    one, other = client_of(path), client_of(path)
    stale = {"revision": view(other)["revision"], "edit": "accept"}
    change(one, "rename_series", series=0, name="first")
    assert other.post("/api/charts/0", json=stale).json()["view"]["series"][0]["name"] == "first"
    assert not Chart.load(path).reviewed


def test_a_moved_folder_opens_with_its_picture_and_its_review(figures):
    shutil.copy(figures / "pie.png", "pie.png")
    Path("work").mkdir()
    shutil.move("pie.png", "work")
    change(client_of(Path("work").resolve()), "accept")
    Path("far/away").mkdir(parents=True)
    client = client_of(shutil.move("work", "far/away"))
    assert (labels(client), view(client)["state"]) == (["pie"], "reviewed")
    assert client.get("/api/charts/0/picture").content.startswith(b"\x89PNG")


def test_a_project_is_imported_once_and_left_as_it_is(figures, readings):
    Path("work").mkdir()
    shutil.copy(figures / "bars.png", "work/old.png")
    Path("work/old.json").write_bytes(project := project_json([readings["bars"]]))
    change(client_of("work"), "enter_value", spot=(0, 0), text="400")
    client = client_of("work")
    assert (labels(client), view(client)["series"][0]["marks"][0]["text"]) == (["old"], "400")
    assert view(client_of("work/old.json"))["edited"]
    assert client.get("/api/charts/0/picture").status_code == 200
    assert Path("work/old.json").read_bytes() == project


def test_the_whole_queue_exports_as_one_table_and_counts_what_it_lacks(saved):
    client = client_of(saved("bars"), saved("pie"), saved("radar", Chart(status="failed", reasons=("no.",))))
    response = client.get("/api/export?ending=.csv")
    assert (len(response.text.splitlines()), response.headers["X-Left-Out"]) == (1 + 10 + 5, "1")


class Drafting:
    """Stands for a model that has one bar badly wrong."""

    name = "drafting"

    def ask(self, questions):
        table = Path("figures/bars.csv").read_text().replace("North,", "Up north,").splitlines()
        table[2] = table[2].rpartition(",")[0] + ",12"
        return (Reply("```csv\n" + "\n".join(table) + "\n```") for _ in questions)


def test_a_models_draft_opens_with_its_disagreements_as_doubts(figures):
    assert view(client_of("figures/bars.png"))["categories"][0] == "North"
    draft = view(client_of("figures/bars.png", model=Drafting()))
    assert draft["categories"][0] == "Up north"
    doubtful = [(i, mark["key"]) for i, one in enumerate(draft["series"]) for mark in one["marks"] if "doubt" in mark]
    assert (1, 1) in doubtful
    assert (0, 2) not in doubtful


def test_a_model_that_fails_does_not_cost_an_earlier_reading(figures):
    class Silent(Drafting):
        def ask(self, questions):
            return (Reply("", fault="the server did not answer") for _ in questions)

    view(client_of("figures/bars.png"))
    assert "did not answer" in view(client_of("figures/bars.png", model=Silent()))["error"]
    assert Chart.load("figures/exchart-out/bars.json").status != "failed"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("new.json", '{"version": 99}', "version 99"),
        ("cut.tar", "half", "no plain tar archive"),
        ("notes.txt", "hello", "not a PNG"),
    ],
)
def test_a_lone_file_that_cannot_be_opened_is_refused_at_once(figures, name, content, cause):
    Path(name).write_text(content)
    run = subprocess.run([sys.executable, "-m", "exchart", "review", name], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert not Path("exchart-out").exists()


def test_ctrl_c_ends_the_server_quietly(figures, serve):
    server = serve(figures)
    assert server.link.startswith("http://127.0.0.1:")
    assert httpx.get(server.link, follow_redirects=True, timeout=60, trust_env=False).status_code == 200
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0


def test_tracing_again_keeps_typed_categories_and_the_second_axis(saved, readings):
    read = readings["bars"]
    client = client_of(path := saved("bars", read.but(y2=read.y.but(end_value=2 * read.y.end_value, ticks=()))))
    change(client, "rename_categories", first=0, names=["Mine"])
    change(client, "choose_axis", series=1, second=True)
    before = Chart.load(path).table
    assert change(client, "trace").status_code == 200
    after = Chart.load(path).table
    assert after.column("category") == before.column("category")
    for name in before.header[1:]:
        assert after.column(name) == pytest.approx(before.column(name), rel=0.02)


def test_a_failed_chart_needs_only_the_axis_that_the_reader_lacks(saved, readings):
    read = readings["scatter"]
    client = client_of(path := saved("scatter", Chart(kind="scatter", y=read.y, status="failed", reasons=("no x.",))))
    assert view(client)["missing"] == ["x"]
    ends = read.x.ticks[0], read.x.ticks[-1]
    change(client, "set_axis", name="x", pixels=[tick.at for tick in ends], values=[tick.text for tick in ends])
    change(client, "trace")
    assert Chart.load(path).table.column("y") == pytest.approx(read.table.column("y"), abs=0.05)


def test_a_slow_edit_does_not_overwrite_what_was_saved_meanwhile(saved, stack):
    document = Document(path := saved("bars", stack), lambda folder: OutputFolder(folder, []))

    def slow(chart):
        chart.but(title="theirs").save(path)
        return chart.but(title="ours")

    with pytest.raises(ConflictError):
        document.change(document.state().revision, slow)
    assert Chart.load(path).title == "theirs"
