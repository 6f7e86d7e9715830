import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from exchart.core.errors import InputError
from exchart.hub import building
from exchart.hub.cta import build_cta

SCRIPTS = Path(__file__).parents[2] / "dataset_scripts"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(building, "PART_SIZE", 2)


@pytest.mark.usefixtures("small_parts")
def test_workers_and_shards_do_not_change_a_byte(tmp_path):
    alone, together, first, second = (tmp_path / name for name in "abcd")
    assert build_cta(alone, 5, 2, workers=1) and build_cta(together, 5, 2, workers=2)
    assert not build_cta(first, 5, 2, workers=1, shard=(1, 2)) and not build_cta(second, 5, 2, workers=1, shard=(2, 2))
    assert len(contents(first)) == len(contents(second)) == 2 and not contents(first).keys() & contents(second).keys()
    shutil.copytree(second, first, dirs_exist_ok=True)
    assert build_cta(first, 5, 2, workers=1)
    assert contents(alone) == contents(together) == contents(first)


def test_a_killed_build_keeps_its_parts_and_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    killed, unbroken = tmp_path / "killed", tmp_path / "unbroken"
    command = [sys.executable, SCRIPTS / "cta.py", "--out", killed, "--train", "60", "--validation", "1", "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not list(killed.glob(".parts/*/*.parquet")):
            assert process.poll() is None
            time.sleep(0.02)
        os.kill(process.pid, signal.SIGKILL)
    assert not (killed / "README.md").exists()
    build_cta(unbroken, 60, 1, workers=1)

    drawn, draw_part = [], building.draw_part
    monkeypatch.setattr(building, "draw_part", lambda chart, part: drawn.append(part) or draw_part(chart, part))
    build_cta(killed, 60, 1, workers=1)
    assert [len(part.indices) for part in drawn] == [24, 1] and contents(killed) == contents(unbroken)


def test_a_larger_build_replaces_a_smaller_but_not_the_reverse(tmp_path):
    build_cta(tmp_path, 1, 1, workers=1)
    build_cta(tmp_path, 2, 1, workers=1)
    with pytest.raises(InputError, match="with 3 charts"):
        build_cta(tmp_path, 1, 1, workers=1)
    assert json.loads((tmp_path / "build.json").read_text())["version"] == "1.0.0+train.2.validation.1"


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        build_cta(tmp_path, 1, 1, workers=1)
    assert contents(tmp_path) == {Path("README.md"): b"mine"}


def test_the_script_adds_composite_charts_to_the_card(tmp_path):
    command = [
        sys.executable,
        SCRIPTS / "cta.py",
        "--out",
        tmp_path,
        "--composite",
        "--train",
        "1",
        "--validation",
        "1",
    ]
    build_cta(tmp_path, 1, 1, workers=1)
    subprocess.run([*command, "--jobs", "1"], check=True, capture_output=True)
    assert "## The `composite` configuration" in (tmp_path / "README.md").read_text()
