"""The entry point."""

import atexit
import gc
import os
from typing import Annotated

import typer

import exchart
from exchart.cli.evaluate import evaluate
from exchart.cli.export import export
from exchart.cli.extract import extract
from exchart.cli.publish import publish
from exchart.cli.review import review

# Without markup, typer needs no rich to print its help.
app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command(no_args_is_help=True)(extract)
app.command()(review)
app.command(no_args_is_help=True)(export)
app.command(no_args_is_help=True)(evaluate)
app.command()(publish)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"exchart {exchart.__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn chart images into their tables."""
    # A large plot is very many small objects, and searching them often for cycles took a quarter of the time.
    gc.set_threshold(100_000)
    # Nor need they be searched as the process ends.
    atexit.register(gc.freeze)
    # Pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
