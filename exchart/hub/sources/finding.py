"""Which files in a folder are sources."""

import json
import os
from pathlib import Path

from exchart.formats.chart_sets import PICTURE_ENDINGS
from exchart.pipeline.batch.jobs import OVERLAY

# A specification has one of these at its top.
VIEW_KEYS = {"mark", "marks", "layer", "spec", "concat", "hconcat", "vconcat"}
TOOL_FOLDERS = {"__pycache__", "__MACOSX", "node_modules"}


def find_sources(folder: Path) -> list[Path]:
    """Scripts, specifications and images at any depth, but for hidden ones and those of installed packages."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if _is_the_users(Path(parent, name))]
        found += [path for name in files if _is_source(path := Path(parent, name))]
    return sorted(found)


def _is_the_users(folder: Path) -> bool:
    is_environment = any(os.path.lexists(folder / sign) for sign in ("pyvenv.cfg", "conda-meta"))
    return not (folder.name.startswith(".") or folder.name in TOOL_FOLDERS or is_environment)


def _is_source(path: Path) -> bool:
    name, ending = path.name.lower(), path.suffix.lower()
    if name.startswith(".") or name.endswith(OVERLAY) or name == "__init__.py":
        return False
    if ending == ".json":
        return name.endswith(".vl.json") or _is_specification(path)
    return ending == ".py" or ending in PICTURE_ENDINGS


def _is_specification(path: Path) -> bool:
    """A damaged one counts too, so that the user hears what is wrong with it."""
    try:
        content = path.read_bytes()
    except OSError:
        return True
    try:
        top = json.loads(content)
    except ValueError:
        return b"vega-lite" in content or b'"encoding"' in content
    # A table kept column by column may have a column of that name, but has no `data`.
    return isinstance(top, dict) and (
        "vega" in str(top.get("$schema")) or (bool(VIEW_KEYS & set(top)) and '"data"' in json.dumps(top))
    )
