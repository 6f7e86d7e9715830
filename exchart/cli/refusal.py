"""How a command ends when it was called wrongly."""

from typing import NoReturn

import typer


def refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)
