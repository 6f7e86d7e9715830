"""Dot plots, survival curves, forest plots and their like, drawn by real tools from seeds, with their true rows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.synth.chance import often, pick
from exchart.synth.tools.programs import run
from exchart.synth.tools.r_language import call
from exchart.synth.tools.statistical.truth import Truth

# Each genre's module, and the tools that draw it. The module has a function `<genre>_in_<tool>` for each.
PROGRAMS = {
    "dotted_bars": ("groups", ("pyplot", "seaborn", "ggplot2")),
    "dotted_boxes": ("groups", ("seaborn", "ggplot2", "r")),
    "dot_plot": ("groups", ("pyplot", "ggplot2")),
    "violins": ("groups", ("pyplot", "seaborn", "ggplot2")),
    "survival": ("survival", ("pyplot", "ggplot2", "r")),
    "forest": ("forest", ("pyplot", "ggplot2", "metafor")),
    "heat_map": ("colours", ("pyplot", "seaborn", "ggplot2")),
    "colour_dots": ("colours", ("pyplot", "ggplot2")),
    "bands": ("curves", ("pyplot", "ggplot2")),
    "polar": ("curves", ("pyplot",)),
    "three_axes": ("curves", ("pyplot",)),
    "waterfall": ("bars", ("pyplot",)),
    "ranges": ("bars", ("pyplot",)),
    "based_bars": ("bars", ("pyplot",)),
    "date_bars": ("bars", ("pyplot",)),
}
# What each tool of R's begins with, and Debian's package for it.
_IN_R = {
    "r": ("", "r-base-core"),
    "ggplot2": ("library(ggplot2)", "r-cran-ggplot2"),
    "metafor": ("suppressMessages(library(metafor))", "r-cran-metafor"),
}
INCHES = 5.2, 4.0


@dataclass(frozen=True)
class Drawn:
    file: Path
    truth: Truth


def draw_statistical(tool: str, genres: Iterable[str], seeds: Iterable[int], folder: Path) -> list[Drawn]:
    """Writes `<genre>-<tool>-<seed>.pdf` for each seed and each of the genres that the tool draws."""
    genres, seeds = list(genres), list(seeds)
    if unknown := [genre for genre in genres if genre not in PROGRAMS]:
        raise InputError(f"There is no genre {unknown[0]!r}. The genres are {', '.join(PROGRAMS)}.")
    folder.mkdir(parents=True, exist_ok=True)
    drawn, script = [], []
    with needs_extra("hub", f"Drawing with {tool}"):
        for genre, seed in ((genre, seed) for genre in genres for seed in seeds if tool in PROGRAMS[genre][1]):
            program = getattr(import_module(f"{__name__}.{PROGRAMS[genre][0]}"), f"{genre}_in_{tool}")
            rng = np.random.default_rng([seed, *f"{genre} {tool}".encode()])
            file = folder.absolute() / f"{genre}-{tool}-{seed}.pdf"
            if tool in _IN_R:
                code, truth = program(rng)
                device = call("cairo_pdf" if often(rng, 0.3) else "pdf", str(file), *INCHES, pointsize=9)
                script += [device, f"set.seed({seed % 2**31})", code, "invisible(dev.off())"]
            else:
                truth = _in_matplotlib(program, rng, file)
            drawn.append(Drawn(file, truth))
    if script:
        with TemporaryDirectory(prefix="exchart-tool-") as scratch:
            preamble, packages = _IN_R[tool]
            run(["Rscript", "--vanilla"], Path(scratch, "charts.R"), "\n".join([preamble, *script]), packages)
    return drawn


def _in_matplotlib(program: Callable[[Any, np.random.Generator], Truth], rng: np.random.Generator, file: Path) -> Truth:
    import matplotlib.style
    from matplotlib.figure import Figure

    framed = often(rng, 0.5)
    settings = {"font.size": pick(rng, [8, 9, 10]), "pdf.fonttype": pick(rng, [3, 42])}
    settings |= {"axes.spines.top": framed, "axes.spines.right": framed}
    with matplotlib.style.context([pick(rng, ["default", "default", "default", "seaborn-v0_8-whitegrid"]), settings]):
        figure = Figure(INCHES)
        truth = program(figure.add_subplot(), rng)
        figure.savefig(file, bbox_inches="tight")
    return truth
