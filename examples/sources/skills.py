import matplotlib.pyplot as plt
import numpy as np

skills = ["Speed", "Range", "Comfort", "Safety", "Price"]
angles = np.linspace(0, 2 * np.pi, len(skills), endpoint=False).tolist()

ax = plt.subplot(polar=True)
for name, scores in {"Roadster": [9, 5, 4, 6, 3], "Estate": [5, 8, 7, 9, 6]}.items():
    ax.plot(angles + angles[:1], scores + scores[:1], "o-", label=name)
    ax.fill(angles, scores, alpha=0.15)
ax.set_xticks(angles, skills)
ax.set_ylim(0, 10)
ax.tick_params(axis="x", pad=10)
ax.legend(loc="upper left", bbox_to_anchor=(1.05, 1))
plt.show()
