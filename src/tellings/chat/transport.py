"""One request to a chat endpoint, sent again where waiting helps."""

import json
import os
import re
from contextlib import suppress
from math import ceil
from time import sleep
from typing import Any

import certifi
import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, ReadTimeoutError, SSLError

from tellings.chat.endpoint import KEY, TIMEOUT, Endpoint, key, seconds
from tellings.core.errors import ModelError
from tellings.core.progress import Progress

_TRIES = 4
_LONGEST_WAIT = 120  # seconds. A longer Retry-After means a spent quota, not a busy minute.
_REPLY_BYTES = 4_000_000
_BUSY = (408, 429, 500, 502, 503, 504)
# llama.cpp has answered 500, as well as 400, to a request that it can never take.
_ABOUT_THE_REQUEST = re.compile("context|response_format|schema|grammar", re.IGNORECASE)


class JudgeFailed(ModelError):
    def __init__(self, endpoint: Endpoint, cause: str, fix: str) -> None:
        super().__init__(
            f"The judge, {endpoint}, {cause}. {fix}, or leave out --judge to sort on this computer."
        )


class Refused(Exception):
    """The server will not take the request as it stands. The message is its reason."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"{status}: {reason}")
        self.status = status


def post(endpoint: Endpoint, body: dict[str, Any], progress: Progress) -> bytes:
    """No redirect is followed and no proxy used, so the text goes only where the user said."""
    timed_out = False
    for attempt in range(1, _TRIES + 1):
        wait = 2.0 ** (attempt - 1)
        try:
            status, retry_after, data = _exchange(endpoint, body)
        except ReadTimeoutError:
            cause = f"did not answer within {seconds():g} seconds"
            if timed_out or attempt == _TRIES:
                fix = f"Raise {TIMEOUT}, lower --judge-context"
                raise JudgeFailed(endpoint, cause, fix) from None
            timed_out = True
        except SSLError as error:
            fix = "Check its certificate, and whether it speaks https"
            raise JudgeFailed(endpoint, f"has no trusted connection ({error})", fix) from None
        except HTTPError as error:
            cause = "cannot be reached"
            if attempt > 1:
                fix = "Check the URL and that the server is running"
                raise JudgeFailed(endpoint, cause, fix) from error
        else:
            if status == 200:
                return data
            reason = _reason(data)
            _check_final(endpoint, status, reason)
            cause, wait = f"answered {status}: {reason}", _wait(retry_after, wait)
            if attempt == _TRIES or wait > _LONGEST_WAIT:
                later = f"in {wait:,.0f} seconds" if wait > _LONGEST_WAIT else "later"
                raise JudgeFailed(endpoint, cause, f"Ask again {later} (its replies are kept)")
        progress.notice(f"The judge {cause}. Trying again in {wait:.0f} s.")
        for second in range(ceil(wait)):
            progress.update("Waiting for the judge", second, ceil(wait))  # which can stop it
            sleep(min(1, wait - second))
    raise AssertionError("the last attempt returns or raises")


def _exchange(endpoint: Endpoint, body: dict[str, Any]) -> tuple[int, str | None, bytes]:
    headers = {"Content-Type": "application/json"}
    if key():
        headers["Authorization"] = f"Bearer {key()}"
    with urllib3.PoolManager(ca_certs=os.environ.get("SSL_CERT_FILE") or certifi.where()) as pool:
        response = pool.request(
            "POST",
            f"{endpoint.url}/chat/completions",
            body=json.dumps(body).encode(),
            headers=headers,
            timeout=urllib3.Timeout(connect=10, read=seconds()),
            retries=False,
            redirect=False,
            preload_content=False,
        )
        with response:
            return response.status, response.headers.get("Retry-After"), response.read(_REPLY_BYTES)


def _check_final(endpoint: Endpoint, status: int, reason: str) -> None:
    """Raise where the same request would fail again."""
    if status in (401, 403):  # Their reason may repeat a part of the key.
        cause = "refused the key" if key() else "wants a key"
        raise JudgeFailed(endpoint, f"{cause} ({status})", f"Set {KEY} to one that it accepts")
    if status in (400, 413, 422, 501) or (status == 500 and _ABOUT_THE_REQUEST.search(reason)):
        raise Refused(status, reason)
    if status not in _BUSY:
        fix = "Check --judge-model, and that --judge is the server's own URL and ends in /v1"
        raise JudgeFailed(endpoint, f"answered {status}: {reason}", fix)


def _reason(data: bytes) -> str:
    text = data.decode(errors="replace")
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        error = json.loads(text)["error"]
        text = str(error["message"] if isinstance(error, dict) else error)
    if key():
        text = text.replace(key(), "[the key]")
    return " ".join(text.split())[:300].rstrip(".") or "no reason given"


def _wait(retry_after: str | None, otherwise: float) -> float:
    with suppress(InvalidHeader):
        return urllib3.Retry().parse_retry_after(retry_after or "")
    return otherwise
