"""Nobody gets in but the browser that was given the link."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 50 * 2**20

# Any port, since a tunnel may change it. Another name that leads here is a rebinding of DNS.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d{1,5}))?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope)
        host = _LOOPBACK.fullmatch(request.headers.get("host", ""))
        # Cookies are shared between ports, and two sessions must not replace each other's.
        cookie = f"exchart-{host and host[1]}"
        by_link = self._is_token(request.query_params.get("token"))
        let_in = by_link or self._is_token(request.cookies.get(cookie))
        refusal = _refusal(request, bool(host), let_in)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if by_link and not refusal:
                    headers.append("Set-Cookie", f"{cookie}={self.token}; HttpOnly; SameSite=Strict; Path=/")
            await send(message)

        await (refusal or self.app)(scope, receive, send_with_headers)

    def _is_token(self, text: str | None) -> bool:
        return text is not None and secrets.compare_digest(text.encode(errors="replace"), self.token.encode())


def _refusal(request: Request, is_loopback: bool, let_in: bool) -> Response | None:
    headers = request.headers
    if not is_loopback or headers.get("origin") not in (None, f"http://{headers['host']}"):
        return PlainTextResponse("ExChart answers only its own page, at 127.0.0.1.", 403)
    if not let_in:
        return PlainTextResponse("Open the link that `exchart review` printed, with its token.", 403)
    if "transfer-encoding" in headers:
        return PlainTextResponse("A request must state its length.", 411)
    if int(headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
        return JSONResponse({"error": f"the file is larger than {MAX_UPLOAD_BYTES // 2**20} MB."}, 413)
    return None
