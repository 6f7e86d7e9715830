import pytest

from exchart.core.errors import InputError
from exchart.pipeline.output.folder import OutputFolder, Receipt


def store(out, picture, files, fingerprint="first", inputs=()):
    folder = OutputFolder(out, [picture, *inputs])
    name = folder.claim(picture)
    folder.write(name, Receipt(folder.path_to(picture), fingerprint=fingerprint), files)
    return name


def contents(out):
    return {path.name: path.read_bytes() for path in out.iterdir() if path.is_file()}


def test_pictures_with_one_stem_get_their_own_names(tmp_path):
    pictures = [tmp_path / name for name in ("a/fig.png", "a/Fig.jpg", "b/fig.png", "c/fig.png", "summary.png")]
    folder = OutputFolder(tmp_path / "out", pictures)
    assert list(map(folder.claim, pictures)) == ["fig", "Fig.jpg", "fig.png", "fig.png~2", "summary.png"]


def test_a_picture_keeps_its_name_from_run_to_run(tmp_path):
    names = [store(tmp_path / "out", tmp_path / name, {".csv": b"1"}) for name in ("a/f.png", "b/f.png", "a/f.png")]
    assert names == ["f", "f.png", "f"]


def test_somebody_elses_file_is_left_alone(tmp_path):
    (tmp_path / "fig.csv").write_bytes(b"theirs")
    store(tmp_path, tmp_path / "fig.png", {".csv": b"ours"})
    assert contents(tmp_path) == {"fig.csv": b"theirs", "fig.png.csv": b"ours"}


def test_a_result_that_serves_as_a_template_is_left_alone(tmp_path):
    store(tmp_path, tmp_path / "fig.png", {".csv": b"first"})
    store(tmp_path, tmp_path / "fig.png", {".csv": b"second"}, inputs=[tmp_path / "fig.csv"])
    assert contents(tmp_path) == {"fig.csv": b"first", "fig.png.csv": b"second"}
    with pytest.raises(InputError, match="is an input"):
        OutputFolder(tmp_path, [tmp_path / "summary.csv"])


def test_stale_files_go_and_edited_ones_are_moved_aside(tmp_path):
    store(tmp_path, tmp_path / "fig.png", {".csv": b"old", ".json": b"old", ".overlay.png": b"old"})
    (tmp_path / "fig.csv").write_bytes(b"corrected")
    store(tmp_path, tmp_path / "fig.png", {".json": b"new"})
    assert contents(tmp_path) == {"fig.edited.csv": b"corrected", "fig.json": b"new"}


def test_work_is_finished_while_its_fingerprint_holds_and_its_files_exist(tmp_path):
    store(tmp_path, tmp_path / "fig.png", {".csv": b"1"})
    assert OutputFolder(tmp_path, []).finished("fig", "first")
    assert not OutputFolder(tmp_path, []).finished("fig", "second")
    (tmp_path / "fig.csv").unlink()
    assert not OutputFolder(tmp_path, []).finished("fig", "first")
