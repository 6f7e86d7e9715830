"""Tick labels are tied to the ticks that the picture draws."""
