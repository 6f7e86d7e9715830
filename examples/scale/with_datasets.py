"""A row for each chart in a folder's files, with `datasets.map`: `python with_datasets.py FOLDER OUT [K N]`.

Machine K of N, counted from 0, reads its own share of the files.
"""

import os
import sys
from pathlib import Path

from datasets import Dataset, Features, Value

import exchart

COLUMNS = ("file", "page", "panel", "status", "reason", "table")


def rows_of(file):
    try:
        charts = exchart.extract_all(file, threads=1)
    except exchart.InputError as error:
        return [(file, None, None, "failed", str(error), None)]
    tables = (None if chart.status == "failed" else chart.table.to_csv() for chart in charts)
    return [
        (file, chart.source.page, chart.source.panel, chart.status, " ".join(chart.reasons), table)
        for chart, table in zip(charts, tables, strict=True)
    ]


def read(batch):
    rows = [row for file in batch["file"] for row in rows_of(file)]
    return {name: [row[i] for row in rows] for i, name in enumerate(COLUMNS)}


if __name__ == "__main__":
    folder, out, *share = sys.argv[1:]
    index, count = map(int, share or (0, 1))
    files = sorted(str(path) for path in Path(folder).rglob("*") if path.suffix.lower() in (".png", ".jpg", ".pdf"))
    if index >= len(files):
        print(f"{folder} has {len(files)} files, so none is left for machine {index}.", file=sys.stderr)
        sys.exit(0 if files else 1)
    features = Features({name: Value("int64" if name in ("page", "panel") else "string") for name in COLUMNS})
    own = Dataset.from_dict({"file": files}).shard(count, index)
    # A batched function may give more rows than it takes, as a PDF does.
    charts = own.map(read, batched=True, batch_size=8, num_proc=os.cpu_count(), features=features)
    charts.to_parquet(f"{out}/{index}.parquet")
