"""Draws the small and large inputs that `speed.py` times: `python benchmarks/samples.py markers.png 40.pdf`."""

import sys
import textwrap
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

EXAMPLES = Path(__file__).parent.parent / "examples"
MARKERS = 5000
PROSE = "The plots were sown in spring and cut in autumn, and the harvest of each was dried and weighed. " * 24


def resized(path: Path, width: int) -> None:
    picture = Image.open(EXAMPLES / "bars.png")
    picture.resize((width, width * picture.height // picture.width), Image.Resampling.LANCZOS).save(path)


def markers(path: Path) -> None:
    figure = Figure(figsize=(12, 8), dpi=200, layout="constrained")
    axes = figure.add_subplot(xlabel="Mass", ylabel="Length")
    axes.scatter(*np.random.default_rng(0).uniform(0, 100, (2, MARKERS)), s=9, linewidths=0)
    axes.tick_params(labelsize=16)
    figure.savefig(path)


def cloud(path: Path) -> None:
    figure = Figure()
    figure.add_subplot(xlabel="Mass", ylabel="Length").scatter(*np.random.default_rng(0).normal(size=(2, 50_000)), s=4)
    figure.savefig(path)


def curve(path: Path) -> None:
    figure, xs = Figure(figsize=(6.4, 4.4), dpi=110, layout="constrained"), np.linspace(0, 20, 400)
    figure.add_subplot(xlabel="Time (s)", ylabel="Signal").plot(xs, np.sin(xs) * np.exp(-xs / 12))
    figure.savefig(path)


def book(path: Path, pages: int, charts: bool = True) -> None:
    """Prose, with a chart on every other page or on none."""
    with PdfPages(path) as pdf:
        for page in range(pages):
            figure = Figure(figsize=(8.27, 11.69))
            figure.text(0.1, 0.45, textwrap.fill(PROSE, 95), fontsize=9, va="top")
            if charts and page % 2 == 0:
                heights = np.random.default_rng(page).uniform(10, 90, 5)
                figure.add_axes((0.2, 0.6, 0.6, 0.3), ylabel="Yield (kg)").bar(list("ABCDE"), heights, yerr=heights / 9)
                figure.text(0.1, 0.54, f"Figure {page // 2 + 1}. The yield of five plots (mean ± SE).", fontsize=9)
            pdf.savefig(figure)


def draw(path: Path) -> None:
    """The sample that has this name, such as `markers.png` or `40.pdf`."""
    if path.stem.isdigit():
        book(path, int(path.stem))
    elif path.stem == "prose":
        book(path, 20, charts=False)
    elif path.stem in ("thumbnail", "megapixels"):
        resized(path, 400 if path.stem == "thumbnail" else 5400)
    else:
        {"markers": markers, "cloud": cloud, "curve": curve}[path.stem](path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        draw(Path(name))
