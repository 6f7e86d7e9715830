"""`exchart review`."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from exchart.cli.model_options import BaseUrl, ModelName, Revision, need_model
from exchart.cli.refusal import refuse
from exchart.core.errors import InputError

if TYPE_CHECKING:
    from exchart.review.queue import Queue


def review(
    inputs: Annotated[
        list[Path] | None,
        Argument(
            exists=True, help="Pictures, PDFs, saved charts, WebPlotDigitizer projects, or folders of any of them."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            file_okay=False,
            metavar="DIR",
            help="Save the charts of pictures, PDFs and projects here.  [default: exchart-out beside them]",
        ),
    ] = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    revision: Revision = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="Listen on this port; 0 for any free one.")] = 0,
    browser: Annotated[bool, Option("--open/--no-open", help="Open the link in the browser.")] = True,
) -> None:
    """Verify and correct charts in the browser.

    Every edit is saved at once: a saved chart where it is, and others in --out. Without inputs, the page takes a
    dropped or pasted picture or PDF, and opens those that were dropped before.
    """
    need_model(model, base_url=base_url, revision=revision)
    from exchart.review.apart import ReaderApart

    # First, so that it loads beside everything else.
    apart = None if model or all(path.suffix == ".json" for path in inputs or []) else ReaderApart()

    from exchart.models import load_model
    from exchart.review.places import DEFAULT_OUT, default_out
    from exchart.review.queue import Queue
    from exchart.review.reading import Drafter
    from exchart.review.requests import add_dropped_earlier

    inputs = inputs or []
    try:
        drafter = Drafter(load_model(model, base_url=base_url, revision=revision) if model else None, apart)
        queue = Queue(out or default_out(inputs), drafter)
        queue.add(inputs, skipped=[path / DEFAULT_OUT for path in inputs if out])
        if inputs:
            queue.check(", ".join(map(str, inputs)))
        else:
            add_dropped_earlier(queue)
    except InputError as error:
        refuse(str(error))
    except OSError as error:
        refuse(f"cannot write to {out or default_out(inputs)}: {error.strerror}. Choose another --out.")
    _serve(queue, port, browser)


def _serve(queue: "Queue", port: int, browser: bool) -> None:
    import webbrowser

    from exchart.review.document import WRITING
    from exchart.review.launch import serve

    def announce(link: str) -> None:
        folders = {item.document.path.parent.resolve() for item in queue.items if item.document} or {
            queue.out.resolve()
        }
        place = folders.pop() if len(folders) == 1 else f"the charts' {len(folders)} folders"
        queue.read_on()
        typer.echo(link)
        typer.echo(f"Edits are saved at once in {place}. Press Ctrl-C to stop.", err=True)
        if browser:
            # Some browsers' commands return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    try:
        with suppress(KeyboardInterrupt):
            serve(queue, port, announce)
    except OSError as error:
        refuse(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}.")
    # A reading cannot be interrupted, and ONNX Runtime aborts if Python winds down under it.
    with WRITING:
        sys.stdout.flush()
        os._exit(0)
