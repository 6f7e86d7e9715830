"""Multimodal models: what they are asked, and the back ends that run them."""

from typing import TYPE_CHECKING

from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.models.weights import find_weights

if TYPE_CHECKING:
    from exchart.models.model import Model

__all__ = ["load_model"]


def load_model(name: str, *, base_url: str | None = None, revision: str | None = None) -> "Model":
    """A model to ask: one that runs here, or with `base_url` one on an OpenAI-compatible server.

    Args:
        name: A Hub id or a folder, of a whole model or of a PEFT adapter. With `base_url`, the server's name for it.
        base_url: Such as `http://localhost:8000/v1`. Only with this does a picture leave the process.
        revision: A branch, tag or commit on the Hub.
    """
    if not name.strip():
        raise InputError("the model's name is empty.")
    if base_url is None:
        with needs_extra("train", "running a model on this machine"):
            weights = find_weights(name, revision)
            from exchart.models.local import LocalModel

        return LocalModel(weights)
    if revision:
        raise InputError("a server chooses its own revision. Give --revision or --base-url, not both.")
    with needs_extra("hub", "asking a server"):
        from exchart.models.served import ServedModel

    return ServedModel(name, base_url)
