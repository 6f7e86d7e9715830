"""The entry point."""

from typing import Annotated

import typer

import exchart
from exchart.cli.extract import extract

# Without markup, typer needs no rich to print its help.
app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command(no_args_is_help=True)(extract)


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
