"""How far answers lie from the true tables: Adaptive MAPE, plain MAPE, RNSS and RMS. Every score is in percent."""

from exchart.scoring.mappings import rms
from exchart.scoring.number_sets import rnss
from exchart.scoring.percentages import adaptive_mape, point_mape
from exchart.scoring.tags import FAILURE_MODES, failure_modes, size_classes

__all__ = ["FAILURE_MODES", "adaptive_mape", "failure_modes", "point_mape", "rms", "rnss", "size_classes"]
