"""Recall and precision of finding the charts in typeset papers, and the time of a 12-page paper with 10 charts.

python benchmarks/papers.py --papers 20

A result is right if it lies on a chart's plot area, on which no other result lies. A figure is whole if one cut holds
97% of it. The papers are kept in --folder, and typeset only if they are not there.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
from typesetting import FIGURE, PLOT, typeset

from exchart.formats.pdf.cutting import figure_pixels
from exchart.pipeline.figures.charts import charts_in


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, default=2)
    parser.add_argument("--first", type=int, default=0, help="the first paper's seed")
    parser.add_argument("--folder", type=Path, default=Path("runs/papers"))
    parser.add_argument("--runs", type=int, default=1, help="how often to time the 12-page paper")
    parser.add_argument("--threads", type=int, default=0)
    asked = parser.parse_args()
    counts = Counter()
    for seed in range(asked.first, asked.first + asked.papers):
        folder = paper_in(asked.folder / str(seed), seed)
        counts += scored(folder, list(charts_in(folder / "paper.pdf", threads=asked.threads)))
    for name, whole in SHARES.items() if counts else ():
        print(f"{name}: {counts[name]} of {counts[whole]} {whole} ({counts[name] / max(counts[whole], 1):.1%})")
    for _ in range(asked.runs):
        timed(paper_in(asked.folder / "timed", 1, charts=10, pages=12) / "paper.pdf")


SHARES = {"recall": "charts", "precision": "results", "with a table": "charts", "whole": "figures"}
SHARES |= {"right caption": "figures", "right meaning of error bars": "figures"}


def paper_in(folder, seed, **size):
    if not (folder / "truth.json").exists():
        typeset(folder, seed, **size)
    return folder


def scored(folder, charts):
    truth, twin = json.loads((folder / "truth.json").read_text()), folder / "twin.pdf"
    counts = Counter(charts=sum(figure["panels"] for figure in truth), figures=len(truth), results=len(charts))
    found = {}
    for chart in charts:
        if (key := plot_under(chart, twin)) and key not in found:
            found[key] = chart
        else:
            print(f"{folder}, page {chart.source.page}: a {chart.kind} that is none ({chart.source.caption[:20]})")
    counts["recall"] = counts["precision"] = len(found)
    counts["with a table"] = sum(chart.status != "failed" for chart in found.values())
    for number, figure in enumerate(truth, 1):
        own = [chart for (its, _), chart in found.items() if its == number]
        facts = {"all its charts": len(own) == figure["panels"]}
        if own:
            label = re.match(r"\D*(\d+)", own[0].source.caption)
            facts["whole"] = share_cut(own[0].source, twin, number) > 0.97
            facts["right caption"] = bool(label) and int(label[1]) == figure["label"]
            facts["right meaning of error bars"] = own[0].error_bars == figure["error_bars"]
        counts.update(name for name, fact in facts.items() if fact)
        if wrong := [name for name, fact in facts.items() if not fact]:
            print(f"{folder}, figure {figure['label']} ({len(own)} of {figure['panels']}): not {', '.join(wrong)}")
    return counts


def plot_under(chart, twin):
    """The figure's number and the panel's, amid the chart's marks, or else its part of the picture."""
    if not chart.source.region:
        return None
    x, y = np.mean(chart.bounds or ((0, 0), chart.source.size), axis=0).astype(int)
    if marks := [mark.at for series in chart.series for mark in series.marks]:
        x, y = np.clip(np.mean(marks, axis=0), 0, np.subtract(chart.source.size, 1)).astype(int)
    red, green, blue = figure_pixels(chart.source.but(file=str(twin)))[y, x].tolist()
    return (red // 10, blue // 40) if green == PLOT and blue else None


def share_cut(source, twin, number):
    def area(pixels, points):
        own = (pixels[..., 0] == 10 * number) & np.isin(pixels[..., 1], (FIGURE, PLOT))
        return own.mean() * points

    page, (left, top, right, bottom) = pypdfium2.PdfDocument(twin)[source.page - 1], source.region
    whole = area(page.render(3, rev_byteorder=True).to_numpy(), np.prod(page.get_size()))
    return area(figure_pixels(source.but(file=str(twin))), (right - left) * (bottom - top)) / whole


def timed(paper):
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        run = subprocess.run([sys.executable, "-m", "exchart", "extract", paper, "--out", out], capture_output=True)
        seconds, tables = time.perf_counter() - start, len(list(Path(out).glob("paper-*.csv")))
    if not tables:
        sys.exit(run.stderr.decode())
    pages = len(pypdfium2.PdfDocument(paper))
    print(f"exchart extract, {pages} pages with 10 charts: {seconds:.1f} s for {tables} tables")


if __name__ == "__main__":
    main()
