"""Build exchart/cta."""

from exchart.cli.datasets import hub_extra, run, training_script

with hub_extra():
    from exchart.hub.cta import build_cta

if __name__ == "__main__":
    run(training_script("cta", build_cta, "the chart-table pairs of training stage two"))
