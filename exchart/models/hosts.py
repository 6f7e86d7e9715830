"""What a server may be told, and by which way it is reached."""

import os
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import openai

KEY = "EXCHART_API_KEY"
# OpenAI's client takes others from the environment, which are meant for OpenAI.
_NEEDED_HEADERS = {"host", "authorization", "content-type", "content-length", "accept", "accept-encoding", "user-agent"}


def key_for(address: str) -> str:
    own = os.environ.get(KEY, "").strip()
    return own or (os.environ.get("OPENAI_API_KEY", "").strip() if _is_openai(address) else "")


def client_for(address: str, **options: Any) -> openai.OpenAI:
    """Only OpenAI gets the key, organisation, project and headers of its variables, and no proxy a local request."""
    host = urlsplit(address).hostname or ""
    # A host that is mounted on nothing is reached directly, whatever proxy the environment names.
    direct = {f"all://[{host}]" if ":" in host else f"all://{host}": None} if _is_local(host) else {}
    # The client insists on a key, which a server of one's own does not.
    key = key_for(address) or "none"
    return openai.OpenAI(
        base_url=address,
        api_key=key,
        default_headers={} if _is_openai(address) else {"Authorization": f"Bearer {key}"},
        http_client=openai.DefaultHttpxClient(mounts=direct, event_hooks={"request": [_keep_needed_headers]}),
        **options,
    )


def _keep_needed_headers(request: Any) -> None:
    if not _is_openai(str(request.url)):
        for name in set(request.headers) - _NEEDED_HEADERS:
            del request.headers[name]


def _is_openai(address: str) -> bool:
    """Its regional hosts too, and only where the key would be encrypted on its way."""
    parts = urlsplit(address)
    return parts.scheme == "https" and f".{parts.hostname}".endswith(".api.openai.com")


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    # Servers print that they listen at 0.0.0.0, which is this machine too.
    return address.is_loopback or address.is_unspecified
