"""Which model to ask, and where. The key stays in the environment until a request is made."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from tellings.core.errors import UsageError

KEY, TIMEOUT = "TELLINGS_JUDGE_KEY", "TELLINGS_JUDGE_TIMEOUT"
CONTEXT = 8_000
_LEAST_CONTEXT = 2_000  # the instructions, a few sentences and the reply
_SECONDS = 300  # a model on a laptop's processor needs minutes for a full context


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    context: int = CONTEXT  # tokens, for a request and its reply together

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def __str__(self) -> str:
        return f"{self.model} at {self.host}"


def endpoint_of(url: str | None, model: str | None, context: int = CONTEXT) -> Endpoint | None:
    """What the user gave as the judge, checked. No message repeats the URL: it may hold a key."""
    if url is None and model is None:
        return None
    if not url or not (model or "").strip():
        raise UsageError("Give both --judge URL and --judge-model NAME, or neither.")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise UsageError("--judge is not a URL. Give one such as http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UsageError(f"--judge takes a plain URL that ends in /v1. Put any key in {KEY}.")
    if not isinstance(context, int) or context < _LEAST_CONTEXT:
        raise UsageError(f"--judge-context is {context!r}. Give {_LEAST_CONTEXT} tokens or more.")
    key(), seconds()
    return Endpoint(url.rstrip("/"), str(model).strip(), context)


def key() -> str:
    given = os.environ.get(KEY, "").strip()
    if not (given.isascii() and given.isprintable()):
        raise UsageError(f"{KEY} holds a character that no key has. Copy the key again.")
    return given


def seconds() -> float:
    given = os.environ.get(TIMEOUT) or _SECONDS
    try:
        if 0 < float(given) < 1e6:
            return float(given)
    except ValueError:
        pass
    raise UsageError(f"{TIMEOUT} is {given!r}. Give a number of seconds, such as {_SECONDS}.")
