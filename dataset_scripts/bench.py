"""Build exchart/bench, or a benchmark from your own sources."""

from pathlib import Path
from typing import Annotated

from typer import Option

from exchart.cli.datasets import Jobs, Out, Seed, Shard, hub_extra, run, run_build, shard_of
from exchart.cli.refusal import refuse
from exchart.core.hub_names import staged

with hub_extra():
    from exchart.hub import real_tools as tools
    from exchart.hub.bench import CHARTS, build_bench
    from exchart.hub.own import VARIATIONS, build_own_bench

STAGED = staged("bench")


def main(
    out: Out = STAGED,
    charts: Annotated[
        int | None,
        Option(min=1, metavar="N", help=f"Charts, balanced over the types.  [default: {CHARTS}, or all sources]"),
    ] = None,
    sources: Annotated[
        Path | None,
        Option(
            exists=True, file_okay=False, metavar="DIR", help="Your specifications, scripts (which are run) and images."
        ),
    ] = None,
    real_tools: Annotated[
        bool,
        Option(
            "--real-tools", help=f"Add {tools.CHARTS} charts by R, gnuplot, pgfplots and others to a finished build."
        ),
    ] = False,
    variations: Annotated[int, Option(min=0, metavar="N", help="Varied copies of each source.")] = VARIATIONS,
    check_model: Annotated[
        str | None, Option(metavar="NAME", help="Drop charts where this model sees printed values or a wrong table.")
    ] = None,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="An OpenAI-compatible server for --check-model.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = 0,
    shard: Shard = "1/1",
) -> None:
    """Build a benchmark of charts without printed values. A build that was stopped goes on."""
    if sources and out == STAGED:
        refuse(f"{STAGED} is the standard benchmark's place. Give --out DIR for your own.")
    if real_tools and (sources or check_model):
        refuse("--real-tools takes neither --sources nor --check-model.")
    if base_url and not check_model:
        refuse("--base-url needs --check-model.")

    def build() -> bool:
        from exchart.models import load_model

        if real_tools:
            return tools.build_real_tools(out, charts or tools.CHARTS, seed, jobs, shard_of(shard))
        checker = load_model(check_model, base_url=base_url) if check_model else None
        if sources:
            return build_own_bench(sources, out, variations, charts, seed, checker, jobs, shard_of(shard))
        return build_bench(out, charts or CHARTS, seed, checker, jobs, shard_of(shard))

    run_build(build, out)


if __name__ == "__main__":
    run(main)
