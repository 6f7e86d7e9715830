"""Markers are found, and sorted into series by their looks."""
