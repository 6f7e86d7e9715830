import logging
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch

from exchart.reader.raster.network.weights import FIRST
from exchart.reader.raster.ocr import numerals
from exchart.synth import BENCHMARK_SEEDS
from exchart.training import batches, weights
from exchart.training.losses import losses
from exchart.training.network import Network
from exchart.training.numerals import NumeralNetwork, numeral_batches, numeral_losses
from exchart.training.reader import ReaderConfig, train


def test_the_shipped_file_is_the_network_that_training_goes_on_from():
    ink = np.random.default_rng(0).normal(0, 0.3, (1, 3, 96, 160)).astype(np.float32)
    with torch.no_grad():
        ours = weights.load(FIRST.reader).eval()(torch.from_numpy(ink))
    for shipped, loaded in zip(onnxruntime.InferenceSession(FIRST.reader).run(None, {"ink": ink}), ours, strict=True):
        np.testing.assert_allclose(shipped, loaded, atol=2e-3)


def test_the_shipped_weights_agree_with_the_targets_far_better_than_new_ones():
    batch = next(batches.batches(np.random.default_rng(0), 4))
    with torch.no_grad():
        trained, new = (losses(network.eval(), batch) for network in (weights.load(FIRST.reader), Network()))
    assert all(trained[name] < 0.5 * new[name] for name in new)


def test_a_stopped_run_goes_on_and_moves_every_weight(tmp_path, caplog):
    config = ReaderConfig(out=tmp_path, start=FIRST.reader, steps=2, batch_size=1, warm_up_steps=1, save_every=1)
    train(config)
    with caplog.at_level(logging.INFO):
        result = train(replace(config, steps=4))
    assert [line.split(",")[0] for line in caplog.messages if line.startswith("step")] == ["step 3", "step 4"]
    before, after = weights.load(FIRST.reader), weights.load(result)
    for (name, old), new in zip(before.named_parameters(), after.parameters(), strict=True):
        assert not torch.equal(old, new) and torch.allclose(old, new, atol=0.05), name


def test_training_draws_no_reserved_seed(monkeypatch):
    seeds, generate = [], batches.generate
    monkeypatch.setattr(batches, "generate", lambda seed, *more: seeds.append(seed) or generate(seed, *more))
    stream = batches.batches(np.random.default_rng(0), 1)
    while len(seeds) < 12:
        next(stream)
    assert not any(seed in BENCHMARK_SEEDS for seed in seeds)
    assert max(seeds) == pytest.approx(BENCHMARK_SEEDS.start, rel=0.5)


def test_the_recogniser_of_numbers_trains_on_from_its_shipped_file(tmp_path):
    batch = next(numeral_batches(np.random.default_rng(0), 16))
    config = ReaderConfig("numerals", tmp_path, numerals.WEIGHTS, steps=2, batch_size=4, learning_rate=1e-4)
    networks = weights.load(numerals.WEIGHTS), weights.load(train(config)), NumeralNetwork()
    with torch.no_grad():
        shipped, trained, new = (numeral_losses(network.eval(), batch)["letters"] for network in networks)
    assert shipped != trained and max(shipped, trained) < 0.1 * new
    assert FIRST.reader.stat().st_size + numerals.WEIGHTS.stat().st_size < 12e6


def test_a_run_pauses_when_asked_and_ends_when_its_minutes_are_spent(tmp_path, caplog):
    config = ReaderConfig("numerals", tmp_path, numerals.WEIGHTS, steps=1000, batch_size=2, pause_after=0)
    with caplog.at_level(logging.INFO):
        for own in (config, config, replace(config, minutes=1e-9)):
            train(own)
    assert [line.split(",")[0] for line in caplog.messages if line.startswith("step")] == ["step 1", "step 2"]


def test_a_checkpoint_without_minutes_is_resumed(tmp_path, caplog):
    config = ReaderConfig("numerals", tmp_path, numerals.WEIGHTS, steps=1, batch_size=2)
    train(config)
    torch.save(torch.load(tmp_path / "checkpoint.pt")[:2], tmp_path / "checkpoint.pt")
    with caplog.at_level(logging.INFO):
        train(replace(config, steps=2))
    assert [line.split(",")[0] for line in caplog.messages if line.startswith("step")] == ["step 2"]


def test_an_export_with_kernels_in_16_bits_gives_the_same_heat(tmp_path):
    ink = next(batches.batches(np.random.default_rng(0), 1)).ink.float().permute(0, 3, 1, 2).numpy()
    weights.export(weights.load(FIRST.reader), halved := tmp_path / "reader.onnx")
    before, after = (
        onnxruntime.InferenceSession(file).run(["heat"], {"ink": ink})[0] for file in (FIRST.reader, halved)
    )
    assert halved.stat().st_size < 4e6 and before.max() > 0.5
    np.testing.assert_allclose(after, before, atol=0.02)
