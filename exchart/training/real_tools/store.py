"""A folder of labelled charts, a file for each tool and run of seeds. Collecting again adds what is missing."""

import gzip
import logging
import pickle
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.tools import TOOLS, Drawn, draw_with
from exchart.training.real_tools.labelled import Labelled, labelled
from exchart.training.real_tools.shapes import UnlabelledError

log = logging.getLogger(__name__)

# A tool's program is started once for so many charts.
CHARTS_A_FILE = 150
# Tools draw the same data from one seed, so each has so many of its own, all below the reserved ones.
SEEDS_A_TOOL = BENCHMARK_SEEDS.start // 100


def seeds_of(tool: str) -> range:
    return range(TOOLS.index(tool) * SEEDS_A_TOOL, (TOOLS.index(tool) + 1) * SEEDS_A_TOOL)


def collect(folder: Path, count: int, tools: Sequence[str] = TOOLS) -> None:
    """Each tool draws so many charts."""
    for first in range(0, count, CHARTS_A_FILE):
        for tool in tools:
            seeds = seeds_of(tool)[:count][first : first + CHARTS_A_FILE]
            if not (path := folder / f"{tool}-{first}-{first + len(seeds)}.pickle.gz").exists():
                with TemporaryDirectory(prefix="exchart-drawn-") as scratch:
                    save(draw_with(tool, seeds, Path(scratch)), path)


def save(charts: Iterable[Drawn], path: Path) -> None:
    kept, causes = [], Counter[str]()
    for drawn in charts:
        try:
            kept.append(labelled(drawn))
        except UnlabelledError as error:
            causes[str(error)] += 1
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, gzip.compress(pickle.dumps(kept)))
    log.info("%s: kept %d of %d. Left out: %s", path.name, len(kept), len(kept) + causes.total(), dict(causes))


def load(folder: Path) -> list[Labelled]:
    """The files are pickles, so load only those that you have collected."""
    charts = [
        one for path in sorted(folder.glob("*.pickle.gz")) for one in pickle.loads(gzip.decompress(path.read_bytes()))
    ]
    if not charts:
        raise InputError(f"{folder} holds no labelled charts.")
    return charts
