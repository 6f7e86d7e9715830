"""What the scripts in `dataset_scripts/` share: their options, and how they end."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from exchart.cli.refusal import refuse
from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.core.hub_names import staged

Out = Annotated[Path, Option(file_okay=False, metavar="DIR", help="The dataset's folder.")]
Train = Annotated[int | None, Option(min=1, metavar="N", help="Training charts.  [default: the whole set's]")]
Composite = Annotated[
    bool, Option("--composite", help="Add the optional configuration of statistical charts to a finished build.")
]
Validation = Annotated[int, Option(min=1, metavar="N", help="Validation charts.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="Another seed gives other charts.")]
Jobs = Annotated[int, Option(min=0, metavar="N", help="Use this many CPUs, or all with 0.")]
Shard = Annotated[str, Option(metavar="K/N", help="Draw only the Kth of N shares, as one of N machines.")]


@contextmanager
def hub_extra() -> Iterator[None]:
    """Around a script's imports, which come before its command can refuse anything."""
    try:
        with needs_extra("hub", "building a dataset"):
            yield
    except InputError as error:
        raise SystemExit(f"Error: {error}") from error


def shard_of(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)/(\d+)", text)) or not 1 <= int(match[1]) <= int(match[2]):
        refuse(f"--shard takes K/N with K from 1 to N, such as 2/4, and not {text}.")
    return int(match[1]), int(match[2])


def run_build(build: Callable[[], bool], out: Path) -> None:
    try:
        whole = build()
    except InputError as error:
        refuse(str(error))
    except OSError as error:
        refuse(f"cannot build in {out}: {error.strerror or error}. Run the command again to go on.")
    if not whole:
        typer.echo(
            f"This shard is drawn. Gather every shard's {out / '.parts'}, and run again without --shard.", err=True
        )
    elif (out / "skipped.csv").exists():
        typer.echo(f"Built {out}. {out / 'skipped.csv'} says what was left out, and why.", err=True)
    else:
        typer.echo(f"Built {out}.", err=True)


def training_script(name: str, build: Callable[..., bool], holds: str) -> Callable[..., None]:
    from exchart.hub.composite.rows import build_composite
    from exchart.hub.examples import VALIDATION

    place = staged(name)

    def script(
        out: Out = place,
        train: Train = None,
        validation: Validation = VALIDATION,
        seed: Seed = 0,
        jobs: Jobs = 0,
        shard: Shard = "1/1",
        composite: Composite = False,
    ) -> None:
        chosen: Callable[..., bool] = partial(build_composite, name) if composite else build
        size = {"train": train} if train else {}
        run_build(
            lambda: chosen(out, validation=validation, seed=seed, workers=jobs, shard=shard_of(shard), **size), out
        )

    script.__doc__ = f"Build {holds}. A build that was stopped goes on."
    return script


def run(script: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command()(script)
    app()
