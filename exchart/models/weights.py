"""Where a local model's files are, and what tells them from any others. It is known before torch is loaded."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

from exchart.core.errors import InputError


@dataclass(frozen=True)
class Weights:
    """Where a model's files are: a folder, or a Hub id at one commit."""

    source: str
    commit: str | None
    # Changes when the weights do. It goes into reports, and so holds no path.
    identity: str
    # What an adapter is put on.
    base: "Weights | None" = None


def find_weights(name: str, revision: str | None = None) -> Weights:
    folder = Path(name).expanduser()
    if folder.is_dir() and revision:
        raise InputError(f"{name} is a folder, which has no revisions. Leave out --revision.")
    if not folder.is_dir() and (folder.exists() or name.startswith((".", "/", "~")) or name.count("/") > 1):
        raise InputError(f"{name}: there is no such folder. A model is a folder, or a Hub id such as ORG/NAME.")
    source = str(folder) if folder.is_dir() else name
    with naming_faults(name):
        config = model_file(source, revision, "adapter_config.json") or model_file(source, revision, "config.json")
    if config is None:
        raise InputError(f"{name} is no model: it has neither a config.json nor an adapter_config.json.")
    # The Hub's cache keeps each commit's files in a folder named after it.
    commit = None if folder.is_dir() else config.parent.name
    identity = f"{name}@{commit}" if commit else f"{folder.resolve().name}@{_stamp(folder)}"
    if config.name == "config.json":
        return Weights(source, commit, identity)
    try:
        adapter = json.loads(config.read_bytes())
        if adapter["base_model_name_or_path"] in (None, "", name):
            raise ValueError("it names none")
        base = find_weights(adapter["base_model_name_or_path"], adapter.get("revision"))
    except (ValueError, KeyError) as error:
        raise InputError(f"the adapter {name} needs the base model that {config} names: {error}") from error
    return Weights(source, commit, f"{identity} on {base.identity}", base)


def model_file(source: str, revision: str | None, name: str) -> Path | None:
    from transformers.utils import cached_file

    path = cached_file(source, name, revision=revision, _raise_exceptions_for_missing_entries=False)
    return Path(path) if path else None


def _stamp(folder: Path) -> str:
    """By place, sizes and times, since reading 16 GB to hash them would take longer than loading them."""
    files = sorted(file for file in folder.iterdir() if file.suffix in (".safetensors", ".bin", ".json", ".jinja"))
    facts = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


@contextmanager
def naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        raise InputError(f"the model {name} cannot be loaded: {first_line(error)}.") from error


def first_line(error: Exception) -> str:
    return shorten(str(error).strip().partition("\n")[0], 300, placeholder=" …").rstrip(".") or type(error).__name__
