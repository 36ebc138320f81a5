"""A scripted stand-in for the Messages API, on loopback.

A scripted reply is a dict:

    {"text": "..."}                       end the turn with this text
    {"tool": "Write", "input": {...}}     call a tool ("text" may come with it)
    {"blocks": [...]}                     raw content blocks
    {"status": 400}                       fail with this HTTP status

Each is used once, in order. Optional keys: "when" (use it only for a request whose messages after
the last assistant turn contain this string), "delay" (seconds) and "input_tokens" (the reported
usage; a huge value provokes automatic compaction). Requests without tools are the client's side
queries, such as the session title, and get "ok" unless a "when" matches. So does anything after
the script has run out.
"""

from __future__ import annotations

import json
import threading
import time
import uuid
from collections.abc import Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


class MockAPI(ThreadingHTTPServer):
    """Serves from the moment it is made. `requests` holds every body, in order."""

    def __init__(self, replies: Iterable[Json] = ()) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests: list[Json] = []
        self._replies = list(replies)
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reply_to(self, request: Json) -> Json:
        messages = request.get("messages", [])
        answered = [n for n, message in enumerate(messages) if message["role"] == "assistant"]
        tail = json.dumps(messages[max(answered, default=-1) + 1 :], ensure_ascii=False)
        with self._lock:
            self.requests.append(request)
            for number, reply in enumerate(self._replies):
                if reply["when"] in tail if "when" in reply else request.get("tools"):
                    return self._replies.pop(number)
        return {"text": "ok"}


def texts(request: Json) -> list[str]:
    """Every piece of text in one request's messages, tool results included."""
    return [text for message in request["messages"] for text in _texts(message["content"])]


def _texts(content: str | list[Json]) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    else:
        for block in content:
            yield from _texts(block.get("text") or block.get("content") or [])


class Handler(BaseHTTPRequestHandler):
    server: MockAPI

    def log_message(self, format: str, *args: object) -> None:
        """The default writes a line to standard error for each request."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        match self.path.partition("?")[0]:
            case "/v1/messages":
                self._answer(request)
            case "/v1/messages/count_tokens":
                self._send(200, json.dumps({"input_tokens": 100}))
            case _:
                self._fail(404)

    def _answer(self, request: Json) -> None:
        reply = self.server.reply_to(request)
        time.sleep(reply.get("delay", 0))
        message = _message(reply, request.get("model"))
        if "status" in reply:
            self._fail(reply["status"])
        elif request.get("stream"):
            frames = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(message))
            self._send(200, "".join(frames), "text/event-stream")
        else:
            self._send(200, json.dumps(message))

    def _fail(self, status: int) -> None:
        error = {"type": "invalid_request_error", "message": "scripted failure"}
        self._send(status, json.dumps({"type": "error", "error": error}))

    def _send(self, status: int, text: str, content_type: str = "application/json") -> None:
        body = text.encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # the client cancelled the request


def _message(reply: Json, model: str | None) -> Json:
    blocks = list(reply.get("blocks", []))
    if "text" in reply:
        blocks.append({"type": "text", "text": reply["text"]})
    if "tool" in reply:
        call = {"id": _new_id("toolu"), "name": reply["tool"], "input": reply["input"]}
        blocks.append({"type": "tool_use", **call})
    return {
        "id": _new_id("msg"),
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": blocks,
        "stop_reason": "tool_use" if any(b["type"] == "tool_use" for b in blocks) else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": reply.get("input_tokens", 100), "output_tokens": 10},
    }


def _new_id(prefix: str) -> str:
    return f"{prefix}_{uuid.uuid4().hex[:24]}"


def _events(message: Json) -> Iterator[Json]:
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            start = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        else:
            start = {**block, "text": ""}
            delta = {"type": "text_delta", "text": block["text"]}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": stop, "usage": message["usage"]}
    yield {"type": "message_stop"}
