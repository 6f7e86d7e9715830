"""Gestures on the picture: the reader finds what they mean, and that is put into the chart."""
