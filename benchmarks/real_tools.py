"""Draws vector charts with real tools, to measure on: `python benchmarks/real_tools.py OUT --seed 1 --count 30`.

Each tool gets a folder with `images/`, `tables/` and `metadata.jsonl`. Box plots and histograms, whose tables are
neither grids nor points, are listed in `statistical.jsonl` instead.
"""

import argparse
import json
import time
from pathlib import Path

from exchart.core.errors import InputError
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.tools import TOOLS, Drawn, draw_with

# Each tool has this many seeds of its own in a set, so that no two draw the same data.
MOST_CHARTS = 10_000
SETS = len(BENCHMARK_SEEDS) // (MOST_CHARTS * len(TOOLS))


def describe(drawn: Drawn, folder: Path) -> dict:
    """Writes the chart's tables, and gives its line of metadata."""
    name, plan = drawn.file.stem, drawn.plan
    tables = {"table": (f"tables/{name}.csv", drawn.table)}
    if "error-bars" in drawn.tags:
        tables["table_with_error_bars"] = (f"tables/{name}.error-bars.csv", drawn.table_with_error_bars)
    for path, table in tables.values():
        (folder / path).write_text(table.to_csv(), encoding="utf-8")
    layout = {"box": "boxes", "histogram": "bins"}.get(drawn.kind, "grid" if plan.categories else "points")
    line = {"id": name, "file_name": f"images/{drawn.file.name}", **{key: path for key, (path, _) in tables.items()}}
    line |= {"chart_type": "line" if drawn.kind == "area" else drawn.kind, "layout": layout, "real": False}
    # The corners of steps are no markers, so they are scored as a curve.
    line |= {"labelled": "printed" in drawn.tags, "tags": [*drawn.tags, *["dense-curve"] * ("steps" in drawn.tags)]}
    for axis, ruler in {"x": plan.along, "y": plan.value_axis}.items() if layout == "points" else ():
        line[f"{axis}_log"] = ruler.scale == "log"
        if ruler.scale != "date":
            line[f"{axis}_range"] = sorted([ruler.first, ruler.last])
    return line


def write_set(tool: str, seed: int, count: int, folder: Path) -> None:
    seeds = BENCHMARK_SEEDS[(seed * len(TOOLS) + TOOLS.index(tool)) * MOST_CHARTS :][:count]
    charts = draw_with(tool, seeds, folder / "images")
    (folder / "tables").mkdir(exist_ok=True)
    lines = [describe(drawn, folder) for drawn in charts]
    for name, layouts in {"metadata": ("grid", "points"), "statistical": ("boxes", "bins")}.items():
        text = "".join(json.dumps(line) + "\n" for line in lines if line["layout"] in layouts)
        (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=30, help="charts a tool")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    args = parser.parse_args()
    if not (0 <= args.seed < SETS and 0 < args.count <= MOST_CHARTS):
        parser.error(f"--seed goes from 0 to {SETS - 1}, and --count from 1 to {MOST_CHARTS}")
    for tool in args.tools:
        start = time.perf_counter()
        try:
            write_set(tool, args.seed, args.count, args.out / tool)
        except InputError as error:
            raise SystemExit(str(error)) from error
        print(f"{tool}: {(time.perf_counter() - start) / args.count:.2f} s a chart")


if __name__ == "__main__":
    main()
