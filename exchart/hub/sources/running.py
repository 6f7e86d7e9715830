"""Run a script up to its first chart, and write that chart or the reason against it to a file."""

import ast
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn
from unittest.mock import patch

import altair as alt
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from exchart.hub.sources.mpl.figures import draw_figure
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.hub.sources.vega import draw_altair


def main(script: Path, result: Path, seed: int | None) -> None:
    def finish(outcome: object) -> NoReturn:
        result.write_bytes(pickle.dumps(outcome))
        # No handler of the script's can catch this, and no thread of its own can hold it up.
        os._exit(0)

    def capture(draw: Callable[[], object]) -> NoReturn:
        try:
            finish(draw())
        except UnusableSourceError as error:
            finish(str(error))
        except Exception as error:
            finish(f"its figure does not render: {type(error).__name__}: {error}")

    def save_figure(figure: Figure, *_: object, **options: Any) -> NoReturn:
        capture(lambda: draw_figure(figure, options, seed))

    def save_chart(chart: alt.TopLevelMixin, *_: object, **__: object) -> NoReturn:
        capture(lambda: draw_altair(chart, script.parent, seed))

    def show(*_: object, **__: object) -> NoReturn:
        figures = [figure for figure in map(plt.figure, plt.get_fignums()) if any(ax.has_data() for ax in figure.axes)]
        if len(figures) != 1:
            finish(
                f"the script shows {len(figures)} figures at once; draw one" if figures else "the script draws no chart"
            )
        save_figure(figures[0])

    module, last = ModuleType("__main__"), None
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(Figure, savefig=save_figure, show=save_figure))
        patches.enter_context(patch.multiple(alt.TopLevelMixin, save=save_chart, show=save_chart, display=save_chart))
        patches.enter_context(patch.object(plt, "show", show))
        patches.enter_context(patch.object(matplotlib, "use"))
        _seed_generators(patches)
        try:
            last = _run(script, module)
        except SystemExit as error:
            if error.code:
                finish(f"the script exits before it draws its chart: {error.code}")
        except Exception as error:
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(script)
            ]
            finish(f"the script fails{f' in line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")
        values = [last] if isinstance(last, alt.TopLevelMixin) else vars(module).values()
        charts = list({id(one): one for one in values if isinstance(one, alt.TopLevelMixin)}.values())
        if len(charts) > 1:
            finish(f"the script makes {len(charts)} Altair charts; end it with the one that is meant, or save that")
        save_chart(charts[0]) if charts else show()


def _seed_generators(patches: ExitStack) -> None:
    """The same script is to give the same chart, also where it makes up its data."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds, default_rng = np.random.SeedSequence(0), np.random.default_rng

    def seeded(seed: Any = None) -> np.random.Generator:
        return default_rng(seeds.spawn(1)[0] if seed is None else seed)

    patches.enter_context(patch.object(np.random, "default_rng", seeded))


def _run(script: Path, module: ModuleType) -> object:
    """The value of its last statement, which a notebook would show, or which that statement gives a name."""
    module.__file__, sys.modules["__main__"] = str(script), module
    sys.argv, sys.path = [str(script)], [str(script.parent), *sys.path]
    tree = ast.parse(script.read_bytes(), str(script))
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, str(script), "exec"), vars(module))
    match last:
        case ast.Expr(value=value):
            return eval(compile(ast.Expression(value), str(script), "eval"), vars(module))
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)):
            return vars(module)[name]
    return None


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else None)
