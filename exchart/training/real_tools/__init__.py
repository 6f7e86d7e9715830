"""Training pictures from real tools: a chart is drawn, read from its paths, and kept if its table is the true one."""
