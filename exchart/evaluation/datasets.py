"""Finding a dataset by its name, and reading those that `datasets` loads."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.core.hub_names import HOME, organisation, staged
from exchart.evaluation.cases import Case, Dataset, content_version, fingerprint, sample
from exchart.evaluation.folders import open_folder
from exchart.formats.answers import csv_text
from exchart.formats.chart_sets import METADATA
from exchart.models.prompts import template_prompt
from exchart.models.weights import first_line
from exchart.scoring import failure_modes
from exchart.scoring.truth import Truth

NEEDED_COLUMNS = ("id", "image", "table", "chart_type")


@dataclass(frozen=True)
class Selection:
    name: str
    config: str | None = None
    split: str = "test"
    limit: int | None = None
    # Whether the charts are also wanted with their values printed.
    printed: bool = False


def open_dataset(wanted: Selection, scratch: Path) -> Dataset:
    """A folder if there is one, else what is staged under this name, else the Hub's. Pictures go to `scratch`."""
    folder = Path(wanted.name).expanduser()
    for inner in (folder, folder / "dataset"):
        if (inner / METADATA).is_file():
            if wanted.config or wanted.split != Selection.split:
                raise InputError(f"{inner} is in the authors' layout, which has no --config or --split.")
            return open_folder(inner, wanted.limit, wanted.printed)
    owner, _, repository = wanted.name.partition("/")
    if folder.is_dir():
        if not any(folder.rglob("*.parquet")):
            raise InputError(f"{folder} is no dataset: it has neither a {METADATA} nor Parquet files.")
        return _loaded(wanted, str(folder.resolve()), "a folder of Parquet files", scratch)
    if folder.exists() or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", wanted.name):
        raise InputError(
            f"{wanted.name}: there is no such folder. A dataset is a folder, or a Hub id such as ORG/NAME."
        )
    if owner in (HOME, organisation()) and staged(repository).is_dir():
        return _loaded(wanted, str(staged(repository).resolve()), f"staged in {staged(repository)}", scratch)
    return _loaded(wanted, wanted.name, "from the Hub", scratch)


def _loaded(wanted: Selection, path: str, origin: str, scratch: Path) -> Dataset:
    rows = _load(wanted, path, wanted.config)
    cases, left_out = [], {}
    for row in rows.remove_columns([name for name in ("image", "vector") if name in rows.column_names]).to_list():
        try:
            cases.append(_case(row))
        except InputError as error:
            left_out[str(row["id"])] = str(error)
    if len({case.id for case in cases}) < len(cases):
        raise InputError(f"{wanted.name} has several charts with one id. Give each its own.")
    version = ", ".join(sorted({case.version for case in cases})) or content_version(cases)
    chosen = sample(cases, wanted.limit)
    names = {case.id for case in chosen}
    pictures = dict(_unpacked(rows, names, scratch / "pictures"))
    printed = dict(_unpacked(_load(wanted, path, "printed"), names, scratch / "printed")) if wanted.printed else {}
    vectors = dict(_unpacked(rows, names, scratch / "vector", "vector")) if "vector" in rows.column_names else {}
    chosen = [
        replace(case, picture=pictures.get(case.id), printed=printed.get(case.id), vector=vectors.get(case.id))
        for case in chosen
    ]
    # The columns tell, since a copy may have any name. A build from someone's own sources says so in its version.
    rebuild = {"version", "failure_modes", "augmentations"} <= set(rows.column_names) and "+sources." not in version
    name = f"{wanted.name} ({wanted.config})" if wanted.config else wanted.name
    return Dataset(name, origin, version, len(rows), chosen, left_out, rebuild)


def _load(wanted: Selection, path: str, config: str | None) -> Any:
    with needs_extra("hub", f"reading {wanted.name}"):
        import datasets
    if not sys.stderr.isatty():
        datasets.disable_progress_bars()
    try:
        # Whatever the environment says, since the pictures are read from the cache's files.
        rows = datasets.load_dataset(path, config, split=wanted.split, keep_in_memory=False)
    except (OSError, ValueError, datasets.exceptions.DatasetsError) as error:
        way_out = " `make hub` stages our datasets in hub/." if path == wanted.name and not Path(path).exists() else ""
        raise InputError(f"the dataset {wanted.name} cannot be loaded: {first_line(error)}.{way_out}") from error
    if lacking := [column for column in NEEDED_COLUMNS if column not in rows.column_names]:
        raise InputError(f"{wanted.name} has no column {', '.join(lacking)}. It needs {', '.join(NEEDED_COLUMNS)}.")
    return rows


def _case(row: dict[str, Any]) -> Case:
    table, kind = row["table"] or "", (row["chart_type"] or "").casefold()
    truth = Truth.of(table, kind)
    template = row.get("template") or csv_text(truth.template())
    # A training set's prompt is a conversation.
    prompt = row["prompt"] if isinstance(row.get("prompt"), str) else template_prompt(template)
    modes = failure_modes(truth, kind) if row.get("failure_modes") is None else row["failure_modes"]
    said: dict[str, Any] = {name: str(row.get(name) or "") for name in ("version", "size", "source", "variant")}
    augmentations = tuple(row.get("augmentations") or ())
    return Case(str(row["id"]), kind, table, template, prompt, truth, tuple(modes), augmentations=augmentations, **said)


def _unpacked(rows: Any, names: set[str], folder: Path, column: str = "image") -> Iterator[tuple[str, Path]]:
    """Each wanted picture or vector file as a file, which any process can open."""
    import pyarrow as pa

    folder.mkdir()
    # Not through `rows`, whose memory map would keep every picture that was touched in this process's memory.
    for file in rows.cache_files:
        with pa.OSFile(file["filename"]) as stream:
            for batch in pa.ipc.open_stream(stream):
                for name, image in zip(map(str, batch["id"].to_pylist()), batch[column], strict=True):
                    stored = image.as_py() if name in names else None
                    content = stored.get("bytes") if isinstance(stored, dict) else stored
                    if isinstance(content, bytes) and content:
                        (path := folder / fingerprint(name)).write_bytes(content)
                        yield name, path
