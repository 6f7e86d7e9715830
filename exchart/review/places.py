"""Where a session keeps the charts that it reads, and the files that are dropped on its page."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from exchart.core.atomic import write_atomically
from exchart.pipeline.output.folder import LEDGER, free_path

DEFAULT_OUT = "exchart-out"
_DROPPED = "pictures"


def default_out(inputs: Sequence[Path]) -> Path:
    """A folder of its own beside the first input, unless that lies in an output folder, or in a read-only one."""
    home = Path() if not inputs else inputs[0] if inputs[0].is_dir() else inputs[0].parent
    if inputs and (home / LEDGER).is_dir():
        return home
    return (home if os.access(home, os.W_OK) else Path()) / DEFAULT_OUT


def as_shown(path: Path) -> str:
    whole, home = path.resolve(), Path.home()
    return str("~" / whole.relative_to(home) if whole.is_relative_to(home) else whole)


def dropped_files(out: Path) -> list[Path]:
    return sorted(path for path in (out / _DROPPED).glob("[!.]*") if path.is_file())


def keep_dropped(out: Path, name: str, content: bytes) -> Path:
    """The same content under the same name is the same file, so its chart opens as it was left."""
    safe = Path(re.sub(r"[^\w.()+ -]", "_", name)[-100:].strip(". ") or "dropped")
    folder = out / _DROPPED
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.glob(f"{safe.stem}*{safe.suffix}"):
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return path
    path = free_path(folder, safe.stem, safe.suffix)
    write_atomically(path, content)
    return path
