"""Fit the logistic model that turns the verifier's evidence into a confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats

# How firmly each weight is held to its prior.
RIDGE = 1.5
# Evidence against a chart keeps some weight even where the examples seldom show it.
PRIOR = dict.fromkeys(("broken law", "miscoloured", "misnamed", "any mark undrawn", "any ink left", "key unused"), -1.0)


@dataclass(frozen=True)
class Example:
    """One reading of a chart whose true table is known."""

    # As in `Evidence.features`.
    features: dict[str, float]
    is_right: bool
    # The paper or the drawing program. Charts of one source are alike, so they are held out together.
    source: str
    weight: float = 1.0


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    """The weights for one model of `reader/verify/confidence.json`, by Newton's method."""
    names = ["bias", *sorted({name for one in examples for name in one.features} | set(PRIOR))]
    table, prior = _table(examples, names), np.array([PRIOR.get(name, 0) for name in names])
    rights, counts = np.array([(one.is_right, one.weight) for one in examples]).T
    ridge, weights = np.diag([0.01] + [RIDGE] * (len(names) - 1)), np.zeros(len(names))
    for _ in range(25):
        chances = 1 / (1 + np.exp(-table @ weights))
        slope = table.T @ (counts * (chances - rights)) + ridge @ (weights - prior)
        weights -= np.linalg.solve((table.T * counts * chances * (1 - chances)) @ table + ridge, slope)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def held_out(examples: Sequence[Example], folds: int = 8) -> Iterator[tuple[set[str], dict[str, float]]]:
    """Groups of sources, each with the weights that were fitted without it."""
    sources = sorted({one.source for one in examples})
    for fold in range(folds):
        own = set(sources[fold::folds])
        yield own, fitted([one for one in examples if one.source not in own])


def _table(examples: Sequence[Example], names: Sequence[str]) -> Floats:
    return np.array([[1.0, *(one.features.get(name, 0) for name in names[1:])] for one in examples])
