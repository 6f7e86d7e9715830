"""Fit the logistic model that turns the verifier's evidence into a confidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from exchart.core.record import Floats

# How firmly each weight is held to its prior, and to its earlier value.
RIDGE, HELD = 1.5, 4
# Evidence against a chart keeps some weight even where the examples seldom show it.
PRIOR = dict.fromkeys(("broken law", "miscoloured", "misnamed", "any mark undrawn", "any ink left", "key unused"), -1.0)
# The starts of the features that may speak for a chart. Any other is a fault, and can only speak against it.
HARMLESS = ("bias", "kind: ", "some agree", "share that agree", "values printed", "error bars", "samples", "series")


@dataclass(frozen=True)
class Example:
    """One reading of a chart whose true table is known."""

    # As in `Evidence.features`.
    features: dict[str, float]
    is_right: bool
    # The paper or the drawing program. Charts of one source are alike, so they are held out together.
    source: str
    weight: float = 1.0


def fitted(examples: Sequence[Example], earlier: Mapping[str, float] | None = None) -> dict[str, float]:
    """The weights for one model of `reader/verify/confidence.json`. They keep near any that were fitted `earlier`."""
    start, firmness = (earlier, HELD) if earlier else (PRIOR, RIDGE)
    names = ["bias", *sorted({*(name for one in examples for name in one.features), *start} - {"bias"})]
    table, prior = _table(examples, names), np.array([start.get(name, 0) for name in names])
    rights, counts = np.array([(one.is_right, one.weight) for one in examples]).T
    ridge = np.array([0.01] + [firmness] * (len(names) - 1))

    def cost(weights: Floats) -> tuple[float, Floats]:
        odds, away = table @ weights, weights - prior
        loss = counts @ (np.logaddexp(0, odds) - rights * odds) + ridge @ away**2 / 2
        return float(loss), table.T @ (counts * (expit(odds) - rights)) + ridge * away

    bounds = [(None, None if name.startswith(HARMLESS) else 0) for name in names]
    weights = minimize(cost, prior, jac=True, bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def held_out(
    examples: Sequence[Example], earlier: Mapping[str, float] | None = None, folds: int = 8
) -> Iterator[tuple[set[str], dict[str, float]]]:
    """Groups of sources, each with the weights that were fitted without it."""
    sources = sorted({one.source for one in examples})
    for fold in range(folds):
        own = set(sources[fold::folds])
        yield own, fitted([one for one in examples if one.source not in own], earlier)


def _table(examples: Sequence[Example], names: Sequence[str]) -> Floats:
    return np.array([[1.0, *(one.features.get(name, 0) for name in names[1:])] for one in examples])
