from exchart.pipeline.batch.inputs import find_pictures, unread_pictures


def test_a_folder_gives_each_picture_once_in_natural_order(tmp_path):
    wanted = ["fig2.PNG", "fig10.jpg", "fig11.svg", "fig12.HEIC", "fig13.avif", "deep/a.tif"]
    for name in [
        *wanted,
        "notes.txt",
        "._fig2.PNG",
        "fig2.overlay.png",
        ".git/b.png",
        "out/c.png",
        "out/d.eps",
        "deep/e.EPS",
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_pictures([tmp_path, tmp_path / "deep/../fig10.jpg"], outputs=[tmp_path / "out"])
    assert found == [tmp_path / name for name in wanted]
    assert unread_pictures([tmp_path], [tmp_path / "out"]) == [tmp_path / "deep/e.EPS"]
