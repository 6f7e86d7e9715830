"""From tick labels and their places to axes."""
