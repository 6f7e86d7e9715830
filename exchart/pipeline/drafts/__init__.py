"""Fusing a model's draft of a table with the marks that the reader measures."""
