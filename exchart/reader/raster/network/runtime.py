"""The ONNX networks, loaded once in each process. The main ones run on a GPU where `onnxruntime-gpu` finds one."""

import os
import sys
import threading
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

# Unless this is set as it loads, ONNX Runtime gives the machine an identifier and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

# The recognisers are run on many small crops, each of another width, and cuDNN would plan anew for every one.
ON_GPU = ("reader.onnx", "second-reader.onnx")
CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
CUDA_OPTIONS = {
    # The default times every algorithm whenever a picture has a new size.
    "cudnn_conv_algo_search": "HEURISTIC",
    # Peaks are placed to a fraction of a pixel, and TF32 keeps only three digits.
    "use_tf32": "0",
    # A batch's workers share the GPU, so none takes more memory than it needs.
    "arena_extend_strategy": "kSameAsRequested",
    "cudnn_conv_use_max_workspace": "0",
}
_LOCKS: dict[Path, threading.Lock] = {}


class Network:
    """A GPU that cannot be used, or that other workers have filled, costs no chart: the CPU takes over."""

    def __init__(self, file: Path, threads: int) -> None:
        self._file, self._threads = file, threads
        self._on_gpu = file.name in ON_GPU and _wants_gpu()
        try:
            self._session = self._load()
        # ONNX Runtime's errors have no base class of their own.
        except Exception as error:
            self._leave_gpu(error)

    def run(self, outputs: list[str] | None, inputs: dict[str, Any]) -> list[Any]:
        try:
            return list(self._session.run(outputs, inputs))
        except Exception as error:
            self._leave_gpu(error)
        return self.run(outputs, inputs)

    def get_modelmeta(self) -> Any:
        return self._session.get_modelmeta()

    def _load(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.log_severity_level = 3
        # Every input has another size, so a plan or a pool made for one only holds memory.
        options.enable_mem_pattern = False
        # Waiting threads of one network must not take the cores from the other.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if self._on_gpu:
            # It finds the CUDA libraries that pip installed, and prints what is missing where the table goes.
            with redirect_stdout(sys.stderr):
                onnxruntime.preload_dlls()
        providers = [(CUDA, CUDA_OPTIONS), CPU] if self._on_gpu else [CPU]
        # Its own fallback prints there too, and does not cover a lack of memory.
        return onnxruntime.InferenceSession(self._file, options, providers=providers, enable_fallback=False)

    def _leave_gpu(self, error: Exception) -> None:
        if not self._on_gpu:
            raise error
        self._on_gpu = False
        cause = " ".join(str(error).split())
        print(f"The reader goes on with the CPU, since the GPU cannot be used: {cause}", file=sys.stderr)
        self._session = self._load()


def session(file: Path, threads: int) -> Network:
    """Waits for one that another thread is loading."""
    with _LOCKS.setdefault(file, threading.Lock()):
        return _loaded(file, threads)


@cache
def _loaded(file: Path, threads: int) -> Network:
    return Network(file, threads)


def _wants_gpu() -> bool:
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    return not hidden and CUDA in onnxruntime.get_available_providers()
