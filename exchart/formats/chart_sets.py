"""Folders of charts with their truth, as the paper's authors lay them out: `metadata.json`, `image/` and `csv/`."""

import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from exchart.core.errors import InputError

if TYPE_CHECKING:
    from exchart.core.chart import Kind

METADATA, PICTURES, TABLES = "metadata.json", "image", "csv"
PICTURE_ENDINGS = {".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".tif", ".tiff", ".bmp", ".gif"}
PICTURE_ENDINGS |= {".avif", ".heic", ".heif", ".hif"}
PICTURE_KINDS = "PNG, JPEG, WebP, TIFF, BMP, GIF, AVIF or HEIC"

# The paper's five types.
KIND_WORDS: "dict[Kind, str]" = {
    "bar": "bar|column",
    "line": "line",
    "scatter": "scatter",
    "pie": "pie|donut|doughnut",
    "radar": "radar|spider",
}


@dataclass(frozen=True)
class Listed:
    """What `metadata.json` says of a chart. Either may be empty."""

    chart_type: str
    source: str


def read_metadata(path: Path) -> dict[str, Listed]:
    """By chart id. An entry may also be the type alone."""
    listed = {}
    for name, entry in read_object(path, "an entry with `chart_type` for each picture").items():
        fields = entry if isinstance(entry, dict) else {"chart_type": entry}
        kind, source = fields.get("chart_type"), fields.get("source")
        listed[chart_id(name)] = Listed(
            kind.strip() if isinstance(kind, str) else "", source if source in ("real", "synthetic") else ""
        )
    return listed


def chart_id(name: str) -> str:
    """`image/00000.png` and `00000` name the same chart."""
    path = PurePosixPath(name)
    return path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name


def kind_named(name: str) -> "Kind | None":
    """`Bars`, `stacked_bar` and `barcharts` name one kind, while `baseline` and `bar and line` do not."""
    kinds = [
        kind
        for kind, words in KIND_WORDS.items()
        if re.search(rf"(?<![a-z])({words})(chart|plot|graph)?s?(?![a-z])", name.lower())
    ]
    return kinds[0] if len(kinds) == 1 else None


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
