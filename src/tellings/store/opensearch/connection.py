"""Requests to a cluster: sent again while a fault may pass, and put into words when it stays."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from tellings.core.errors import LibraryError
from tellings.core.progress import Progress
from tellings.store.opensearch.address import Address
from tellings.store.opensearch.environment import read_credentials, read_timeout, read_trust
from tellings.store.opensearch.faults import (
    Backoff,
    ClusterError,
    Fault,
    Json,
    refusal,
    timed_out,
    tls_failure,
)

try:
    import opensearchpy
    import urllib3
except ImportError:
    raise LibraryError(
        "An OpenSearch URL needs the opensearch extra, which is not installed. "
        'In a clone of Tellings, run: pip install ".[opensearch]"'
    ) from None

T = TypeVar("T")

NOT_OPENSEARCH = Fault("the server does not answer as OpenSearch does", "Check the host and port.")

_CONNECT_SECONDS = 10.0
_READER_PATIENCE = 5.0  # seconds
_WRITER_PATIENCE = 3  # time-outs
_CAUSE_CHARACTERS = 500


def encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


class Connection:
    """Safe to share between threads. A `patient` one outwaits a node's failure or restart."""

    def __init__(self, address: Address, progress: Progress, *, patient: bool = False) -> None:
        self.address, self.timeout = address, read_timeout()
        self._progress, self._credentials = progress, read_credentials(address)
        self._patience = (
            self.timeout * _WRITER_PATIENCE if patient else min(self.timeout, _READER_PATIENCE)
        )
        self._reached = self._warned = False
        secure = address.scheme == "https"
        self._http = opensearchpy.Urllib3HttpConnection(
            host=address.host,
            port=address.port,
            url_prefix=address.prefix,
            use_ssl=secure,
            ssl_context=read_trust() if secure else None,
            headers=self._credentials.headers,
            timeout=urllib3.Timeout(connect=min(self.timeout, _CONNECT_SECONDS), read=self.timeout),
            pool_maxsize=8,
        )

    def request(self, method: str, path: str, body: Json | None = None) -> Json:
        payload = None if body is None else encode(body)
        return self.each([payload], lambda _: [self.attempt(method, path, payload)])[0]

    def each(
        self, items: Sequence[T], send: Callable[[Sequence[T]], Sequence[Json | Fault]]
    ) -> list[Json]:
        """Every item's answer. Only the items that met a passing fault are sent again."""
        answers: dict[int, Json] = {}
        waiting, backoff = list(range(len(items))), Backoff(self._patience)
        while waiting:
            faults: dict[int, Fault] = {}
            results = send([items[number] for number in waiting])
            if len(results) != len(waiting):
                raise self.error(
                    Fault(f"the cluster answered {len(results)} of {len(waiting)} items")
                )
            for number, result in zip(waiting, results, strict=True):
                if not isinstance(result, Fault):
                    answers[number] = result
                elif result.passing:
                    faults[number] = result
                else:
                    raise self.error(result)
            if faults:
                if len(faults) < len(waiting):
                    backoff.renew()
                self._outwait(next(iter(faults.values())), backoff)
            waiting = list(faults)
        return [answers[number] for number in range(len(items))]

    def attempt(self, method: str, path: str, body: bytes | None) -> Json | Fault:
        """One try."""
        lines = body is not None and body.endswith(b"\n")
        headers = {"content-type": "application/x-ndjson"} if lines else None
        try:
            _, _, text = self._http.perform_request(method, path, body=body, headers=headers)
            answer = json.loads(text)
        except opensearchpy.TransportError as error:
            return self._explain(error)
        except ValueError:
            return NOT_OPENSEARCH
        self._reached = True
        return answer if isinstance(answer, dict) else NOT_OPENSEARCH

    def error(self, fault: Fault) -> ClusterError:
        return ClusterError(f"{self.address}: {self._cause(fault)}. {fault.advice}", fault)

    def close(self) -> None:
        self._http.close()

    def _outwait(self, fault: Fault, backoff: Backoff) -> None:
        if not backoff.wait():
            raise self.error(fault)
        if not self._warned:
            self._warned = True
            self._progress.notice(f"{self.address}: {self._cause(fault)}. Trying again.")

    def _cause(self, fault: Fault) -> str:
        cause = self._credentials.hide(fault.cause)[:_CAUSE_CHARACTERS]
        return "".join(c if c.isprintable() else " " for c in cause)

    def _explain(self, error: opensearchpy.TransportError) -> Fault:
        info: object = error.info
        if isinstance(error, opensearchpy.SSLError):
            return tls_failure(str(info))
        if isinstance(error, opensearchpy.ConnectionTimeout):
            return timed_out(self.timeout)
        if isinstance(error.status_code, int):
            return refusal(
                error.status_code, info.get("error") if isinstance(info, Mapping) else None
            )
        reason = getattr(getattr(info, "__context__", None), "strerror", None) or "no answer"
        return Fault(
            f"the server cannot be reached ({reason})",
            "Check that OpenSearch is running, and the URL's scheme, host and port.",
            passing=self._reached,  # One that never answered is unlikely to be restarting.
        )
