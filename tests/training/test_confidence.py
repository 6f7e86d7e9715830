import numpy as np
from pytest import approx

from exchart.training.confidence import Example, fitted, held_out


def examples(count):
    random = np.random.default_rng(0)
    inks = random.random(count)
    rights = random.random(count) < 1 / (1 + np.exp(4 * inks - 2))
    return [Example({"ink left": inks[i]}, rights[i], f"paper {i % 8}") for i in range(count)]


def test_the_true_weights_are_found():
    weights = fitted(examples(5000))
    assert (weights["bias"], weights["ink left"]) == approx((2, -4), abs=0.3)


def test_a_source_has_no_say_in_the_weights_that_judge_it():
    own = [*examples(200), Example({"odd": 1}, False, "paper 0")]
    assert ["odd" in weights for _, weights in held_out(own)] == [False] + [True] * 7


def test_a_fault_never_speaks_for_a_chart():
    lucky = [Example({"ink left": float(right)}, right, "paper") for right in [True, False] * 50]
    assert fitted(lucky)["ink left"] == 0


def test_earlier_weights_stay_where_the_examples_are_silent():
    assert fitted(examples(200), {"bias": 2, "misnamed": -2.5})["misnamed"] == -2.5
