import ctypes
import json
import shutil
import subprocess
import sys
from functools import cache
from importlib import import_module
from itertools import count, islice
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import vl_convert

from exchart.core.errors import InputError
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.tools import TOOLS, draw_with
from exchart.synth.tools.choices import random_plan
from exchart.synth.tools.notes import share_at
from exchart.synth.tools.series import GENRES
from exchart.synth.tools.truth import true_table
from exchart.synth.vocabulary import TOPICS, is_reserved

PROBES = {
    "ggplot2": ["Rscript", "-e", "library(ggplot2)"],
    "base-r": ["Rscript", "--version"],
    "gnuplot": ["gnuplot", "--version"],
    "pgfplots": ["kpsewhich", "pgf-pie.sty"],
}
# Genres whose values are the corners of paths, and choices that hide those corners or add too many.
CORNERED = {"bars", "stacked", "boxes", "histogram", "areas", "steps", "profile", "course"}
BLURRED = {"hatched", "markers", "second-axis", "outlined-text"}
# In points. gnuplot's SVG and R round the most.
ROUNDING = 0.06


@pytest.fixture(scope="module")
def plans():
    return [random_plan(seed) for seed in range(400)]


def skip_if_absent(tool):
    probe = PROBES.get(tool)
    if probe and (not shutil.which(probe[0]) or subprocess.run(probe, capture_output=True).returncode):
        pytest.skip(f"{tool} is not installed")


@cache
def seeds_of_each_genre(tool):
    lacks = import_module(f"exchart.synth.tools.{tool.replace('-', '_')}").LACKS
    seeds = {}
    for seed in count():
        tags = random_plan(seed, lacks).tags
        if tags.isdisjoint(CORNERED) or tags.isdisjoint(BLURRED):
            seeds.setdefault(next(genre for genre in reversed(GENRES) if genre in tags), seed)
        if len(seeds) == len(GENRES.keys() - lacks):
            return sorted(seeds.values())


def corners(file):
    """Of all the paths on the page, and their middles: Vega draws a median as a thin rectangle."""
    document = pdfium.PdfDocument(vl_convert.svg_to_pdf(file.read_text()) if file.suffix == ".svg" else file)
    x, y, points = ctypes.c_float(), ctypes.c_float(), []
    for path in document[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        matrix, holder, own = path.get_matrix(), path, []
        while holder := holder.container:
            matrix = matrix.multiply(holder.get_matrix())
        for index in range(pdfium.raw.FPDFPath_CountSegments(path)):
            pdfium.raw.FPDFPathSegment_GetPoint(pdfium.raw.FPDFPath_GetPathSegment(path, index), x, y)
            own.append(matrix.on_point(x.value, y.value))
        points += [*own, (np.min(own, axis=0) + np.max(own, axis=0)) / 2]
    return np.array(points)


def levels(drawn):
    """The table's numbers, as places along the value axis."""
    table = drawn.table_with_error_bars.to_pandas()
    numbers = table.drop(columns=["category", "series", "x", "from", "to", "outliers"], errors="ignore").to_numpy(float)
    if "stacked" in drawn.tags:
        stacks = numbers if drawn.kind == "bar" else numbers.reshape(table["series"].nunique(), -1).T
        numbers = np.where(stacks < 0, stacks.clip(max=0).cumsum(axis=1), stacks.clip(min=0).cumsum(axis=1))
    numbers = numbers[np.nan_to_num(numbers) != 0]
    return np.log(numbers) if "log-y" in drawn.tags else numbers


def misfit(values, places):
    """In points, the worst miss of the scale that puts `values` nearest to some of `places`."""
    places, shares = np.unique(places.round(3)), (values - values.min()) / np.ptp(values)
    low, high = (ends.ravel() for ends in np.meshgrid(places, places))
    wanted = (low[:, None] + (high - low)[:, None] * shares)[abs(high - low) > 10]
    after = np.searchsorted(places, wanted).clip(1, len(places) - 1)
    return np.minimum(abs(places[after] - wanted), abs(places[after - 1] - wanted)).max(axis=1).min()


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_draws_the_true_table_of_each_genre(tool, tmp_path):
    skip_if_absent(tool)
    charts = draw_with(tool, seeds_of_each_genre(tool), tmp_path)
    assert sorted(tmp_path.iterdir()) == sorted(drawn.file for drawn in charts)
    measured = 0
    for drawn in charts:
        points = corners(drawn.file)
        assert len(points) > 5, drawn.tags
        if CORNERED & set(drawn.tags) and not BLURRED & set(drawn.tags):
            assert misfit(levels(drawn), points[:, 0 if "horizontal" in drawn.tags else 1]) < ROUNDING, drawn.tags
            measured += 1
    assert measured >= 3


def test_all_that_is_drawn_lies_within_the_axes(plans):
    for plan in (plan for plan in plans if plan.kind != "pie"):
        for one in plan.series:
            axis = plan.second_axis if one.on_second_axis else plan.value_axis
            values = np.concatenate([part.ravel() for part in (one.tops, one.ends, one.samples) if part is not None])
            shares = [share_at(axis, value) for value in (values.min(), values.max())]
            shares += [share_at(plan.along, place) for place in (one.centres.min(), one.centres.max())]
            assert all(-1e-9 <= share <= 1 + 1e-9 for share in shares), plan.tags
        assert all(0 <= share_at(plan.value_axis, label.value) < 1 for label in plan.labels), plan.tags


def test_series_differ_in_name_and_look(plans):
    for plan in plans:
        looks = {(one.shape, one.colour, one.marker, one.dash, one.hatch) for one in plan.series}
        assert len(looks) == len({one.name for one in plan.series}) == len(plan.series), plan.tags
        assert len(set(plan.categories)) == len(plan.categories)
        assert len(plan.series) == 1 or plan.style.legend != "none"


def test_a_one_sided_error_bar_has_one_end(plans):
    plan = next(plan for plan in plans if {"bars", "one-sided"} <= plan.tags and "negative" not in plan.tags)
    _, value, low, high, *_ = max(true_table(plan, error_bars=True).rows, key=lambda row: row[1])
    assert low is None and high > value


def test_only_the_benchmark_s_seeds_have_its_words(plans):
    words = {word for topic in TOPICS.values() for word in topic.split(",")}
    for reserved, some in ((False, plans), (True, map(random_plan, islice(BENCHMARK_SEEDS, 30)))):
        names = {name for plan in some for name in (*plan.categories, *(one.name for one in plan.series))}
        assert {is_reserved(name) for name in names & words} == {reserved}


def test_a_missing_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"gnuplot is not installed.*apt install"):
        draw_with("gnuplot", [1], tmp_path)


def test_the_script_writes_a_set(tmp_path):
    script = Path(__file__).parents[2] / "benchmarks" / "real_tools.py"
    subprocess.run([sys.executable, script, tmp_path, "--count", "3", "--tools", "pyplot"], check=True)
    folder = tmp_path / "pyplot"
    lines = [json.loads(line) for index in folder.glob("*.jsonl") for line in index.read_text().splitlines()]
    assert len(lines) == 3
    assert all((folder / line[key]).stat().st_size for line in lines for key in ("file_name", "table"))
