"""Building a dataset in small parts, which survive a kill and may come from several machines."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.hub.artifacts import RECORD, read_record
from exchart.hub.plan import Outcome, Plan, Skip
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.progress import with_progress
from exchart.pipeline.workers import in_workers

# A kill loses at most this many charts a worker. It is also the Parquet row group, which the Hub's viewer wants small.
PART_SIZE = 36
PARTS = ".parts"


@dataclass(frozen=True)
class Part:
    split: str
    indices: range

    @property
    def file(self) -> str:
        return f"{self.split}-{self.indices.start:07}.parquet"


def build(plan: Plan, folder: Path, workers: int = 0, shard: tuple[int, int] = (1, 1)) -> bool:
    """Draw what is missing of shard k of n, and say whether the dataset is whole. `workers` 0 is one per CPU."""
    standard = read_record(folder / RECORD)
    if plan.extra and shard[1] == 1 and not (standard.get("name") == plan.name and standard["whole"]):
        raise InputError(
            f"--{plan.extra} adds to {plan.name}, which {folder} does not hold. Build it first, without that."
        )
    if is_built(plan, folder):
        return True
    parts = [
        Part(split, range(count)[start : start + PART_SIZE])
        for split, count in plan.splits.items()
        for start in range(0, count, PART_SIZE)
    ]
    # Parts of another version or seed never mix with these.
    home = folder / PARTS / plan.version
    home.mkdir(parents=True, exist_ok=True)
    draw_parts(plan, parts[shard[0] - 1 :: shard[1]], home, workers or usable_cpus())
    if shard[1] > 1 or not all((home / part.file).exists() for part in parts):
        return False

    from exchart.hub.assembly import assemble

    assemble(plan, [(part.split, home / part.file) for part in parts], folder)
    return True


def is_built(plan: Plan, folder: Path) -> bool:
    """Refuses a folder whose contents a build would destroy and could not make again as quickly."""
    if not (built := read_record(folder / plan.record)):
        if not plan.extra and folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise InputError(f"{folder} holds other files. Build into a new or empty folder.")
        return False
    if built["name"] != plan.name or built["charts"] > sum(plan.splits.values()):
        raise InputError(
            f"{folder} holds {built['name']} {built['version']}, with {built['charts']} charts. "
            f"Remove {folder / plan.record if plan.extra else 'it'} first, or build into another folder."
        )
    return bool(built["version"] == plan.version and built["whole"])


def draw_parts(plan: Plan, parts: list[Part], home: Path, workers: int) -> None:
    missing = [part for part in parts if not (home / part.file).exists()]
    total, left = (sum(len(part.indices) for part in some) for some in (parts, missing))
    for _ in with_progress(saved_charts(plan, missing, home, workers), total, f"Drawing {plan.name}", total - left):
        pass


def saved_charts(plan: Plan, parts: list[Part], home: Path, workers: int) -> Iterator[int]:
    """Each chart's index, once its part is on disk."""
    for part, outcomes in drawn(plan.chart, parts, workers):
        if outcomes is None:
            raise InputError(
                f"a worker died while drawing charts {part.indices.start} to {part.indices[-1]} of {plan.name}. "
                "Run the command again to go on from there."
            )
        outcomes = plan.screen(outcomes) if plan.screen else outcomes
        write_atomically(home / part.file, part_bytes(plan, outcomes))
        yield from part.indices


def drawn(
    chart: Callable[[str, int], Outcome], parts: list[Part], workers: int
) -> Iterator[tuple[Part, list[Outcome] | None]]:
    work = partial(draw_part, chart)
    return in_workers(work, parts, workers) if workers > 1 else ((part, work(part)) for part in parts)


def draw_part(chart: Callable[[str, int], Outcome], part: Part) -> list[Outcome]:
    return [chart(part.split, index) for index in part.indices]


def part_bytes(plan: Plan, outcomes: list[Outcome]) -> bytes:
    """Every configuration's rows in one Parquet file, with the skips in its metadata."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    skips = json.dumps([asdict(outcome) for outcome in outcomes if isinstance(outcome, Skip)])
    schema = plan.features.arrow_schema.append(pa.field("config", pa.string())).with_metadata({"skips": skips})
    rows = [
        row | {"config": config, "version": plan.version}
        for outcome in outcomes
        if not isinstance(outcome, Skip)
        for config, row in outcome.items()
    ]
    out = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(rows, schema), out, use_dictionary=False)
    return bytes(out.getvalue())
