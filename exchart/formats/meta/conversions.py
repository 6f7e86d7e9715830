"""From an error bar or from quartiles to a mean and a standard deviation."""

import math
import re
from statistics import NormalDist

_MEANING = re.compile(r"(?:(?P<times>[\d.]+) )?(?:(?P<level>[\d.]+)% )?(?P<name>SD|SE|CI)")


def deviations_per_arm(meaning: str, n: int | None) -> float | None:
    """What the length of an error bar's arm is multiplied by to give the SD. None where that is not known."""
    if not (parts := _MEANING.fullmatch(meaning)) or not (times := float(parts["times"] or 1)):
        return None
    if parts["name"] == "SD":
        return 1 / times
    if n is None or n < 2:
        return None
    if parts["name"] == "SE":
        return math.sqrt(n) / times
    from scipy.special import stdtrit

    level = float(parts["level"] or 95) / 100
    return math.sqrt(n) / float(stdtrit(n - 1, (1 + level) / 2)) if 0 < level < 1 else None


def from_quartiles(q1: float, median: float, q3: float, n: int) -> tuple[float, float]:
    """The mean of Luo et al. (2018) and the SD of Wan et al. (2014), which suppose a normal distribution."""
    weight = 0.7 + 0.39 / n
    width = 2 * NormalDist().inv_cdf((0.75 * n - 0.125) / (n + 0.25))
    return weight * (q1 + q3) / 2 + (1 - weight) * median, (q3 - q1) / width
