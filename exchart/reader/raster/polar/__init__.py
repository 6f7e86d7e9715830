"""Pies and radar charts are traced."""
