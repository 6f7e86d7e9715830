import os
import subprocess
import sys

import numpy as np
import pytest

from exchart.reader.raster.network import runtime
from exchart.reader.raster.network.weights import FIRST
from exchart.reader.raster.ocr import numerals


def test_onnx_runtime_keeps_no_record_of_the_machine(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    code = f"from {runtime.__name__} import Path, session; session(Path({str(numerals.WEIGHTS)!r}), 1)"
    subprocess.run([sys.executable, "-c", code], env=environment | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def gpu(monkeypatch):
    """Pretends that the GPU's build is installed, and notes what is asked of it. The CPU does the work."""
    real, asked = runtime.onnxruntime.InferenceSession, {"providers": [], "fails": ""}

    class Session(real):
        def __init__(self, file, options, providers, **more):
            asked["providers"].append(providers[0])
            self.on_gpu = providers[0] != runtime.CPU
            self.attempt("load")
            super().__init__(file, options, providers=[runtime.CPU], **more)

        def run(self, *arguments):
            self.attempt("run")
            return super().run(*arguments)

        def attempt(self, step):
            if self.on_gpu and asked["fails"] == step:
                raise RuntimeError("out of memory")

    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", lambda: [runtime.CUDA, runtime.CPU])
    monkeypatch.setattr(runtime.onnxruntime, "preload_dlls", lambda: print("Failed to load"))
    monkeypatch.setattr(runtime.onnxruntime, "InferenceSession", Session)
    return asked


def test_only_the_main_network_asks_for_the_gpu_and_only_while_it_is_visible(gpu, monkeypatch):
    runtime.Network(FIRST.reader, 1)
    runtime.Network(numerals.WEIGHTS, 1)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    runtime.Network(FIRST.reader, 1)
    assert gpu["providers"] == [(runtime.CUDA, runtime.CUDA_OPTIONS), runtime.CPU, runtime.CPU]


@pytest.mark.parametrize("step", ["load", "run"])
def test_a_full_gpu_costs_no_chart_and_writes_nothing_into_the_table(gpu, capsys, step):
    gpu["fails"] = step
    network = runtime.Network(FIRST.reader, 1)
    ink = {"ink": np.zeros([1, network._session.get_inputs()[0].shape[1], 64, 64], np.float32)}
    assert all(np.isfinite(output).all() for output in network.run(None, ink))
    printed = capsys.readouterr()
    assert not printed.out and printed.err.count("goes on with the CPU") == 1
    with pytest.raises(ValueError, match="ink"):
        network.run(None, {})
