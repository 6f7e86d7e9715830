"""How many CPUs this process can really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

# Where a container's share of the machine is written, as a quota and a period: in cgroup 2, and in cgroup 1.
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def usable_cpus(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        # Without a limit the files are missing, or the quota is `max` or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in names).split())
            if quota > 0:
                count = min(count, math.ceil(quota / period))
    return count
