"""The Space's page."""

import sys
from pathlib import Path

# A Space installs its requirements before its files are there, so ExChart is imported from its wheel as it lies.
sys.path.insert(0, str(next(Path(__file__).parent.glob("exchart-*.whl"))))

from exchart.scoring.space import page

page(
    Path(__file__).parent / "adaptive_mape.py",
    answer="```csv\nclass,2023,2024\nExports,42,76\n```",
    table="class,2023,2024\nExports,40,80",
).launch()
