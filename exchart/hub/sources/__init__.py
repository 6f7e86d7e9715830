"""The user's own charts: Vega-Lite specifications, Altair and matplotlib scripts, and real images with their tables."""

from pathlib import Path

from numpy.random import Generator

from exchart.hub.sources.finding import find_sources
from exchart.hub.sources.real import RealChart, real_chart
from exchart.hub.sources.scripts import draw_script
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.hub.sources.vega import draw_specification
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data

__all__ = ["RealChart", "UnusableSourceError", "draw_source", "find_sources", "real_chart"]


def draw_source(path: Path, rng: Generator, vary: bool) -> tuple[Data, Drawing]:
    """The table that a script or a specification draws, and its picture without value labels."""
    seed = int(rng.integers(2**63)) if vary else None
    return draw_script(path, seed) if path.suffix.lower() == ".py" else draw_specification(path, seed)
