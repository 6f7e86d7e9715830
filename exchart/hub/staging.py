"""Staging what the checkout holds ready: `python -m exchart.hub.staging`, from its root."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from exchart.core.hub_names import STAGING, staged
from exchart.hub.artifacts import CARD

# A Space installs these before its own files are there, so the wheel is not among them: its `app.py` imports from it.
# Gradio comes with the Space.
SPACE_REQUIREMENTS = ("datasets", "evaluate", "numpy", "rapidfuzz", "scipy")


def stage_metrics(checkout: Path, staging: Path) -> None:
    """Each as a Space with our wheel, since a package of our name on an index would be a stranger's."""
    with TemporaryDirectory() as wheels:
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", wheels]
        subprocess.run(build, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
        for card in sorted(checkout.glob(f"metrics/*/{CARD}")):
            space = staging / card.parent.name
            for old in space.glob("*.whl"):
                old.unlink()
            shutil.copytree(
                card.parent, space, ignore=shutil.ignore_patterns("__pycache__", "*.lock"), dirs_exist_ok=True
            )
            shutil.copy(next(Path(wheels).glob("*.whl")), space)
            (space / "requirements.txt").write_text("".join(f"{name}\n" for name in SPACE_REQUIREMENTS))


def stage_reader(checkout: Path, staging: Path) -> None:
    folder = staged("reader", staging)
    folder.mkdir(parents=True, exist_ok=True)
    for weights in checkout.glob("exchart/reader/raster/weights/*.onnx"):
        shutil.copy(weights, folder)
    shutil.copy(checkout / "model_cards" / "reader.md", folder / CARD)


if __name__ == "__main__":
    stage_metrics(Path(), STAGING)
    stage_reader(Path(), STAGING)
