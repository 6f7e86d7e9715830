"""The examples that share a folder among machines."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize(("files", "code"), [(1, 0), (0, 1)])
def test_a_machine_without_a_share_says_so_and_only_an_empty_folder_fails(tmp_path, files, code):
    if files:
        shutil.copy(EXAMPLES / "bars.png", tmp_path)
    command = [sys.executable, EXAMPLES / "scale" / "with_datasets.py", tmp_path, tmp_path / "out", "3", "4"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == code
    assert "none is left for machine 3" in done.stderr
