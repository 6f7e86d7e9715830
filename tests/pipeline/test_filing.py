"""The charts of one file in an output folder, from run to run."""

import csv
import errno
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from exchart import Chart
from exchart.core.saving import chart_json
from exchart.pipeline.batch import run as batch
from exchart.pipeline.batch.jobs import Job, Outcome
from exchart.pipeline.output import folder as folders
from exchart.pipeline.output.corrections import save_correction
from exchart.pipeline.output.filing import earlier, store_pages
from exchart.pipeline.output.folder import OutputFolder
from exchart.pipeline.output.summary import summary_of

OUT, FILE = Path("out"), Path("paper.pdf")
FAULT = Outcome("failed", "the server's rate limit was reached.", lasting=False)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FILE.touch()


def outcome(letter):
    """Its place is its letter's, and its table is the letter."""
    left, document = 100 * ord(letter.lower()), chart_json(Chart.failed("other", letter), OUT)
    return Outcome("ok", files={".csv": letter.encode(), ".json": document}, place=(left, 0, left + 90, 90))


def run(pages, mark="first", file=FILE, whole_file=True):
    """`pages` has the letters of each page's charts, and `!` for a fault. Returns the pages that had to be read."""
    folder, read = OutputFolder(OUT, [file]), {}
    own = Job(file, folder.claim(file), whole=list(pages) == [0])
    for page, letters in pages.items():
        if earlier(folder, job := replace(own, page=page), mark) is None:
            read[job] = [FAULT if letter == "!" else outcome(letter) for letter in letters]
    if read:
        store_pages(folder, read, mark, afresh=whole_file)
    return [job.page for job in read]


def tables():
    return {path.stem: path.read_text() for path in OUT.glob("*.csv")}


def summary():
    rows = csv.DictReader(summary_of(OutputFolder(OUT, []), [FILE], {}).decode().splitlines())
    return [(row["name"], row["page"], row["status"]) for row in rows]


def correct(name):
    before = Chart.load(OUT / f"{name}.json")
    save_correction(OutputFolder(OUT, []), name, before.but(title="mine"), before)


def test_charts_are_numbered_through_the_pages_and_no_page_is_read_twice():
    pages = {1: "", 2: "ab", 3: "c"}
    assert (run(pages), run(pages)) == ([1, 2, 3], [])
    assert tables() == {"paper-1": "a", "paper-2": "b", "paper-3": "c"}
    assert summary() == [("paper-1", "2", "ok"), ("paper-2", "2", "ok"), ("paper-3", "3", "ok")]
    (OUT / "paper-1.csv").unlink()
    assert (run(pages), tables()["paper-1"]) == ([2], "a")


def test_a_changed_file_is_numbered_afresh_and_leaves_nothing_stale():
    run({1: "a", 2: "b", 3: "cd"})
    (OUT / "paper-4.csv").write_text("mine")
    run({1: "xy", 2: "z"}, "second")
    assert tables() == {"paper-1": "x", "paper-2": "y", "paper-3": "z", "paper-4.edited": "mine"}
    run({1: "", 2: ""}, "third")
    assert (summary(), list(OUT.glob("*.json"))) == ([("paper", "", "failed")], [])


def test_a_picture_goes_from_one_chart_to_several_and_back():
    for mark, letters, expected in [("1", "a", ["paper"]), ("2", "ab", ["paper-1", "paper-2"]), ("3", "b", ["paper"])]:
        assert (run({0: letters}, mark), run({0: letters}, mark)) == ([0], [])
        assert sorted(tables()) == [row[0] for row in summary()] == expected


def test_reading_other_pages_keeps_the_charts_that_are_there_and_their_names():
    run({4: "d"}, whole_file=False)
    run({2: "b"}, "other options", whole_file=False)
    assert (tables(), [row[:2] for row in summary()]) == (
        {"paper-1": "d", "paper-2": "b"},
        [("paper-2", "2"), ("paper-1", "4")],
    )
    assert run({4: "d"}, whole_file=False) == []


