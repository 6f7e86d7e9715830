"""What is drawn in a plot and is no data."""
