"""How much measuring improves a model's draft, and how much it spoils a right one.

    python benchmarks/drafts.py FOLDER

Drafts are made from the true tables, as they are and disturbed in the ways that models err (the paper's section 5.6).
Each picture in the folder needs its table in the grid or points layout, as `<stem>.csv` beside it or in `../tables/`.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from disturbances import disturbed

from exchart.core.chart import Chart
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.formats.answers import Rows, csv_text
from exchart.formats.images import load_image
from exchart.formats.templates import read_rows
from exchart.models.draft import draft_of
from exchart.models.prompts import fenced
from exchart.models.tables import number_in, table_in
from exchart.pipeline.batch.inputs import find_pictures
from exchart.pipeline.drafts.fusion import on_chart
from exchart.pipeline.drafts.measurers import on_layout
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from exchart.scoring import adaptive_mape


def true_tables(folder: Path) -> Iterator[tuple[Path, Rows]]:
    for picture in find_pictures([folder]):
        places = (picture.with_suffix(".csv"), picture.parent.parent / "tables" / f"{picture.stem}.csv")
        if table := next(filter(Path.exists, places), None):
            header, *body = read_rows(table)
            body = [[row[0], *map(written_out, row[1:])] for row in body]
            if header[:3] == ["series", "x", "y"]:
                yield picture, [row[:3] for row in (header, *body)]
            else:
                yield picture, [["category", *header[1:]], *body]


def written_out(cell: str) -> str:
    """The paper's measure takes `1e-05` for 1."""
    return cell if (number := number_in(cell)) is None else np.format_float_positional(number, trim="-")


def measured(rows: Rows, layout: Layout, words: Sequence[Word]) -> Chart:
    """As `exchart extract --model --template` would, had the model answered with these rows."""
    template = Template.of([rows[0], *([row[0]] + ["____"] * len(row[1:]) for row in rows[1:])])
    return on_chart(draft_of(table_in(fenced(csv_text(rows))), template, layout.kind), on_layout(layout, words))


def main(folder: Path, seed: int, threads: int) -> None:
    rng, truths, modes = np.random.default_rng(seed), [], Counter()
    drafts, charts = defaultdict(list), defaultdict(list)
    for picture, truth in true_tables(folder):
        layout = locate(load_image(picture), threads)
        words = read_text(layout, threads)
        wrong, applied = disturbed(truth, layout.kind, rng)
        truths.append(csv_text(truth))
        modes.update(applied)
        for name, rows in (("undisturbed", truth), ("disturbed", wrong)):
            drafts[name].append(csv_text(rows))
            charts[name].append(measured(rows, layout, words))
    if not truths:
        raise SystemExit(f"no picture in {folder} has a table.")

    def error(tables: Sequence[str]) -> float:
        return adaptive_mape([fenced(table) for table in tables], truths)["adaptive_mape"]

    print(f"{len(truths)} charts; failure modes: {', '.join(f'{mode} {count}' for mode, count in modes.items())}")
    for name, results in charts.items():
        before, after = error(drafts[name]), error([chart.table.to_csv() for chart in results])
        ok = np.mean([chart.status == "ok" for chart in results])
        sources = Counter(mark.source for chart in results for series in chart.series for mark in series.marks)
        shares = ", ".join(f"{source} {count / sources.total():.1%}" for source, count in sources.most_common())
        print(f"{name:12} Adaptive MAPE {before:.2f}% -> {after:.3f}%; ok {ok:.0%}; {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=0, help="0 for every core")
    main(**vars(parser.parse_args()))
