"""Bars and boxes are found, and their ends measured."""
