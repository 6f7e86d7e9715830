"""One file for each kind of chart: from a plot's shapes to its series."""
