"""The Space's page."""

import sys
from pathlib import Path

# A Space installs its requirements before its files are there, so ExChart is imported from its wheel as it lies.
sys.path.insert(0, str(next(Path(__file__).parent.glob("exchart-*.whl"))))

from exchart.scoring.space import page

page(
    Path(__file__).parent / "rms.py",
    answer="year,argentina,brazil\n1999,202,0",
    table="year,argentina,brazil\n1999,200,158",
).launch()
