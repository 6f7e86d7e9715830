import numpy as np
import pytest
import torch

from exchart.reader.raster.network.weights import FIRST, SECOND
from exchart.training import weights
from exchart.training.markers import MarkerNetwork, marker_batches, marker_losses
from exchart.training.reader import ReaderConfig, train


@pytest.mark.parametrize("file", [FIRST.markers, SECOND.markers], ids=["first", "second"])
def test_the_network_for_markers_trains_on_from_its_shipped_file(tmp_path, file):
    batch = next(marker_batches(np.random.default_rng(1), 12))
    config = ReaderConfig("markers", tmp_path, file, steps=2, batch_size=2, learning_rate=1e-4)
    networks = weights.load(file), weights.load(train(config)), MarkerNetwork()
    with torch.no_grad():
        shipped, trained, new = (marker_losses(network.eval(), batch) for network in networks)
    assert all(shipped[name] != trained[name] and max(shipped[name], trained[name]) < 0.75 * new[name] for name in new)
