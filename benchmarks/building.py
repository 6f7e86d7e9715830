"""Times a dataset's build and takes its peak memory: `python benchmarks/building.py bench --charts 360`."""

import hashlib
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "dataset_scripts"


def main(name: str = "bench", *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([sys.executable, SCRIPTS / f"{name}.py", "--out", folder, *options], check=True)
        seconds, digest, size = time.perf_counter() - start, hashlib.sha256(), 0
        for path in sorted(Path(folder).rglob("*.*")):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
            size += path.stat().st_size
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{seconds:.0f} s, largest process {peak:.0f} MB")
    print(f"{size / 1e6:.0f} MB of files, checksum {digest.hexdigest()[:16]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
