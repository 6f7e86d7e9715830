"""What a person points at in a figure: all marks like one, a curve along a stroke, a text, or what is no data."""
