"""Build exchart/cspe."""

from exchart.cli.datasets import hub_extra, run, training_script

with hub_extra():
    from exchart.hub.cspe import build_cspe

if __name__ == "__main__":
    run(training_script("cspe", build_cspe, "the single-mark charts of training stage one"))
