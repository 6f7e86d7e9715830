"""A dataset's card: its prose from a template, and its figures from what was built."""

import hashlib
from collections import Counter
from importlib.metadata import version
from itertools import product
from pathlib import Path

import pyarrow.parquet as pq
from huggingface_hub import DatasetCardData

from exchart import __version__
from exchart.hub.artifacts import COMPOSITE, EXTRAS, RECORD, TOOLS_CONFIG, read_record, record_of
from exchart.hub.card_text import card_text
from exchart.hub.plan import Plan

# What draws the pictures. Another release of one may lay a chart out differently.
RENDERERS = ("matplotlib", "vl-convert-python", "numpy")
SIZE_CATEGORIES = ((1e3, "n<1K"), (1e4, "1K<n<10K"), (1e5, "10K<n<100K"), (1e6, "100K<n<1M"))


def dataset_card(plan: Plan, folder: Path) -> str:
    """Of the files in `folder`, once the plan's are all there."""
    standard = read_record(folder / RECORD)
    records = {name: read_record(folder / record_of(name)) for name in EXTRAS}
    extras = {name: record["version"] for name, record in records.items() if name == plan.extra or record.get("whole")}
    builds = {plan.configs: standard["version"]} | {(name,): built for name, built in extras.items()}
    counts, descriptions = Counter[tuple[str, str]](), dict[str, str]()
    for names, built in builds.items():
        descriptions |= dict.fromkeys(names, f"Version {built}, checksum {checksum(folder, names)}")
        for split, config in product(plan.splits, names):
            for path in folder.glob(f"{config}/{split}-*.parquet"):
                counts[config, split] += pq.read_metadata(path).num_rows
    configs = [
        {
            "config_name": config,
            "default": config == plan.configs[0],
            # `datasets` caches a folder by its name and this header, and would give an earlier build's rows.
            "description": descriptions[config],
            "data_files": [{"split": split, "path": f"{own}/{split}-*"} for own, split in counts if own == config],
        }
        for config in dict.fromkeys(config for config, _ in counts)
    ]
    charts = sum(count for (config, _), count in counts.items() if config == plan.configs[0])
    own_sources = "sources." in standard["version"]
    header = DatasetCardData(
        pretty_name=f"ExChart {plan.name}",
        # Charts from someone's own sources are theirs to license.
        license=None if own_sources else "apache-2.0",
        language="en",
        task_categories=["image-text-to-text"],
        size_categories=next((name for most, name in SIZE_CATEGORIES if charts < most), "1M<n<10M"),
        tags=["chart", "chart-to-table", "exchart"],
        configs=configs,
    )
    files = sorted(folder.glob(f"{plan.configs[0]}/*.parquet")) if plan.finish else []
    summary = [row for file in files for row in pq.read_table(file, columns=list(plan.summary)).to_pylist()]
    values = Counter[str]()
    for row in summary:
        values[row["chart_type"]] += row["value_count"]
    return card_text(
        header,
        Path(__file__).with_name("cards") / f"{plan.name}.md",
        version=standard["version"],
        composite=extras.get(COMPOSITE),
        real_tools=extras.get(TOOLS_CONFIG),
        counts=counts,
        charts=Counter(row["chart_type"] for row in summary),
        values=values,
        real=sum(row["source"] == "real" for row in summary),
        own_sources=own_sources,
        renderers=", ".join([f"exchart {__version__}", *(f"{name} {version(name)}" for name in RENDERERS)]),
    )


def checksum(folder: Path, configs: tuple[str, ...]) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for config in configs for path in folder.glob(f"{config}/*.parquet")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
