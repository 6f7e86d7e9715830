"""From the files and folders that were named to the saved charts and WebPlotDigitizer projects in them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.faults import is_file_name
from exchart.core.saving import MAX_BYTES, chart_of, read_json
from exchart.formats.sources import relocated
from exchart.formats.wpd import is_project, is_project_archive, read_project
from exchart.pipeline.batch.inputs import files_in
from exchart.pipeline.batch.jobs import DOCUMENT, SAVED_ENDINGS
from exchart.pipeline.output.folder import Receipt, read_receipt


@dataclass(frozen=True)
class Saved:
    path: Path
    # A list is what `exchart export` makes of several charts.
    form: Literal["chart", "list", "project"]
    # What a queue needs to know of a chart before it is opened.
    status: str = "failed"
    reviewed: bool = False
    # The real paths of the picture and the project that it was made from.
    origins: tuple[str, ...] = ()
    source: Source = field(default_factory=Source)
    confidence: float | None = None

    def charts(self) -> list[Chart]:
        if self.form == "project":
            return read_project(self.path)
        fields = read_json(self.path)
        documents = fields if self.form == "list" else [fields]
        return [relocated(chart_of(document, self.path), self.path) for document in documents]


def find_saved(paths: Iterable[Path], skipped: Iterable[Path] = ()) -> list[Saved]:
    """Each once. A named .json or .tar file always counts, and a folder is searched to any depth.

    The search passes over other programs' files, over our exports where there are saved charts, and over a project
    that a chart was already imported from.
    """
    found: dict[str, Saved] = {}
    named, passed_over = set(), list(skipped)
    for path in paths:
        if path.is_dir():
            inside = list(_search(path, passed_over))
            has_charts = any(saved.form == "chart" for saved in inside)
            found |= {os.path.realpath(one.path): one for one in inside if not (has_charts and _is_our_export(one))}
        elif path.suffix.lower() in SAVED_ENDINGS:
            named.add(os.path.realpath(path))
            found[os.path.realpath(path)] = _recognised(path) or Saved(path, _form_by_ending(path))
    imported = {origin for saved in found.values() for origin in saved.origins} - named
    return [saved for real, saved in found.items() if real not in imported]


def _search(top: Path, skipped: Iterable[Path]) -> Iterator[Saved]:
    for path in files_in(top, skipped):
        # An edited file that `extract` has set aside is an earlier state of a chart that is still there.
        if path.suffix.lower() not in SAVED_ENDINGS or re.search(r"\.edited(~\d+)?\.json$", path.name):
            continue
        if saved := _recognised(path):
            yield saved
        elif DOCUMENT in (read_receipt(path.parent, path.stem) or Receipt()).written:
            # It is damaged, which opening it will tell.
            yield Saved(path, "chart")


def _form_by_ending(path: Path) -> Literal["chart", "project"]:
    return "project" if path.suffix.lower() == ".tar" else "chart"


def _is_our_export(saved: Saved) -> bool:
    if saved.form != "project":
        return saved.form == "list"
    with saved.path.open("rb") as file:
        return b'"chartType"' in file.read(4096)


def _recognised(path: Path) -> Saved | None:
    with suppress(InputError, OSError):
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            return None
        if _form_by_ending(path) == "project":
            return Saved(path, "project") if is_project_archive(path) else None
        fields = read_json(path)
        if is_project(fields):
            return Saved(path, "project")
        if isinstance(fields, list) and fields and all(map(_is_chart, fields)):
            return Saved(path, "list")
        if _is_chart(fields):
            status, source = str(fields.get("status", "ok")), _source(fields)
            reviewed, sure = fields.get("reviewed") is True, fields.get("confidence")
            confidence = sure if isinstance(sure, float) and 0 <= sure <= 1 else None
            return Saved(path, "chart", status, reviewed, _origins(path, source), source, confidence)
    return None


def _is_chart(fields: Any) -> bool:
    if not isinstance(fields, dict) or type(fields.get("version")) is not int:
        return False
    return "series" in fields or (fields.get("status") == "failed" and "reasons" in fields)


def _source(fields: dict[str, Any]) -> Source:
    # Opening the chart tells what is wrong with it.
    with suppress(ValueError):
        return Source.model_validate(fields.get("source", {}))
    return Source()


def _origins(path: Path, source: Source) -> tuple[str, ...]:
    files = (source.file, (read_receipt(path.parent, path.stem) or Receipt()).picture)
    return tuple(os.path.realpath(path.parent / file) for file in files if file and is_file_name(file))
