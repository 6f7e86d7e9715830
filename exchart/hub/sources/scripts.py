"""Running a user's script in a process of its own, so that whatever it does costs one source."""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data

# Seconds. A chart takes one or two, but a script may first have to load and fit its data.
TIME_LIMIT = 60
# Folders of scripts also hold some that download, convert or delete, and those are not to be run.
PLOTTING = re.compile(rb"altair|matplotlib|pylab|seaborn|\bplt\b|\.plot\b")


def draw_script(path: Path, seed: int | None) -> tuple[Data, Drawing]:
    """With a seed, a variation."""
    try:
        if not PLOTTING.search(path.read_bytes()):
            raise UnusableSourceError("it does not mention Altair, matplotlib or a plot, so it was not run")
    except OSError as error:
        raise UnusableSourceError(f"it cannot be opened: {error.strerror}") from error
    with TemporaryDirectory(prefix="exchart-script-") as scratch:
        result, script = Path(scratch, "result"), path.absolute()
        # -B leaves no bytecode in the user's folder, and -P keeps their modules from shadowing ours.
        command = [sys.executable, "-B", "-P", "-m", "exchart.hub.sources.running", str(script), str(result)]
        try:
            ended = subprocess.run(
                command + ([] if seed is None else [str(seed)]),
                cwd=script.parent,
                env=os.environ | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=TIME_LIMIT,
            )
        except subprocess.TimeoutExpired as error:
            raise UnusableSourceError(f"the script drew no chart within {TIME_LIMIT} seconds") from error
        if ended.returncode or not result.exists():
            raise UnusableSourceError(f"the script's process ended with status {ended.returncode} and no chart")
        outcome: tuple[Data, Drawing] | str = pickle.loads(result.read_bytes())
    if isinstance(outcome, str):
        raise UnusableSourceError(outcome)
    return outcome
