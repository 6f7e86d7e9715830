"""Run a script up to its first chart, and write that chart or the reason against it to a file."""

import os
import pickle
import random
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from exchart.hub.sources.mpl.figures import draw_figure
from exchart.hub.sources.skipping import UnusableSourceError


def main(script: Path, result: Path, seed: int | None) -> None:
    def finish(outcome: object) -> NoReturn:
        result.write_bytes(pickle.dumps(outcome))
        # No handler of the script's can catch this, and no thread of its own can hold it up.
        os._exit(0)

    def capture(figure: Figure, *_: object, **options: Any) -> NoReturn:
        try:
            finish(draw_figure(figure, options, seed))
        except UnusableSourceError as error:
            finish(str(error))
        except Exception as error:
            finish(f"its figure does not render: {type(error).__name__}: {error}")

    def show(*_: object, **__: object) -> NoReturn:
        figures = [figure for figure in map(plt.figure, plt.get_fignums()) if any(ax.has_data() for ax in figure.axes)]
        if len(figures) != 1:
            finish(
                f"the script shows {len(figures)} figures at once; draw one" if figures else "the script draws no chart"
            )
        capture(figures[0])

    # The same script is to give the same chart, also where it makes up its data.
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds, default_rng = np.random.SeedSequence(0), np.random.default_rng
    sys.argv, sys.path = [str(script)], [str(script.parent), *sys.path]
    with (
        patch.multiple(Figure, savefig=capture, show=capture),
        patch.object(plt, "show", show),
        patch.object(matplotlib, "use"),
        patch.object(
            np.random, "default_rng", lambda seed=None: default_rng(seeds.spawn(1)[0] if seed is None else seed)
        ),
    ):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except SystemExit as error:
            if error.code:
                finish(f"the script exits before it draws its chart: {error.code}")
        except Exception as error:
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(script)
            ]
            finish(f"the script fails{f' in line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")
        show()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else None)
