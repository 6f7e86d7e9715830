"""A file is known by its content."""

import hashlib
from contextlib import suppress
from pathlib import Path


def digest(path: Path) -> str:
    """A file's SHA-256; empty when it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
