import numpy as np
import torch

from exchart.reader.raster.ocr.alphabets import WEIGHTS
from exchart.training import weights
from exchart.training.alphabets import AlphabetNetwork, alphabet_batches
from exchart.training.numerals import numeral_losses
from exchart.training.reader import ReaderConfig, train


def test_the_network_of_alphabets_trains_on_from_its_shipped_file(tmp_path):
    batch = next(alphabet_batches(np.random.default_rng(5), 24))
    config = ReaderConfig("alphabets", tmp_path, WEIGHTS, steps=2, batch_size=2, learning_rate=1e-4)
    networks = weights.load(WEIGHTS), weights.load(train(config)), AlphabetNetwork()
    with torch.no_grad():
        shipped, trained, new = (numeral_losses(network.eval(), batch)["letters"] for network in networks)
    assert shipped != trained and max(shipped, trained) < 0.1 * new


def test_all_shipped_weights_together_are_small():
    assert sum(file.stat().st_size for file in WEIGHTS.parent.glob("*.onnx")) < 20e6
