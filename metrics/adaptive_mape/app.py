"""The Space's page."""

from pathlib import Path

from exchart.scoring.space import page

page(
    Path(__file__).parent / "adaptive_mape.py",
    answer="```csv\nclass,2023,2024\nExports,42,76\n```",
    table="class,2023,2024\nExports,40,80",
).launch()
