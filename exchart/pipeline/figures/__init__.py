"""Reading one file: its pages, their figures, and each panel's chart."""

from exchart.pipeline.figures.charts import charts_in

__all__ = ["charts_in"]
