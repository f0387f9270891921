"""What every request must pass, and the headers that every response carries."""

import hmac
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tellings.web.responses import reply

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Any port, so that an SSH tunnel may use another.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
_NEEDS_TOKEN = (
    "Open the address that `tellings serve` printed, with its token. The token is new each time "
    "it starts. After that, this address works again in this browser."
)


class Guard:
    """Checks Host, Origin and the token. A token in the URL is kept in a cookie."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal = self._refusal(request)
        remember = not refusal and self._matches(request.query_params.get("token"))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if remember:
                    cookie = f"{_cookie_name(request)}={self._token}"
                    headers.append("Set-Cookie", f"{cookie}; Path=/; HttpOnly; SameSite=Strict")
            await send(message)

        await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "")
        if not _LOOPBACK.fullmatch(host):
            return _refuse(request, "Tellings answers only at 127.0.0.1 or localhost.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refuse(request, "Tellings answers only its own page.")
        offered = [
            request.query_params.get("token"),
            headers.get("authorization", "").removeprefix("Bearer "),
        ]
        # A page on another port counts as the same site, and the browser sends it our cookie.
        if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
            offered.append(request.cookies.get(_cookie_name(request)))
        if not any(map(self._matches, offered)):
            return _refuse(request, _NEEDS_TOKEN)
        return None

    def _matches(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode("utf-8", "replace"), self._token.encode())


def _cookie_name(request: Request) -> str:
    """Cookies ignore ports, so two reading rooms need a name each."""
    return f"tellings-{request.headers['host'].rpartition(':')[2].strip(']')}"


def _refuse(request: Request, message: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return reply({"detail": message}, 403)
    return PlainTextResponse(message + "\n", 403)
