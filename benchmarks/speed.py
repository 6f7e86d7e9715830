"""Time the reader through the command and Python, and measure a worker's memory. Run it on an idle machine."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.png"))
BATCH = 100


def seconds(action: Callable[..., object], *arguments: object, times: int = 5) -> float:
    """The median of several runs."""
    runs = []
    for _ in range(times):
        start = time.perf_counter()
        action(*arguments)
        runs.append(time.perf_counter() - start)
    return statistics.median(runs)


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "exchart", *map(str, arguments)], check=True, capture_output=True)


def report(name: str, duration: float) -> None:
    print(f"{name:46}{duration:7.2f} s")


def report_memory() -> None:
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"{'  peak memory of any process so far':46}{peak / (2**20 if sys.platform == 'darwin' else 2**10):7.0f} MB")


def main(folder: Path) -> None:
    report("exchart --help", seconds(command, "--help"))
    report("one chart, cold start", statistics.mean(seconds(command, "extract", one, times=3) for one in EXAMPLES))
    (folder / "batch").mkdir()
    for index in range(BATCH):
        shutil.copy(EXAMPLES[index % len(EXAMPLES)], folder / "batch" / f"{index}.png")
    for name in (f"a chart in a batch of {BATCH}", "the same batch again, which is skipped"):
        report(name, seconds(command, "extract", folder / "batch", "--out", folder / "out", times=1) / BATCH)
    report_memory()
    picture = Image.open(EXAMPLES[0])
    for name, width in (("a thumbnail", 400), ("20 megapixels", 5400)):
        picture.resize((width, width * picture.height // picture.width), Image.Resampling.LANCZOS).save(
            folder / "a.png"
        )
        report(f"{name}, cold start", seconds(command, "extract", folder / "a.png", times=3))
    report_memory()

    import exchart

    for example in EXAMPLES:
        report(f"exchart.extract, warm: {example.stem}", seconds(exchart.extract, example))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
