"""Serving a queue on this machine alone."""

import secrets
import socket
from collections.abc import Callable

import uvicorn

from exchart.review.queue import Queue
from exchart.review.server import create_app


def serve(queue: Queue, port: int, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C. `announce` gets the link once the port is open; port 0 is any that is free."""
    token = secrets.token_urlsafe(24)
    # The access log would hold the token.
    config = uvicorn.Config(
        create_app(queue, token), log_level="warning", access_log=False, lifespan="off", ws="none", proxy_headers=False
    )
    with socket.create_server(("127.0.0.1", port)) as listener:
        # Without this, each small answer waits 40 ms for the browser to acknowledge its header.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}")
        uvicorn.Server(config).run([listener])
