"""An OpenSearch URL, taken apart. No message repeats the URL as typed: it may hold a password."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from tellings.core.errors import UsageError

_EXAMPLE = "https://HOST:9200/my-library"
_PORTS = {"http": 80, "https": 443}
# Narrower than OpenSearch's rule, so that a name is never a pattern, a list or an API.
_INDEX = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_PREFIX = re.compile(r"(/[A-Za-z0-9][A-Za-z0-9._~-]*)*")


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    host: str
    port: int
    prefix: str  # the path under which a proxy serves the cluster
    index: str

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}{self.prefix}/{self.index}"

    @property
    def is_private(self) -> bool:
        """Whether what is sent there is hidden from the network."""
        if self.scheme == "https" or self.host == "localhost":
            return True
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return False


def parse_address(url: str) -> Address:
    if "@" in url:
        raise UsageError(
            "The OpenSearch URL holds a user name or password, which other users of this machine "
            "could see. Take it out, and set TELLINGS_OPENSEARCH_USER and "
            "TELLINGS_OPENSEARCH_PASSWORD."
        )
    malformed = UsageError(f"The OpenSearch URL cannot be read. Write it as {_EXAMPLE}.")
    try:
        parts = urlsplit(url)
        port = _PORTS[parts.scheme] if parts.port is None else parts.port
    except (ValueError, KeyError):
        raise malformed from None
    prefix, _, index = parts.path.rstrip("/").rpartition("/")
    host = parts.hostname or ""
    if parts.query or parts.fragment or not port:
        raise malformed
    if not (re.fullmatch(r"[\w.:-]+", host) and _PREFIX.fullmatch(prefix)):
        raise malformed
    if not _INDEX.fullmatch(index):
        raise UsageError(
            f"The OpenSearch URL must end with the name of one index, as {_EXAMPLE} does. "
            "Use up to 200 lower-case letters, digits, dots, hyphens and underscores, "
            "starting with a letter or a digit."
        )
    return Address(parts.scheme, host, port, prefix, index)
