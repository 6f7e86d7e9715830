"""The charts of a folder in the authors' layout."""

from collections.abc import Container
from pathlib import Path

from exchart.core.errors import InputError
from exchart.evaluation.cases import Case, Dataset, content_version, sample
from exchart.formats.answers import csv_text
from exchart.formats.chart_sets import METADATA, PICTURE_ENDINGS, PICTURES, TABLES, kind_named, read_metadata
from exchart.formats.true_tables import read_true_table
from exchart.models.prompts import template_prompt
from exchart.scoring import failure_modes
from exchart.scoring.truth import Truth


def open_folder(folder: Path, limit: int | None, printed: bool) -> Dataset:
    pictures, with_values = (_files(folder / name, PICTURE_ENDINGS) for name in (PICTURES, "printed"))
    if printed and not with_values:
        raise InputError(f"--printed needs the same charts with their values printed, in {folder / 'printed'}.")
    cases, left_out, entries, tables = [], {}, read_metadata(folder / METADATA), _files(folder / TABLES, {".csv"})
    for stem, entry in entries.items():
        kind = kind_named(entry.chart_type) or entry.chart_type.casefold()
        try:
            if not kind:
                raise InputError(f"{folder / METADATA}: {stem} has no `chart_type`.")
            table = read_true_table(tables.get(stem, folder / TABLES / f"{stem}.csv"))
            truth = Truth.of(table, kind)
        except InputError as error:
            left_out[stem] = str(error)
            continue
        template, modes = csv_text(truth.template()), tuple(failure_modes(truth, kind))
        prompt, files = template_prompt(template), (pictures.get(stem), with_values.get(stem))
        cases.append(Case(stem, kind, table, template, prompt, truth, modes, *files, source=entry.source))
    origin = "a folder in the authors' layout"
    return Dataset(str(folder), origin, content_version(cases), len(entries), sample(cases, limit), left_out)


def _files(folder: Path, endings: Container[str]) -> dict[str, Path]:
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return {file.stem: file for file in files if file.suffix.lower() in endings}
