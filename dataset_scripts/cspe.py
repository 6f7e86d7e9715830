"""Build exchart/cspe."""

from exchart.cli.datasets import (
    Composite,
    Jobs,
    Out,
    Seed,
    Shard,
    Train,
    Validation,
    hub_extra,
    run,
    run_build,
    shard_of,
)
from exchart.core.hub_names import staged

with hub_extra():
    from exchart.hub.composite.rows import build_composite
    from exchart.hub.cspe import TRAIN, build_cspe
    from exchart.hub.examples import VALIDATION

STAGED = staged("cspe")


def main(
    out: Out = STAGED,
    train: Train = None,
    validation: Validation = VALIDATION,
    seed: Seed = 0,
    jobs: Jobs = 0,
    shard: Shard = "1/1",
    composite: Composite = False,
) -> None:
    """Build the single-mark charts of training stage one. A build that was stopped goes on."""
    rest = validation, seed, jobs, shard_of(shard)
    if composite:
        run_build(lambda: build_composite("cspe", out, train, *rest), out)
    else:
        run_build(lambda: build_cspe(out, train or TRAIN, *rest), out)


if __name__ == "__main__":
    run(main)
