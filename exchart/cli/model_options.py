"""The options that name a model, alike in every command."""

from typing import Annotated

from typer import Option

from exchart.cli.refusal import refuse

ModelName = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="A multimodal model: a Hub id, a folder, or a server's name for it."),
]
BaseUrl = Annotated[
    str | None,
    Option(
        "--base-url",
        metavar="URL",
        help="Send the pictures to this OpenAI-compatible server, with the key in EXCHART_API_KEY.",
    ),
]
Revision = Annotated[
    str | None, Option("--revision", metavar="REF", help="The model's branch, tag or commit on the Hub.")
]
OnlyUnsure = Annotated[
    bool,
    Option("--only-unsure", help="Ask the model only where the reader is unsure, and tell it what the reader saw."),
]


def need_model(model: str | None, **options: object) -> None:
    """Refuse the options, such as `base_url`, that were given and mean nothing without a model."""
    for name, value in options.items():
        if model is None and value not in (None, False):
            refuse(f"--{name.replace('_', '-')} needs --model.")
