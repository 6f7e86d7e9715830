"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFT_PATTERN = f".{'[0-9a-f]' * 16}.part"


def write_atomically(path: Path, content: bytes) -> None:
    """An interrupted write leaves the old file as it was."""
    with drafted(path, content) as draft:
        draft.replace(path)


@contextmanager
def drafted(path: Path, content: bytes, durable: bool = False) -> Iterator[Path]:
    """A hidden file beside `path`, ready to replace it. A `durable` one is on the disk, and outlasts a power cut."""
    # Not `tempfile`, whose files only their owner may read.
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
