import matplotlib.pyplot as plt
import numpy as np

regions = ["North", "East", "South", "West"]
tonnes = {"Apples": [41200, 29700, 53800, 17300], "Pears": [18800, 34100, 26400, 22600]}

fig, ax = plt.subplots()
for offset, (fruit, amounts) in zip((-0.2, 0.2), tonnes.items(), strict=True):
    ax.bar_label(ax.bar(np.arange(4) + offset, amounts, 0.4, label=fruit))
ax.set_xticks(range(4), regions)
ax.yaxis.set_major_formatter(lambda value, _: f"{value / 1000:.0f}K")
ax.set(title="Harvest by region", ylabel="Tonnes")
ax.legend()
fig.savefig("harvest.png")
