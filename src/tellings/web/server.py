"""Listening on loopback."""

import errno
import secrets
import socket
from collections.abc import Callable

import uvicorn

from tellings.core.errors import InputError
from tellings.library.api import Library
from tellings.web.activity import Activity
from tellings.web.app import make_app

LOOPBACK = "127.0.0.1"
# A steady port keeps the addresses of saved reports the same from day to day.
USUAL_PORT = 8355


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, activity: Activity) -> None:
        super().__init__(config)
        self._activity = activity

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._activity.stop()
        await super().shutdown(sockets)


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one, or any free one if that is taken."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "another program has it" if error.errno == errno.EADDRINUSE else "it is not allowed"
        raise InputError(
            f"Cannot listen on port {port}: {cause}. Give another --port, or leave it out."
        ) from error


def run(
    library: Library, activity: Activity, listener: socket.socket, announce: Callable[[str], None]
) -> None:
    """Serve until interrupted. `announce` is given the address, with its token."""
    token = secrets.token_urlsafe(32)
    config = uvicorn.Config(
        make_app(library, activity, token),
        log_level="warning",
        access_log=False,  # It would record the token and document ids.
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={token}")
    _Server(config, activity).run([listener])
