"""Stage four: one tracer for each kind of chart. Each gives a `Chart` in the layout's pixels."""
