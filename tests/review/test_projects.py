"""Projects and dropped files, from one review to the next."""

import io
import json
import os
from pathlib import Path

import pytest
from PIL import Image

from exchart import Chart
from exchart.formats.wpd import project_json
from exchart.formats.wpd.archive import pack
from exchart.review.places import default_out
from exchart.review.queue import Queue
from exchart.review.requests import add_dropped_earlier
from tests.made_charts import SIZE, made
from tests.review.clients import change, client_of, view


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes `work/fig.tar`, with a JPEG and a first point at this height, a minute later each time."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", SIZE, "white").save(picture := io.BytesIO(), "JPEG")
    path, minutes = Path("work/fig.tar"), iter(range(9))
    path.parent.mkdir()

    def write(height):
        fields = json.loads(project_json([made("bubbles")]))
        fields["datasetColl"][0]["data"][0] |= {"y": 450 - 4 * height, "value": None}
        path.write_bytes(pack(json.dumps(fields).encode(), {"fig.jpg": picture.getvalue()}))
        os.utime(path, (0, 1e9 + 60 * next(minutes)))
        return path

    return write


def first_value(client):
    return view(client)["series"][0]["marks"][0]["text"]


@pytest.mark.parametrize("opened", ["work/fig.tar", "work", "work/exchart-out"])
def test_a_project_that_changes_after_its_review_is_told_of_once(project, opened):
    change(client_of(project(20)), "accept")
    assert view(client_of(opened))["state"] == "reviewed"
    project(25)
    shown = view(client := client_of(opened))
    assert (shown["state"], first_value(client)) == ("check", "20")
    assert shown["issues"][0]["code"] == "file" and "fig.tar" in shown["issues"][0]["text"]
    change(client, "accept")
    assert view(client_of(opened))["state"] == "reviewed"
    Path("work/exchart-out/fig.json").unlink()
    assert first_value(client_of("work/fig.tar")) == "25"


@pytest.mark.parametrize("opened", ["work/fig.tar", "work"])
def test_a_chart_that_nobody_has_worked_on_follows_its_project(project, opened):
    assert first_value(client_of(project(20))) == "20"
    project(25)
    assert first_value(client_of(opened)) == "25"


def test_an_export_that_is_saved_over_the_open_project_opens(project):
    client = client_of(path := project(20))
    change(client, "enter_value", spot=(0, 0), text="22")
    change(client, "accept")
    path.write_bytes(client.get("/api/export?ending=.tar&chart=0").content)
    for one in (client, client_of(path)):
        assert one.get("/api/charts/0/picture").status_code == 200
        assert (view(one)["state"], first_value(one)) == ("reviewed", "22")


def test_dropped_charts_are_there_after_a_restart(figures, project):
    client = client_of()
    Image.new("RGB", SIZE).save("blank.png")
    made("dots").but(source=made("dots").source.but(file=str(Path("blank.png").resolve()))).save("dots.json")
    for name, path in {"fig.tar": project(20), "dots.json": Path("dots.json"), "lost.json": Path("dots.json")}.items():
        client.post(f"/api/queue?name={name}", content=path.read_bytes())
    revision = view(client, 2)["revision"]
    client.post(f"/api/charts/2/picture?name=blank.png&revision={revision}", content=Path("blank.png").read_bytes())
    Path("exchart-out/pictures/unread.png").write_bytes((figures / "pie.png").read_bytes())
    made("bins").save("exchart-out/other.json")

    add_dropped_earlier(queue := Queue(default_out([])))
    assert sorted(item.label for item in queue.listed()) == ["dots", "fig", "lost", "unread"]
    assert not Chart.load("exchart-out/dots.json").source.file


def test_a_chart_without_a_picture_asks_for_it_in_the_pages_own_terms(project):
    made("dots").save("dots.json")
    client = client_of("dots.json")
    replies = [client.get(path) for path in ("/api/charts/0/picture", "/api/export?ending=.tar")]
    for reply in (*replies, change(client, "trace"), change(client, "read_again")):
        assert reply.json()["error"].startswith("this chart came without its picture")


@pytest.mark.parametrize("alone", [False, True])
def test_a_downloaded_csv_tells_excel_that_it_is_utf8(project, alone):
    made("dots").but(categories=("Köln", "b")).save("dots.json")
    content = client_of("dots.json").get(f"/api/export?ending=.csv&alone={alone}").content
    assert content.decode().rfind("\ufeff") == 0
    assert "Köln" in content.decode()
