"""Build exchart/cta."""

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
    from exchart.hub.cta import TRAIN, build_cta
    from exchart.hub.examples import VALIDATION

STAGED = staged("cta")


def main(
    out: Out = STAGED,
    train: Train = None,
    validation: Validation = VALIDATION,
    seed: Seed = 0,
    jobs: Jobs = 0,
    shard: Shard = "1/1",
    composite: Composite = False,
) -> None:
    """Build the chart-table pairs of training stage two. A build that was stopped goes on."""
    rest = validation, seed, jobs, shard_of(shard)
    if composite:
        run_build(lambda: build_composite("cta", out, train, *rest), out)
    else:
        run_build(lambda: build_cta(out, train or TRAIN, *rest), out)


if __name__ == "__main__":
    run(main)
