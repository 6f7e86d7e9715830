"""How a command ends when it was called wrongly."""

from typing import NoReturn

import typer

from exchart.cli.progress import printable


def refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {printable(message)}", err=True)
    raise typer.Exit(2)
