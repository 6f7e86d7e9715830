"""Survival curves, with their censoring ticks and the numbers at risk."""
