"""Error bars, box plots, second axes, dates and log axes: 50 charts of each, by ggplot2 and gnuplot, read blind.

    python benchmarks/statistical [GROUP ...] [--count 50] [--seed 0] [--pictures DIR] [--worst 5]

It needs `gnuplot`, and `Rscript` with ggplot2 and ragg. Pictures that are already in the folder are not drawn again.
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np
from cases import GROUPS, Case
from drawing import ggplot_script, gnuplot_script
from scores import score

import exchart

TOOLS = (
    (ggplot_script, ["Rscript", "-e", "library(ggplot2); source(file('stdin'))"]),
    (gnuplot_script, ["gnuplot"]),
)


def drawn(group: str, count: int, seed: int, folder: Path) -> dict[Path, Case]:
    """The tools take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    cases, scripts = {}, ["", ""]
    for index in range(count):
        rng, file = np.random.default_rng([seed, list(GROUPS).index(group), index]), folder / f"{group}-{index:02}.png"
        cases[file] = GROUPS[group](rng)
        if not file.exists():
            scripts[index % 2] += TOOLS[index % 2][0](cases[file], file, rng)
    for script, (_, command) in zip(scripts, TOOLS, strict=True):
        if script:
            subprocess.run(command, input=script, text=True, check=True)
    return cases


def report(group: str, cases: dict[Path, Case], charts: list[exchart.Chart], worst: int) -> None:
    scores = [score(case, chart) for case, chart in zip(cases.values(), charts, strict=True)]
    trusted = [one for one, chart in zip(scores, charts, strict=True) if chart.status == "ok"]
    shares = (
        np.mean([error for one in scores for error in one.errors]),
        np.median([np.mean(one.errors) for one in scores]),
        len(trusted) / len(scores),
        np.mean([max(one.errors) > 0.05 for one in trusted] or [0]),
        np.mean([inside for one in scores for inside in one.covered] or [0]),
    )
    print(f"{group:14}" + "".join(f"{share:16.2%}" for share in shares))
    for one, file, chart in sorted(zip(scores, cases, charts, strict=True), key=lambda row: -sum(row[0].errors))[
        :worst
    ]:
        print(f"  {np.mean(one.errors):7.2%} {file.stem} {chart.kind} {chart.status} {' '.join(chart.reasons)[:150]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", help=", ".join(GROUPS))
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pictures", type=Path, default=Path("runs/statistical"))
    parser.add_argument("--worst", type=int, default=0, help="list the charts that cost most")
    options = parser.parse_args()
    columns = ("Adaptive MAPE", "median chart", "ok", "ok, but 5% off", "in uncertainty")
    print(f"{'blind':14}" + "".join(f"{column:>16}" for column in columns))
    for group in options.groups or GROUPS:
        cases = drawn(group, options.count, options.seed, options.pictures / f"seed-{options.seed}")
        report(group, cases, [exchart.extract(file) for file in cases], options.worst)


if __name__ == "__main__":
    main()
