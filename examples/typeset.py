"""Typeset docs/paper.pdf, the made-up paper that the meta-analysis guide reads. Needs `pip install typst`."""

import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import typst

SPECIES = ["Oak", "Ash", "Elm"]
# By panel and treatment: the means, and their standard errors.
PANELS = {
    "Shoot mass (g)": {"Control": ([21, 34, 27], [2.5, 3, 2]), "Fertilised": ([33, 41, 45], [3, 4, 3.5])},
    "Root mass (g)": {"Control": ([12, 16, 9], [1.5, 2, 1]), "Fertilised": ([14, 13, 15], [1, 1.5, 2])},
}
PAPER = """
#set page(paper: "a5", margin: 40pt)
#set text(9pt)
#set par(justify: true)
= Fertiliser and the growth of tree seedlings
This paper and its data are made up. Six seedlings of each species grew in plain soil, and six in fertilised soil.
All were harvested after one season, dried and weighed.

#figure(table(columns: 3, [Soil], [pH], [N (%)], [Plain], [6.1], [0.12], [Fertilised], [5.9], [0.31]),
  caption: [The soils.])

Fertiliser made the shoots of all three species heavier, and had less effect on their roots. The seedlings of elm
responded most, both above the ground and below it.

#figure(image("figure.pdf"), caption: [Dry mass of (a) shoots and (b) roots. Bars show means ± SE (n = 6).])
"""

plt.rcParams.update({"font.size": 7.5, "axes.spines.top": False, "axes.spines.right": False})
figure, panels = plt.subplots(1, 2, figsize=(4.7, 2.1), layout="constrained")
for letter, axes, (title, treatments) in zip("ab", panels, PANELS.items(), strict=True):
    for shift, colour, (name, (means, errors)) in zip((-0.2, 0.2), ("white", "0.6"), treatments.items(), strict=True):
        axes.bar(np.arange(3) + shift, means, 0.4, yerr=errors, capsize=3, color=colour, edgecolor="black", label=name)
    axes.set(xticks=range(3), xticklabels=SPECIES, ylabel=title, ylim=(0, 1.25 * axes.get_ylim()[1]))
    axes.set_title(f"({letter})", loc="left")
    axes.legend(frameon=False, loc="upper left")
with tempfile.TemporaryDirectory() as folder:
    figure.savefig(Path(folder, "figure.pdf"))
    Path(folder, "paper.typ").write_text(PAPER, encoding="utf-8")
    typst.compile(f"{folder}/paper.typ", str(Path(__file__).parents[1] / "docs/paper.pdf"), ignore_system_fonts=True)
