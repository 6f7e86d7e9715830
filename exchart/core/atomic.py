"""Writing a file whole or not at all."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """An interrupted write leaves the old file as it was."""
    # Not `tempfile`, whose files only their owner may read.
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
