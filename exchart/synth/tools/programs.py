"""Running a charting program that is no Python package."""

import os
import shutil
import subprocess
from pathlib import Path

from exchart.core.errors import InputError


def run(command: list[str], script: Path, text: str, packages: str) -> None:
    """Runs `text`, saved as `script`, in that file's folder. `packages` are Debian's, which hold what it needs."""
    advice = f"On Debian or Ubuntu, run: apt install {packages}"
    if not shutil.which(command[0]):
        raise InputError(f"{command[0]} is not installed. {advice}")
    script.write_text(text, encoding="utf-8")
    ended = subprocess.run(
        [*command, script.name],
        cwd=script.parent,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if ended.returncode:
        raise InputError(f"{command[0]} failed: {' '.join(ended.stdout.split())[-400:]} (Is a part missing? {advice})")
