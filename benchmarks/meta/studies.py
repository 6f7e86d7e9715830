"""Made-up experiments: their samples, how each is plotted, and what its caption says."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

CATEGORIES = (
    ("Control", "Low dose", "Mid dose", "High dose"),
    ("Sham", "Vehicle", "Treated"),
    ("Oak", "Ash", "Elm", "Pine", "Birch"),
    ("Liver", "Kidney", "Heart", "Lung"),
    ("Young", "Adult", "Aged"),
    ("Forest", "Meadow", "Marsh", "Field"),
)
SERIES = (("WT", "KO"), ("Male", "Female"), ("Placebo", "Drug"), ("Wet", "Dry", "Shaded"))
OUTCOMES = ("Body weight (g)", "Glucose (mg/dL)", "Relative expression", "Root length (cm)", "Latency (s)")
SPREADS = {
    "SD": ("Data are mean ± SD.", "Error bars show standard deviations.", "Values are means ± s.d."),
    "SE": ("Data are mean ± SEM.", "Error bars indicate the standard error of the mean.", "Means ± SE are shown."),
    "CI": ("Error bars are 95% confidence intervals.", "Shown are means with 95% CI."),
}
ALIKE = ("n = {} per group.", "n={}.", "N = {} in each group.", "Each group had {} replicates (n = {}).")


@dataclass(frozen=True)
class Group:
    series: str
    category: str
    samples: np.ndarray
    # As they are printed.
    key: str
    label: str

    @property
    def numbers(self):
        return self.samples.mean(), self.samples.std(ddof=1), len(self.samples)

    def arm(self, spread):
        _, sd, n = self.numbers
        return {"SD": sd, "SE": sd / n**0.5, "CI": stats.t.ppf(0.975, n - 1) * sd / n**0.5}[spread]


@dataclass(frozen=True)
class Study:
    seed: int
    tool: str
    # `bars`, `bars with dots`, `dots` round a mean line, or `points`.
    look: str
    spread: str
    n_in: str
    outcome: str
    groups: tuple[Group, ...]
    caption: str


def study_of(seed):
    rng = np.random.default_rng([seed, 16])

    def pick(options):
        return options[rng.integers(len(options))]

    look, spread, outcome = (
        pick(("bars", "bars", "bars with dots", "bars with dots", "dots", "points")),
        pick(list(SPREADS)),
        pick(OUTCOMES),
    )
    series = pick(SERIES) if rng.random() < 0.4 and look != "dots" else ("",)
    categories = pick(CATEGORIES)[: rng.integers(2, 4 if len(series) > 1 else 6)]
    # Where only the dots give n, one that lies on another makes it unknown.
    n_in = pick(("dots", "dots", "labels", "caption") if "dots" in look else ("labels", "caption"))
    by_series = len(series) > 1 and rng.random() < 0.6
    names = series if by_series else categories
    counts = rng.integers(4, 13, len(names) if rng.random() < 0.6 else 1)
    sizes = dict(zip(names, np.resize(counts, len(names)).tolist(), strict=True))

    def printed(name, between):
        return f"{name}{between}(n = {sizes[name]})" if n_in == "labels" and name in sizes else name

    scale, groups = 10 ** rng.uniform(-0.3, 2.5), []
    for one in series:
        for category in categories:
            mean, n = scale * rng.uniform(0.4, 1), sizes[one if by_series else category]
            samples = abs(rng.normal(mean, mean * rng.uniform(0.12, 0.3), n))
            groups.append(Group(one, category, samples, printed(one, " "), printed(category, "\n")))
    said = [f"Figure {rng.integers(1, 8)}. {outcome.split(' (')[0]} at the end of the study.", pick(SPREADS[spread])]
    if n_in == "caption":
        said.append(_sizes_said(sizes, pick))
    return Study(seed, ("pyplot", "ggplot2")[seed % 2], look, spread, n_in, outcome, tuple(groups), " ".join(said))


def _sizes_said(sizes, pick):
    def listed(parts):
        *first, last = parts
        return f"{', '.join(first)} and {last}"

    if len(set(sizes.values())) == 1:
        return pick(ALIKE).format(*[*sizes.values()] * 2)
    return pick(
        (
            "Groups were " + listed(f"{name} (n = {n})" for name, n in sizes.items()) + ".",
            "; ".join(f"{name}, n = {n}" for name, n in sizes.items()) + ".",
            listed(f"n = {n} for {name}" for name, n in sizes.items()) + ".",
            f"n = {listed(map(str, sizes.values()))} for {listed(sizes)}, respectively.",
        )
    )
