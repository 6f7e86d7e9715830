"""Serving a queue on this machine alone."""

import secrets
import socket
import sys
from collections.abc import Callable

from exchart.review.queue import Queue

# After each call to the system, a request waits this long for the reading thread to let go. Python's default is 5 ms.
_SWITCH_SECONDS = 0.0005


def serve(queue: Queue, port: int, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C. `announce` gets the link once the port is open; port 0 is any that is free."""
    token = secrets.token_urlsafe(24)
    sys.setswitchinterval(_SWITCH_SECONDS)
    with socket.create_server(("127.0.0.1", port)) as listener:
        # Without this, each small answer waits 40 ms for the browser to acknowledge its header.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}")
        # These load while the browser starts and the first picture is read. A request waits at the open port.
        import uvicorn

        from exchart.review.server import create_app

        app = create_app(queue, token)
        # The access log would hold the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, lifespan="off", ws="none", proxy_headers=False
        )
        uvicorn.Server(config).run([listener])
