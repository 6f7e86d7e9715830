"""The server without a browser: who gets in, what is opened, and where it is saved."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from PIL import Image

from exchart import Chart
from exchart.core.issues import noted
from exchart.formats.wpd import project_json
from exchart.models.model import Reply
from exchart.pipeline.output.folder import OutputFolder
from exchart.review.document import ConflictError, Document
from exchart.review.edits.spots import with_marks
from exchart.review.guard import MAX_UPLOAD_BYTES
from tests.review.clients import HOME, change, client_of, labels, view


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
    failed = Chart(status="failed", issues=noted("no chart", "there is none"))
    client = client_of(saved("bars"), saved("pie"), saved("radar", failed))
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
    table = Chart.load("figures/exchart-out/bars.json").table
    assert "model" in [issue["code"] for issue in view(client_of("figures/bars.png", model=Silent()))["issues"]]
    assert Chart.load("figures/exchart-out/bars.json").table == table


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


def test_tracing_again_keeps_typed_names_and_the_second_axis(saved, readings):
    read = readings["bars"]
    client = client_of(path := saved("bars", read.but(y2=read.y.but(end_value=2 * read.y.end_value, ticks=()))))
    change(client, "rename_categories", first=0, names=["Mine"])
    change(client, "choose_axis", series=1, second=True)
    change(client, "rename_series", series=1, name="Ours")
    before = Chart.load(path).table
    assert change(client, "trace").status_code == 200
    after = Chart.load(path).table
    assert after.column("category") == before.column("category")
    for name in before.header[1:]:
        assert after.column(name) == pytest.approx(before.column(name), rel=0.02)


@pytest.mark.parametrize("name", ["pie", "radar"])
def test_tracing_again_keeps_the_typed_names_of_wedges_and_spokes(saved, name):
    client = client_of(path := saved(name))
    change(client, "rename_categories", first=1, names=["Mine", "Yours"])
    change(client, "rename_series", series=0, name="Ours")
    before = Chart.load(path).table
    assert change(client, "trace").status_code == 200
    after = Chart.load(path).table
    assert (after.header, after.column("category")) == (before.header, before.column("category"))


def test_a_failed_chart_needs_only_the_axis_that_the_reader_lacks(saved, readings):
    read = readings["scatter"]
    failed = Chart(kind="scatter", y=read.y, status="failed", issues=noted("axis", "it has no x"))
    client = client_of(path := saved("scatter", failed))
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


def test_a_reply_tells_what_else_has_changed_and_one_undo_takes_all_back(saved, stack):
    client = client_of(path := saved("bars", stack))
    reply = change(client, "enter_value", spot=(0, 0), text="25").json()
    assert (reply["also"], view(client)["also"]) == (['"high", a: the value changed from 30.00 to 25.00.'], [])
    change(client, "undo")
    assert Chart.load(path).table == stack.table


def test_a_block_is_one_step_or_none(saved, stack):
    def block(*texts):
        cells = [{"edit": "enter_value", "arguments": {"spot": [1, i], "text": text}} for i, text in enumerate(texts)]
        return [*cells, {"edit": "rename_categories", "arguments": {"first": 2, "names": ["c"]}}]

    client = client_of(path := saved("bars", stack))
    refusal = change(client, "batch", edits=block("1", "2o", "3"))
    assert (refusal.status_code, refusal.json()["index"], Chart.load(path).table) == (422, 1, stack.table)
    assert change(client, "batch", edits="none").status_code == 422
    change(client, "batch", edits=block("1", "2", "3"))
    assert Chart.load(path).table.rows == (("a", 20, 1), ("b", 10, 2), ("c", None, 3))
    assert not change(client, "undo").json()["canUndo"]
    assert Chart.load(path).table == stack.table


def test_an_acceptance_is_taken_back_with_its_doubts_after_a_restart(saved, stack):
    doubted = with_marks(stack, {(0, 0): stack.series[0].marks[0].but(doubt="it floats")})
    path = saved("bars", doubted.but(status="check", issues=noted("axis", "it is odd") + noted("marks", "it floats")))
    before = Chart.load(path)
    assert change(client_of(path), "reopen").status_code == 422
    assert change(client_of(path), "accept").json()["waived"] == 2
    assert change(client_of(path), "reopen").json()["state"] == "check"
    assert Chart.load(path) == before


def test_typing_in_a_row_is_refused_once_another_tab_has_deleted_the_one_above(saved, stack):
    client = client_of(path := saved("bars", stack))
    typed = {"revision": view(client)["revision"], "edit": "enter_value", "arguments": {"spot": [0, 0], "text": "9"}}
    change(client, "delete_category", category=0)
    assert client.post("/api/charts/0", json=typed).status_code == 409
    assert Chart.load(path).table.rows == (("b", 10, 40),)


def test_undo_stops_at_the_start_of_its_own_chart(saved, stack):
    client = client_of(first := saved("bars", stack), saved("pie", stack))
    change(client, "accept")
    change(client, "add_series", 1)
    assert [change(client, "undo", 1).status_code for _ in range(2)] == [200, 422]
    assert Chart.load(first).reviewed


@pytest.mark.parametrize("kinds", [["pie"], ["line"], ["box", "radar", "scatter"]], ids=" ".join)
def test_another_type_and_back_brings_the_marks_back(saved, stack, kinds):
    client = client_of(path := saved("bars", stack))
    before = Chart.load(path)
    first, *_ = (change(client, "set_kind", kind=kind).json() for kind in kinds)
    assert first["also"]
    if kinds == ["pie"]:
        change(client, "set_rim", pixels=[(0, 100), (100, 0), (200, 100)])
    change(client, "set_kind", kind="bar")
    assert Chart.load(path) == before


def test_going_back_to_a_type_keeps_what_was_corrected_meanwhile(saved, stack):
    client = client_of(path := saved("bars", stack))
    change(client, "set_kind", kind="area", categories=True)
    change(client, "enter_value", spot=(1, 1), text="7")
    change(client, "set_kind", kind="bar")
    assert Chart.load(path).table.rows[1] == ("b", 10, 7)


def test_a_raster_picture_has_no_vertices(saved):
    assert client_of(saved("bars")).get("/api/charts/0/vertices").json() == {"points": []}


def test_each_page_of_a_tiff_is_its_own_picture(figures):
    pie, bars = (Image.open(figures / f"{name}.png").convert("RGB") for name in ("pie", "bars"))
    pie.resize((640, 440)).save("pages.tif", save_all=True, append_images=[bars])
    client = client_of("pages.tif")
    view(client)
    assert view(client, 1)["kind"] == change(client, "read_again", 1).json()["kind"] == "bar"
    assert change(client, "keep_marks", 1).json()["size"] == list(bars.size)
    Path(view(client, 1)["file"]).expanduser().unlink()
    items = client_of("exchart-out", "pages.tif").get("/api/queue").json()["items"]
    assert [(item["page"], item["state"] == "unread") for item in items] == [(1, False), (2, True)]
