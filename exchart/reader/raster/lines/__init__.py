"""Lines, curves and the borders of areas are traced."""
