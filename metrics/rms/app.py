"""The Space's page."""

from pathlib import Path

from exchart.scoring.space import page

page(
    Path(__file__).parent / "rms.py",
    answer="year,argentina,brazil\n1999,202,0",
    table="year,argentina,brazil\n1999,200,158",
).launch()
