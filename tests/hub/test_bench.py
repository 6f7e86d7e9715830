import hashlib
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from datasets import load_dataset

from exchart.core.errors import InputError
from exchart.core.words import Role
from exchart.hub.bench import CHARTS, VERSION, bench_specimen, build_bench
from exchart.hub.cta import pair
from exchart.hub.specimens import ROUND, paper_form
from exchart.hub.tables import canonical
from exchart.models.model import Reply
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.vega.plan import random_plan
from exchart.synth.vocabulary import TOPICS, is_reserved, topic

# A released version's charts never change. If this fails, undo the change or raise VERSION and add its checksum.
CHECKSUMS = {"1.0.0": "0acd5927db9bca66"}
# The paper's table 3: charts and values.
PAPER = {"bar": (800, 9500), "line": (700, 9494), "scatter": (700, 8414), "pie": (700, 3055), "radar": (700, 3294)}


@pytest.fixture(scope="module")
def sample():
    return [bench_specimen(index) for index in range(0, CHARTS, 49)]


def test_a_version_always_has_the_same_tables_and_styles(sample):
    digest = hashlib.sha256()
    for one in sample:
        style = replace(one.style, font=one.style.font.family)
        text = repr((canonical(one.data).table, style, one.origin, one.drawing.augmentations))
        # Only figures for training raise their exponents or are busy.
        text = text.replace(", raised=0, busy=False)", ")")
        # The last bits of a float differ between processors.
        digest.update(re.sub(r"\d+\.\d{7,}", lambda number: f"{float(number[0]):.5f}", text).encode())
    assert digest.hexdigest()[:16] == CHECKSUMS[VERSION]


def test_it_has_the_papers_charts_and_about_its_values():
    charts, values = Counter(), Counter()
    for index in range(CHARTS):
        form = paper_form(np.random.default_rng(BENCHMARK_SEEDS[index]), ROUND[index % len(ROUND)])
        charts[form.kind] += 1
        values[form.kind] += sum(form.lengths) * (2 if form.kind == "scatter" else 1)
    assert {kind: (charts[kind], pytest.approx(values[kind], rel=0.05)) for kind in charts} == PAPER


def test_no_training_table_can_be_a_benchmark_table(sample):
    """One function of a table's text alone parts all tables in two, and each set keeps to its side."""
    assert all(is_reserved(canonical(one.data).table) for one in sample)
    training = [pair(0, split, index)["default"]["table"] for split in ("train", "validation") for index in range(20)]
    assert not any(map(is_reserved, training))


def test_it_prints_only_reserved_names(sample):
    open_names = {word.casefold() for name in TOPICS for word in topic(name, reserved=False)}
    names = [name for one in sample for name in (*one.data.names, *one.data.categories)]
    notes = [word.text for one in sample for word in one.drawing.words if word.role == Role.OTHER]
    # Vega's legends are headed with words such as Group.
    assert len(notes) > 20 and not open_names & {text.casefold() for text in names + notes}


def test_the_picture_shows_its_table_and_prints_no_value(sample):
    for one in sample:
        chart = one.drawing.chart
        for series, values in zip(chart.series, one.data.values, strict=True):
            for mark, value in zip(series.marks, values, strict=True):
                assert abs(chart.measured(series, mark) - value) < 0.05 * chart.per_pixel(series, mark)
        assert all(word.role != Role.VALUE for word in one.drawing.words)


def test_a_printed_copy_differs_only_where_its_values_are_printed(sample):
    for one in sample:
        changed = (one.printed.image != one.drawing.image).any(axis=2).mean()
        assert one.printed.augmentations == one.drawing.augmentations and 0 < changed < 0.15


def test_the_altair_charts_follow_vega_lites_schema(sample):
    """The generator leaves this check out, to save time."""
    by_kind = {one.data.kind: one for one in sample if one.origin == "vega-lite"}
    assert len(by_kind) >= 3
    for one in by_kind.values():
        chart = random_plan(one.data, replace(one.style, print_values=True), np.random.default_rng(0)).chart
        # Vega-Lite hands this one on to Vega, and its schema does not describe it.
        chart.config["legend"].pop("layout", None)
        assert chart.to_dict(validate=True)["layer"]


class Checker:
    """Sees printed values on the second chart, a wrong table for the third, and mumbles about the fourth."""

    name = "checker"

    def __init__(self, *replies):
        self.replies = replies or [
            Reply(text) for text in ["Yes.", "no", "yes", "**Yes**", "No,", "No", "maybe", "no", "yes", "no"]
        ]

    def ask(self, questions):
        return (reply for reply, _ in zip(self.replies, questions, strict=False))


def test_a_checking_model_drops_charts_with_their_reasons(tmp_path):
    folder = tmp_path / "bench"
    with pytest.raises(InputError, match="timed out"):
        build_bench(folder, 5, checker=Checker(Reply("", "timed out", in_transport=True)), workers=1)
    build_bench(folder, 5, checker=Checker(), workers=1)
    for config in ("default", "printed"):
        rows = load_dataset(str(folder), config, split="test", cache_dir=str(tmp_path / "cache"))
        assert list(rows["id"]) == ["00000", "00004"] and "+charts.5.checked." in rows[0]["version"]
    reasons = (folder / "skipped.csv").read_text().splitlines()[1:]
    assert ["printed" in reasons[0], "does not match" in reasons[1], "neither" in reasons[2]] == [True] * 3
