"""The credentials, certificates and time limit that the environment gives."""

import math
import os
import ssl
from base64 import b64encode
from dataclasses import dataclass, field

import certifi

from tellings.core.errors import UsageError
from tellings.store.opensearch.address import Address

PREFIX = "TELLINGS_OPENSEARCH_"
_DEFAULT_SECONDS = 60.0
_MOST_SECONDS = 86_400


@dataclass(frozen=True, slots=True)
class Credentials:
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def hide(self, text: str) -> str:
        """A server or a proxy may repeat what it was sent."""
        for secret in self.secrets:
            text = text.replace(secret, "[hidden]")
        return text


def read_credentials(address: Address) -> Credentials:
    user, password, token = (os.environ.get(PREFIX + n, "") for n in ("USER", "PASSWORD", "TOKEN"))
    if not (user or password or token):
        return Credentials()
    if bool(user) != bool(password) or (user and token):
        raise UsageError(f"Set both {PREFIX}USER and {PREFIX}PASSWORD, or else only {PREFIX}TOKEN.")
    if not address.is_private:
        raise UsageError(
            f"{address}: http:// would show the credentials to the network, so nothing was sent. "
            "Use https://, or unset them."
        )
    if token := token.strip():
        if not (token.isascii() and token.isprintable()):
            raise UsageError(f"{PREFIX}TOKEN holds a character that no token has. Copy it again.")
        return Credentials({"authorization": f"Bearer {token}"}, (token,))
    encoded = b64encode(os.fsencode(f"{user}:{password}")).decode()
    return Credentials(
        {"authorization": f"Basic {encoded}"}, tuple(filter(None, (encoded, password)))
    )


def read_trust() -> ssl.SSLContext:
    """Checks the certificate and the host name. Nothing turns that off."""
    if path := os.environ.get(f"{PREFIX}CA"):
        try:
            return ssl.create_default_context(cafile=path)
        except OSError:
            raise UsageError(
                f"{path}: no certificate can be read from it. Set {PREFIX}CA to a PEM file."
            ) from None
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Some Pythons see no system certificates.
    return context


def read_timeout() -> float:
    try:
        seconds = float(os.environ.get(f"{PREFIX}TIMEOUT") or _DEFAULT_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MOST_SECONDS:
        raise UsageError(f"Set {PREFIX}TIMEOUT to a number of seconds, up to {_MOST_SECONDS:,}.")
    return seconds
