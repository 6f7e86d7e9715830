"""From a build's parts to the folder that `load_dataset` reads and the Hub holds."""

import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.core.table import Table
from exchart.hub.artifacts import CARD
from exchart.hub.building import PARTS
from exchart.hub.card import dataset_card
from exchart.hub.plan import Plan, Row

# About 250 MB of charts.
PARTS_A_FILE = 140
SKIPS = "skipped.csv"


def assemble(plan: Plan, parts: list[tuple[str, Path]], folder: Path) -> None:
    """`parts` are each split's files, in order. They are removed last, so that a killed assembly starts again."""
    summary: list[Row] = []
    skips: list[dict[str, str]] = []
    for _, path in parts:
        with pq.ParquetFile(path) as file:
            skips += json.loads(file.schema_arrow.metadata[b"skips"])
            rows = file.read([*plan.summary, "config"]).to_pylist() if plan.finish else []
        summary += [row for row in rows if row["config"] == plan.own_configs[0]]
    changes = plan.finish(summary) if plan.finish else None
    if changes == {}:
        reasons = "; ".join(f"{skip['what']}: {skip['reason']}" for skip in skips[:3])
        raise InputError(f"no chart could be used. {reasons}")

    write_record(plan, folder, whole=False)
    for path in (
        folder / CARD,
        folder / SKIPS,
        *(p for c in plan.own_configs for p in folder.glob(f"{c}/*.parquet")),
    ):
        path.unlink(missing_ok=True)
    for split in plan.splits:
        own = [path for name, path in parts if name == split]
        for number, start in enumerate(range(0, len(own), PARTS_A_FILE)):
            for config in plan.own_configs:
                path = folder / config / f"{split}-{number:05}.parquet"
                write_file(plan, config, own[start : start + PARTS_A_FILE], changes, path)
    if skips:
        table = Table(("source", "reason"), tuple((skip["what"], skip["reason"]) for skip in skips))
        write_atomically(folder / SKIPS, table.to_csv().encode())
    write_atomically(folder / CARD, dataset_card(plan, folder).encode())
    write_record(plan, folder, whole=True)
    shutil.rmtree(folder / PARTS / plan.version)
    if not any((folder / PARTS).iterdir()):
        (folder / PARTS).rmdir()


def write_file(plan: Plan, config: str, parts: list[Path], changes: dict[str, Row] | None, path: Path) -> None:
    """A part at a time. A file without rows is not kept."""
    path.parent.mkdir(exist_ok=True)
    schema, count = plan.features.arrow_schema, 0
    with pq.ParquetWriter(path, schema, use_dictionary=False, write_page_index=True) as writer:
        for part in parts:
            with pq.ParquetFile(part) as file:
                rows = [row for row in file.read(use_threads=False).to_pylist() if row["config"] == config]
            rows = [row | changes[row["id"]] for row in rows if row["id"] in changes] if changes else rows
            if rows:
                writer.write_table(pa.Table.from_pylist(rows, schema))
            count += len(rows)
    if not count:
        path.unlink()


def write_record(plan: Plan, folder: Path, whole: bool) -> None:
    record = {"name": plan.name, "version": plan.version, "charts": sum(plan.splits.values()), "whole": whole}
    write_atomically(folder / plan.record, json.dumps(record).encode() + b"\n")
