"""Saved charts and projects with random damage: each is refused with a message, or opens and can be used.

`FUZZ_ROUNDS=100000` makes a long run of it.
"""

import json
import os
import random
from pathlib import Path

import pytest

from exchart.core.errors import InputError
from exchart.core.saving import chart_json, chart_of
from exchart.formats.exports import exported, obstacle
from exchart.formats.wpd import project_json, project_tar
from exchart.pipeline.output.saved import find_saved
from exchart.review.view import chart_view
from tests.made_charts import CHARTS

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 300))
SAVED = sorted(Path(__file__).parents[1].glob("core/version*/*.json"))
NUMBERS = [
    0,
    -1,
    1,
    2,
    0.5,
    50,
    450,
    1e-9,
    1e-320,
    1e-200,
    1e11,
    -1e11,
    1e200,
    1.7e308,
    -1.7e308,
    10**400,
    float("nan"),
]
WORDS = [
    "",
    "log",
    "date",
    "category",
    "pie",
    "radar",
    "box",
    "line",
    "histogram",
    "low",
    "q1",
    "outlier 1",
    "\0",
    "\ud800",
]
WORDS += ["BarAxes", "XYAxes", "PolarAxes", "1e999", "2020/13/45", "9999/12/31 23:59:60", "failed", "imported"]
OTHERS = [None, True, [], {}, [[]], [0, 0], [1, 1], [["a", "b"], ["c", ""]], {"value": -5, "source": "typed"}]
FIELDS = ["scale", "kind", "base", "radius", "stated", "x_stated", "horizontal", "on_second_axis", "category", "beyond"]
FIELDS += ["cell", "template", "polar", "y2", "sizes", "uncertainty", "isLog", "isLogY", "own size", "tuple", "group"]


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def damaged(content, chance):
    fields = json.loads(content)
    for _ in range(chance.randint(1, 4)):
        spots = list(places(fields))
        if not spots:
            break
        (node, key), (other, other_key) = chance.choice(spots), chance.choice(spots)
        alike = NUMBERS if isinstance(node[key], int | float) else WORDS if isinstance(node[key], str) else OTHERS
        new = json.loads(
            json.dumps(chance.choice([*[chance.choice(alike)] * 4, chance.choice(OTHERS), other[other_key]]))
        )
        action = chance.random()
        if action < 0.1:
            del node[key]
        elif action < 0.3 and isinstance(node, dict):
            node[chance.choice(FIELDS)] = chance.choice([new, True, chance.choice(NUMBERS), chance.choice(WORDS)])
        else:
            node[key] = new
    return json.dumps(fields).encode()


def use(path):
    """Whether it opened."""
    try:
        charts = find_saved([path])[0].charts()
    except InputError as error:
        assert str(path) in str(error)
        return False
    for chart in charts:
        json.dumps(chart_view(chart), allow_nan=False)
        chart_of(json.loads(chart_json(chart, path.parent)), path)
        for name in ("a.csv", "a.wpd.json"):
            if not obstacle(chart, Path(name)):
                assert exported([chart], Path(name), table_alone=True, error_bars=True)
        chart.long_table.to_csv()
    return True


@pytest.mark.parametrize("form", ["chart", "project"])
def test_a_damaged_document_is_refused_or_can_be_used(form, tmp_path):
    charts = [*CHARTS.values(), *(chart_of(json.loads(path.read_bytes()), path) for path in SAVED)]
    sound = [chart_json(chart, tmp_path) if form == "chart" else project_json([chart]) for chart in charts]
    opened = 0
    for seed in range(ROUNDS):
        (path := tmp_path / "damaged.json").write_bytes(damaged(sound[seed % len(sound)], random.Random(seed)))
        try:
            opened += use(path)
        except Exception as error:
            error.add_note(f"seed {seed}: {path.read_text()}")
            raise
    assert 0.05 * ROUNDS < opened < 0.95 * ROUNDS


def test_a_damaged_archive_is_refused_or_can_be_used(tmp_path):
    sound, opened = project_tar([CHARTS["boxes"]], [b"picture"]), 0
    for seed in range(ROUNDS // 3):
        chance, content = random.Random(seed), bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            content[chance.randrange(len(sound.rstrip(b"\0")))] = chance.choice(b"\0\xff07x/")
        (path := tmp_path / "damaged.tar").write_bytes(content[: chance.choice([None, chance.randrange(len(sound))])])
        opened += use(path)
    assert 0 < opened < ROUNDS // 3
