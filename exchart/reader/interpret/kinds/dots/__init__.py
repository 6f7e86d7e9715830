"""Dots over categories: the samples of bars, of boxes, or of a mean or a median line."""
