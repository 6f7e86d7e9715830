"""Training the reader's networks. A run that is stopped goes on from its last checkpoint."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from exchart.synth.tools import TOOLS
from exchart.training import weights
from exchart.training.alphabets import AlphabetNetwork, alphabet_batches
from exchart.training.batches import batches
from exchart.training.feeding import fed
from exchart.training.losses import losses
from exchart.training.markers import MarkerNetwork, marker_batches, marker_losses
from exchart.training.network import Network
from exchart.training.numerals import NumeralNetwork, numeral_batches, numeral_losses
from exchart.training.real_tools import store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReaderConfig:
    # The network that finds a chart's parts, or one of those for its numbers, its scripts and its markers.
    network: Literal["reader", "numerals", "alphabets", "markers"] = "reader"
    # Where the checkpoint and the exported ONNX file go.
    out: Path = Path("runs/reader")
    # An ONNX file to go on from; without one, training starts afresh.
    start: Path | None = None
    steps: int = 30_000
    # The run and its rates are fitted into so many minutes, if its steps would take longer.
    minutes: float = math.inf
    # It stops with a checkpoint after so many minutes, for a machine that limits its jobs, and goes on when run again.
    pause_after: float = math.inf
    batch_size: int = 4
    learning_rate: float = 2e-3
    weight_decay: float = 0.03
    warm_up_steps: int = 100
    # The rate falls to nothing over this last share of the steps.
    decay_share: float = 0.5
    # Over this last share the batch norms use their running statistics, as they will when reading.
    frozen_share: float = 0.2
    save_every: int = 250
    # Processes that draw charts. With 0, the training process does.
    workers: int = 0
    # How often a batch may be shown again, on average, while the next is not ready.
    repeats: int = 0
    seed: int = 0
    # The share of the main network's pictures that real tools draw, and the folder that keeps their labelled charts.
    real_share: float = 0
    real_folder: Path = Path("runs/real-tools")
    # Before the first step, each of these tools draws so many charts, unless the folder has them.
    real_tools: tuple[str, ...] = TOOLS
    real_count: int = 300

    def share_left(self, steps: int, minutes: float) -> float:
        return 1 - max(steps / self.steps, minutes / self.minutes)


@dataclass(frozen=True)
class Course:
    network: Callable[[], nn.Module]
    batches: Callable[[np.random.Generator, int], Iterator[Any]]
    losses: Callable[[Any, Any], dict[str, torch.Tensor]]


COURSES = {
    "reader": Course(Network, batches, losses),
    "numerals": Course(NumeralNetwork, numeral_batches, numeral_losses),
    "alphabets": Course(AlphabetNetwork, alphabet_batches, numeral_losses),
    "markers": Course(MarkerNetwork, marker_batches, marker_losses),
}


class Pictures(torch.utils.data.IterableDataset[Any]):
    def __init__(self, config: ReaderConfig, step: int) -> None:
        self.config, self.step = config, step
        self.batches = COURSES[config.network].batches
        if config.network == "reader" and config.real_share:
            store.collect(config.real_folder, config.real_count, config.real_tools)
            self.batches = partial(batches, real=store.load(config.real_folder), real_share=config.real_share)

    def __iter__(self) -> Iterator[Any]:
        if worker := torch.utils.data.get_worker_info():
            cv2.setNumThreads(1)
        return self.batches(
            np.random.default_rng([self.config.seed, self.step, worker.id if worker else 0]), self.config.batch_size
        )


class Optimiser:
    """Muon for the hidden convolutions, which learn from far fewer pictures with it, and AdamW for the rest."""

    def __init__(self, network: nn.Module, config: ReaderConfig) -> None:
        named = dict(network.named_parameters())
        self.hidden = [
            p for name, p in named.items() if p.ndim == 4 and name.startswith(("down", "up")) and p.shape[1] > 4
        ]
        rest = [p for p in named.values() if not any(p is other for other in self.hidden)]
        # Muon takes matrices: these are views of the kernels.
        self.matrices = [p.detach().permute(0, 2, 3, 1).view(len(p), -1) for p in self.hidden]
        self.parts = [
            torch.optim.Muon(self.matrices, weight_decay=config.weight_decay, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
        ]

    def step(self, rate: float) -> None:
        for kernel, matrix in zip(self.hidden, self.matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def train(config: ReaderConfig) -> Path:
    """Returns the exported network."""
    started, device = time.perf_counter(), torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(config.seed)
    course = COURSES[config.network]
    network = weights.load(config.start) if config.start else course.network()
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    optimiser, step, minutes = Optimiser(network, config), 0, 0.0
    saved: list[nn.Module | torch.optim.Optimizer] = [network, average, *optimiser.parts]
    checkpoint, exported = config.out / "checkpoint.pt", config.out / f"{config.network}.onnx"
    config.out.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        # A checkpoint of 0.1.0 has no minutes.
        step, states, *spent = torch.load(checkpoint, map_location=device)
        minutes = sum(spent)
        for part, state in zip(saved, states, strict=True):
            part.load_state_dict(state)
    if config.share_left(step, minutes) <= 0:
        return exported
    drawn = torch.utils.data.DataLoader(
        Pictures(config, step),
        batch_size=None,
        num_workers=config.workers,
        pin_memory=device.type == "cuda",
        in_order=not config.repeats,
    )
    history, since, earlier, halved = defaultdict(list), time.perf_counter(), minutes, has_bfloat16(device)
    for batch in fed(drawn, device, config.repeats, np.random.default_rng(config.seed)):
        left = config.share_left(step, minutes)
        network.train(left > config.frozen_share)
        with torch.autocast(device.type, torch.bfloat16, enabled=halved):
            parts = course.losses(network, batch)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
        running = (time.perf_counter() - started) / 60
        step, minutes = step + 1, earlier + running
        optimiser.step(config.learning_rate * min(1, step / config.warm_up_steps, left / config.decay_share))
        last = config.share_left(step, minutes) <= 0 or running > config.pause_after
        if step % 4 == 0 or last:
            average.update_parameters(network)
        for name, loss in parts.items():
            history[name].append(loss.detach())
        if step % config.save_every == 0 or last:
            torch.save((step, [part.state_dict() for part in saved], minutes), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            weights.export(average.module, exported)
            speed = len(history[next(iter(parts))]) * config.batch_size / (time.perf_counter() - since)
            means = ", ".join(f"{name} {torch.stack(own).mean():.3f}" for name, own in history.items())
            log.info("step %d, %.1f pictures/s: %s", step, speed, means)
            history, since = defaultdict(list), time.perf_counter()
        if last:
            break
    return exported


def has_bfloat16(device: torch.device) -> bool:
    """Where it is only emulated, it is slower than 32 bits."""
    return torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
