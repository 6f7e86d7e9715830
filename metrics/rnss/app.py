"""The Space's page."""

from pathlib import Path

from exchart.scoring.space import page

page(
    Path(__file__).parent / "rnss.py",
    answer="0.5,foo,0.6",
    table="baz,foo,0.4",
).launch()