def test_a_corrected_chart_keeps_its_place_when_a_later_reading_finds_a_panel_before_it():
    run({1: "bc"})
    correct("paper-1")
    run({1: "ABC"}, "second")
    assert Chart.load(OUT / "paper-1.json").title == "mine"
    assert tables() == {"paper-2": "A", "paper-3": "C"}
    run({1: ""}, "third")
    assert [path.name for path in OUT.glob("*.json")] == ["paper-1.json"]


def test_a_page_or_a_panel_that_fails_keeps_its_earlier_charts_until_it_is_read():
    run({1: "a", 2: "bc", 3: "de"})
    run({1: "A", 2: "!", 3: "D!"}, "second")
    assert tables() == {"paper-1": "A", "paper-2": "b", "paper-3": "c", "paper-4": "D", "paper-5": "e"}
    assert run({1: "A", 2: "BC", 3: "DE"}, "second") == [2, 3]
    assert tables() == {f"paper-{number}": letter for number, letter in enumerate("ABCDE", 1)}


def test_a_file_that_no_longer_opens_keeps_all_its_charts_as_done():
    run(pages := {1: "a", 2: "bc"})
    before = tables(), summary()
    run({0: "!"}, "second")
    assert ((tables(), summary()), run(pages)) == (before, [])


def test_two_files_with_one_stem_do_not_share_a_run_of_numbers():
    run({1: "a"})
    run({1: "bc"}, file=Path("other/paper.pdf"))
    assert tables() == {"paper-1": "a", "paper.pdf-1": "b", "paper.pdf-2": "c"}


def test_whichever_write_finds_the_disk_full_the_next_run_ends_as_an_unbroken_one_would(monkeypatch):
    write, pages = folders.drafted, {1: "ab", 2: "", 3: "c"}
    for room in count():
        run({1: "x", 2: "yz", 3: "vw"}, "old")
        writes = count()

        def filling(path, content, durable=False, writes=writes, room=room):
            if next(writes) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(path, content, durable)

        with monkeypatch.context() as patch:
            patch.setattr(folders, "drafted", filling)
            try:
                run(pages)
                break
            except OSError:
                assert len(tables()) >= 3
        run(pages)
        assert tables() == {"paper-1": "a", "paper-2": "b", "paper-3": "c"}
        assert len(summary()) == len(list(OUT.glob("*.json"))) == 3
    assert room > 10


def test_pages_that_are_done_out_of_order_are_numbered_in_order(monkeypatch):
    def backwards(work, jobs, count):
        return ((job, [outcome("abc"[job.page - 1])]) for job in reversed(jobs))

    monkeypatch.setattr(batch, "page_jobs", lambda job, pages: [replace(job, page=n, whole=False) for n in (1, 2, 3)])
    monkeypatch.setattr(batch, "in_workers", backwards)
    list(batch.read_into(OUT, [FILE], batch.Options()))
    assert [tables()[f"paper-{number}"] for number in (1, 2, 3)] == ["a", "b", "c"]
    assert [result.job.page for result in batch.read_all([FILE], batch.Options())] == [1, 2, 3]


def test_a_panel_leaves_another_picture_its_name_and_so_does_a_pdf(monkeypatch):
    charts = {"fig.pdf": "p", "fig.png": "ab", "fig-1.png": "c"}
    monkeypatch.setattr(batch, "page_jobs", lambda job, pages: [job])
    monkeypatch.setattr(
        batch, "in_workers", lambda work, jobs, count: ((job, [*map(outcome, charts[job.image.name])]) for job in jobs)
    )
    list(batch.read_into(OUT, [*map(Path, charts)], batch.Options()))
    (OUT / "summary.csv").unlink()
    assert tables() == {"fig.pdf": "p", "fig.png-1": "a", "fig-2": "b", "fig-1": "c"}
