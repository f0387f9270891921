"""Asking a chat model for JSON that fits a schema. Only such replies are returned, or cached."""

import json
import re
from hashlib import blake2b
from typing import Any

from jsonschema import Draft202012Validator  # type: ignore[import-untyped]

from tellings.chat.endpoint import Endpoint
from tellings.chat.schemas import Schema
from tellings.chat.tokens import tokens_in
from tellings.chat.transport import JudgeFailed, Refused, post
from tellings.core.cache import Cache
from tellings.core.progress import Progress

_TRIES = 3  # for a reply that does not fit
_LONGEST_REPLY = 8_000  # tokens, with room for a model that reasons first
_TOO_LONG = re.compile(r"context.{0,40}(?:size|length|window)|too long", re.IGNORECASE)


class TooLong(JudgeFailed):
    """The request or its reply did not fit. Asking about less may do."""

    def __init__(self, endpoint: Endpoint, cause: str) -> None:
        fix = "Give the server a larger context and set --judge-context to it, try another model"
        super().__init__(endpoint, cause, fix)


class Chat:
    """For one question. It remembers which parts of a request the server would not take."""

    def __init__(self, endpoint: Endpoint, cache: Cache, progress: Progress) -> None:
        self.endpoint, self._cache, self._progress = endpoint, cache, progress
        self.requests = 0  # that were not answered from the cache
        self._formats = ["json_schema", "json_object"]
        self._limits = ["max_tokens", "max_completion_tokens"]
        self._temperature = True

    def ask(self, instructions: str, text: str, schema: Schema) -> Any:
        # The schema is spelt out too: a server that enforces it does not show it to the model.
        instructions += f"\nAnswer with JSON alone, in this schema: {json.dumps(schema)}"
        asked = ascii(("chat", self.endpoint.url, self.endpoint.model, instructions, text))
        key = blake2b(asked.encode(), digest_size=16).digest()
        if known := self._cache.get([key]):
            reply, fault = _read(known[key].decode(errors="replace"), schema)
            if not fault:
                return reply
        if not self.requests:
            self._progress.notice(f"Sending the question and sentences to {self.endpoint}.")
        self.requests += 1
        hint = ""
        for attempt in range(1, _TRIES + 1):
            reply, fault = _read(self._complete(instructions, text + hint, schema), schema)
            if not fault:
                self._cache.put({key: json.dumps(reply).encode()})
                return reply
            hint = f"\n\nAnswer {attempt} was refused, because it {fault}. Answer again."
        cause = f"gave no usable answer in {_TRIES} tries: the last {fault}"
        raise JudgeFailed(self.endpoint, cause, "Try a larger model")

    def _complete(self, instructions: str, text: str, schema: Schema) -> str:
        while True:
            try:
                body = self._body(instructions, text, schema)
                return self._content(post(self.endpoint, body, self._progress))
            except Refused as refusal:
                self._give_way(refusal)

    def _body(self, instructions: str, text: str, schema: Schema) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self.endpoint.model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": text},
            ],
        }
        if self._temperature:
            body["temperature"] = 0
        if self._limits:
            context = self.endpoint.context
            room = max(context - tokens_in(instructions + text), context // 4)
            body[self._limits[0]] = min(room, _LONGEST_REPLY)
        if self._formats:
            body["response_format"] = {"type": self._formats[0]}
        if self._formats[:1] == ["json_schema"]:
            described = {"name": "answer", "strict": True, "schema": schema}
            body["response_format"]["json_schema"] = described
        return body

    def _give_way(self, refusal: Refused) -> None:
        """OpenAI's reasoning models take no temperature, and have another name for max_tokens."""
        reason = str(refusal)
        if refusal.status == 413 or _TOO_LONG.search(reason):
            raise TooLong(self.endpoint, f"answered {reason}")
        if self._limits and self._limits[0] in reason:
            del self._limits[0]
        elif self._temperature and "temperature" in reason:
            self._temperature = False
        elif self._formats:  # Servers word this refusal in every way, so it is the last guess.
            del self._formats[0]
        else:
            raise JudgeFailed(self.endpoint, f"answered {reason}", "Check --judge-model")

    def _content(self, data: bytes) -> str:
        try:
            choice = json.loads(data)["choices"][0]
            content, finish = choice["message"].get("content"), choice.get("finish_reason")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return ""
        if finish == "length":
            raise TooLong(self.endpoint, "had its answer cut off")
        return content if isinstance(content, str) else ""


def _read(content: str, schema: Schema) -> tuple[Any, str]:
    """The reply, or what is wrong with it. Reasoning or a code fence may surround it."""
    content = content.rpartition("</think>")[2]
    try:
        reply, _ = json.JSONDecoder().raw_decode(content, content.index("{"))
    except (ValueError, RecursionError):
        return None, "was not whole JSON" if content.strip() else "was empty, or no chat reply"
    for error in Draft202012Validator(schema).iter_errors(reply):
        unknown = error.validator in ("minimum", "maximum")
        return None, "had a number that no sentence has" if unknown else "did not fit the schema"
    return reply, ""
