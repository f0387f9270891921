"""What went wrong on a cluster, whether waiting may cure it, and how long to wait."""

import os
import random
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tellings.core.errors import LibraryError
from tellings.store.opensearch.environment import PREFIX

Json = Mapping[str, Any]

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 10.0

# OpenSSL's words for what only its strict checking refuses.
_NOT_RFC_5280 = re.compile(
    "key usage (extension|keyCertSign)|"
    "Missing (Authority|Subject) Key Identifier|not marked critical",
    re.I,
)

_UNWELL = "Check the cluster's health, and try again."
_ADVICE = {
    401: f"Set {PREFIX}USER and {PREFIX}PASSWORD, or {PREFIX}TOKEN, to credentials that it takes.",
    403: "Ask its administrator for the right, or to lift the block on the index.",
    404: "If the index was deleted, build it again with `tellings index`.",
    413: "Raise http.max_content_length on the cluster, or split the largest documents.",
    429: "It is overloaded, or its disk is full. Try again later.",
}


@dataclass(frozen=True, slots=True)
class Fault:
    cause: str
    advice: str = _UNWELL
    passing: bool = False  # whether the same request may succeed later
    status: int = 0
    kind: str = ""  # OpenSearch's name for it


class ClusterError(LibraryError):
    def __init__(self, message: str, fault: Fault) -> None:
        super().__init__(message)
        self.status, self.kind = fault.status, fault.kind


def timed_out(seconds: float) -> Fault:
    advice = f"Check the cluster's load, or raise {PREFIX}TIMEOUT."
    return Fault(f"the cluster gave no whole answer within {seconds:g} s", advice, passing=True)


def tls_failure(reason: str) -> Fault:
    if _NOT_RFC_5280.search(reason):
        advice = (
            "A certificate lacks an extension that Python 3.13 and later insist on. Have it issued "
            "again: an authority needs keyUsage=keyCertSign, critical basicConstraints and a key "
            "identifier. Until then, run Tellings on Python 3.12."
        )
    elif authorities := os.environ.get(f"{PREFIX}CA"):
        advice = (
            f"Check that {authorities} holds the authority that signed the server's certificate, "
            "that the certificate is in date and names this host, and that the host speaks TLS."
        )
    else:
        advice = (
            f"If your own authority signed the server's certificate, set {PREFIX}CA to that "
            "authority's PEM file. Otherwise check the host's name, and that it speaks TLS."
        )
    return Fault(f"the TLS connection failed ({reason})", advice)


def refusal(status: int, error: object) -> Fault:
    """From the status and the `error` of a response, or of one item in it."""
    kind, detail = "", ""
    if isinstance(error, dict):
        error = (error.get("root_cause") or [error])[0]
        kind = str(error.get("type"))
        detail = f" ({kind}: {error.get('reason')})"
    cause = f"the cluster answered {status}{detail}"
    if "maxClauseCount" in detail:
        return Fault(cause, "Shorten the query, or raise indices.query.bool.max_clause_count.")
    if 300 <= status < 400:
        return Fault(cause, "Redirects are not followed. Give the cluster's own URL.")
    passing = status == 429 or status >= 500
    return Fault(cause, _ADVICE.get(status, _UNWELL), passing, status, kind)


def failed_shards(answer: Json) -> Fault | None:
    """A shard that has no live copy may be counted as neither successful nor failed."""
    shards = answer["_shards"]
    missing = max(shards["failed"], shards["total"] - shards["successful"])
    if not missing:
        return None
    reason = (shards.get("failures") or [{}])[0].get("reason")
    detail = f" ({reason.get('type')}: {reason.get('reason')})" if reason else ""
    cause = f"{missing} of {shards['total']} shards failed{detail}, so the answer is incomplete"
    return Fault(cause, passing=True)


class Backoff:
    """Pauses that double, with jitter so that several processes do not return in step."""

    def __init__(self, patience: float) -> None:
        self._patience, self._pause = patience, _FIRST_PAUSE
        self.renew()

    def renew(self) -> None:
        """Progress restores patience. The pauses stay long, as the cluster is still busy."""
        self._end = time.monotonic() + self._patience

    def wait(self) -> bool:
        """False, at once, when patience has run out."""
        pause = self._pause * random.uniform(1, 1.5)
        if time.monotonic() + pause > self._end:
            return False
        time.sleep(pause)
        self._pause = min(self._pause * 2, _LONGEST_PAUSE)
        return True
