"""A dataset in the authors' layout: `metadata.json`, `image/00000.png` and `csv/00000.csv`."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

from exchart.core.errors import InputError
from exchart.evaluation.cases import Case, Dataset, content_version, sample
from exchart.evaluation.true_tables import read_true_table
from exchart.formats.answers import csv_text
from exchart.models.prompts import template_prompt
from exchart.scoring import failure_modes
from exchart.scoring.truth import Truth

METADATA = "metadata.json"

_PICTURE_ENDING = re.compile(r"\.(png|jpe?g|webp|tiff?|bmp|gif)$", re.IGNORECASE)


def open_folder(folder: Path, limit: int | None, printed: bool) -> Dataset:
    pictures, twins, tables = (_files(folder / name) for name in ("image", "printed", "csv"))
    if printed and not twins:
        raise InputError(f"--printed needs the same charts with their values printed, in {folder / 'printed'}.")
    cases, left_out, entries = [], {}, read_object(folder / METADATA, "an entry with `chart_type` for each picture")
    for name, entry in entries.items():
        stem = chart_id(name)
        kind = entry.get("chart_type") if isinstance(entry, dict) else None
        try:
            if not isinstance(kind, str):
                raise InputError(f"{folder / METADATA}: {name} has no `chart_type`.")
            table = read_true_table(tables.get(stem, folder / "csv" / f"{stem}.csv"))
            truth, kind = Truth.of(table, kind), kind.strip().casefold()
        except InputError as error:
            left_out[stem] = str(error)
            continue
        template, modes = csv_text(truth.template()), tuple(failure_modes(truth, kind))
        source = entry["source"] if entry.get("source") in ("real", "synthetic") else ""
        prompt, picture, twin = template_prompt(template), pictures.get(stem), twins.get(stem)
        cases.append(Case(stem, kind, table, template, prompt, truth, modes, picture, twin, source=source))
    origin = "a folder in the authors' layout"
    return Dataset(str(folder), origin, content_version(cases), len(entries), sample(cases, limit), left_out)


def chart_id(name: str) -> str:
    """`image/00000.png` and `00000` name the same chart."""
    return _PICTURE_ENDING.sub("", PurePosixPath(name).name)


def read_object(path: Path, holding: str) -> dict[str, Any]:
    """A JSON file that should be one object with `holding`."""
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is no JSON ({error}). It should be one object with {holding}.") from error
    if not isinstance(content, dict) or not content:
        raise InputError(f"{path} should be one JSON object with {holding}.")
    return content


def _files(folder: Path) -> dict[str, Path]:
    """Those of the kind that the folder is for, by stem."""
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    wanted = re.compile(r"(?i)\.csv$") if folder.name == "csv" else _PICTURE_ENDING
    return {file.stem: file for file in files if wanted.search(file.name)}
