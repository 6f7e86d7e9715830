"""Each study as its author would plot it, on a page with its caption: once drawn, and once as an embedded PNG."""

import csv
import subprocess
from pathlib import Path

import numpy as np
import typst
from matplotlib import pyplot

PROSE = "The groups were kept under the same conditions throughout, and were measured in a random order. " * 6
DPI = 200


def draw(studies, folder):
    """Leaves `pdf/<seed>.pdf` and `png/<seed>.pdf` in the folder."""
    for name in ("figures", "pdf", "png"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    studies = [study for study in studies if not (folder / f"png/{study.seed}.pdf").exists()]
    _with_ggplot2([study for study in studies if study.tool == "ggplot2"], folder / "figures")
    for study in studies:
        if study.tool == "pyplot":
            _with_pyplot(study, folder / "figures")
        for ending in ("pdf", "png"):
            page = (
                f"#set page(margin: 56pt)\n#set text(10pt)\n#set par(justify: true)\n{PROSE}\n\n#v(12pt)\n"
                f'#align(center, image("figures/{study.seed}.{ending}", width: 300pt))\n\n'
                f'#text(9pt, "{study.caption}")\n\n#v(14pt)\n{PROSE}'
            )
            typst.compile(page.encode(), folder / f"{ending}/{study.seed}.pdf", root=folder, ignore_system_fonts=True)


def _with_pyplot(study, folder):
    rng = np.random.default_rng(study.seed)
    keys, labels = (list(dict.fromkeys(getattr(group, part) for group in study.groups)) for part in ("key", "label"))
    width, cap, grey = 0.75 / len(keys), rng.choice([0, 3, 4, 5]), rng.random() < 0.3
    figure, axes = pyplot.subplots(figsize=(4.8, 3.4), layout="constrained")
    for index, key in enumerate(keys):
        groups = [group for group in study.groups if group.key == key]
        xs = np.arange(len(labels)) + (index - (len(keys) - 1) / 2) * width * (0.5 if study.look == "points" else 1)
        means, arms = [group.samples.mean() for group in groups], [group.arm(study.spread) for group in groups]
        colour = str(0.85 - 0.2 * index) if grey else f"C{index}"
        if "bars" in study.look:
            axes.bar(xs, means, width, yerr=arms, capsize=cap, label=key, color=colour, edgecolor="k" if grey else None)
        elif study.look == "points":
            axes.errorbar(xs, means, arms, fmt="os^"[index], capsize=cap, label=key)
        else:
            axes.errorbar(xs, means, arms, fmt="none", capsize=cap, color="k")
            axes.hlines(means, xs - 0.25, xs + 0.25, color="k")
        for x, group in zip(xs, groups, strict=True) if "dots" in study.look else ():
            jitter = rng.uniform(-0.3, 0.3, len(group.samples)) * width
            axes.scatter(x + jitter, group.samples, s=12, color="C0" if study.look == "dots" else "k", zorder=3)
    axes.set_xticks(range(len(labels)), labels)
    axes.set(ylabel=study.outcome, xlim=(-0.6, len(labels) - 0.4))
    axes.spines[["top", "right"]].set_visible(rng.random() < 0.4)
    if len(keys) > 1:
        figure.legend(loc="outside upper center", ncols=len(keys), frameon=False)
    for ending in ("pdf", "png"):
        figure.savefig(folder / f"{study.seed}.{ending}", dpi=DPI)
    pyplot.close(figure)


def _with_ggplot2(studies, folder):
    with (folder / "samples.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["seed", "look", "outcome", "key", "label", "value", "mean", "arm"])
        for study, group in ((one, group) for one in studies for group in one.groups):
            start, end = (
                (study.seed, study.look, study.outcome, group.key or "all", group.label),
                group.arm(study.spread),
            )
            writer.writerows((*start, value, group.samples.mean(), end) for value in group.samples)
    if studies:
        subprocess.run(["Rscript", Path(__file__).with_name("ggplot2.R").resolve(), str(DPI)], cwd=folder, check=True)
