import os

# Some tests load these libraries before the package can turn their reports off.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# Side by side, each worker has one core. Torch's threads slow to a crawl when they wait for each other on a busy one.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"))

# Whole files are handed to the workers in turn, so the longest must not come last.
LONGEST = ("training/finetune/test_launch.py", "models/test_local.py", "review/", "hub/", "training/", "cli/")


def pytest_collection_modifyitems(items):
    def turn(item):
        return next((i for i, start in enumerate(LONGEST) if item.nodeid.startswith(f"tests/{start}")), len(LONGEST))

    if "PYTEST_XDIST_WORKER" in os.environ:
        items.sort(key=turn)
