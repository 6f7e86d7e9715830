"""`exchart publish`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from exchart.cli.refusal import refuse
from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.core.hub_names import STAGING, organisation
from exchart.hub.artifacts import chosen_artifacts


def publish(
    names: Annotated[list[str] | None, Argument(help="What to upload, such as bench or rms.  [default: all]")] = None,
    staging: Annotated[Path, Option(file_okay=False, metavar="DIR", help="Where it is staged.")] = STAGING,
    public: Annotated[bool, Option("--public", help="Let everyone see it. Otherwise it is private.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="List what would be uploaded, and upload nothing.")] = False,
) -> None:
    """Upload staged datasets, metrics and models to the Hugging Face Hub.

    They go to the organisation or user that EXCHART_ORG names, by default exchart.
    """
    try:
        artifacts = chosen_artifacts(staging, names or [])
        # A small build would take the standard one's place unnoticed.
        altered = [artifact for artifact in artifacts if "+" in artifact.version and not names]
        for artifact in artifacts if dry_run else []:
            only = ", and only if it is named" * (artifact in altered)
            what = " ".join(filter(None, ["public" if public else "private", artifact.kind, artifact.version]))
            typer.echo(f"{organisation()}/{artifact.name}: {what}{only}")
            for name in artifact.files:
                typer.echo(f"  {name}  ({(artifact.folder / name).stat().st_size / 1e3:,.0f} kB)")
        if dry_run:
            return
        if altered:
            name, version = altered[0].name, altered[0].version
            refuse(f"{name} is not the standard build but {version}. To upload it, name it: exchart publish {name}")
        with needs_extra("hub", "publishing"):
            from exchart.hub import publishing
        for address in publishing.publish(artifacts, organisation(), public):
            typer.echo(address)
    except InputError as error:
        refuse(str(error))
