"""The ONNX networks, loaded once in each process."""

from functools import cache
from pathlib import Path

import onnxruntime


@cache
def session(file: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Every input has another size, so a plan or a pool made for one only holds memory.
    options.enable_mem_pattern = False
    # Waiting threads of one network must not take the cores from the other.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
