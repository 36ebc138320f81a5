"""A scripted stand-in for OpenAI's Responses and Chat Completions APIs, on loopback.

Replies are those of mock_api.py with "text" or "tool", "when" and "input_tokens". A string as a
tool's input makes a free-form call, and a tool's name may have a namespace, as in "a.b". "when" is
sought in the request's last text.
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterable, Iterator

from mock_api import Handler, Json, MockAPI


class MockOpenAI(MockAPI):
    def __init__(self, replies: Iterable[Json] = ()) -> None:
        super().__init__(replies)
        self.RequestHandlerClass = _OpenAIHandler

    def reply_to(self, request: Json) -> Json:
        last = "".join(texts(request)[-1:])
        with self._lock:
            self.requests.append(request)
            for number, reply in enumerate(self._replies):
                if reply["when"] in last if "when" in reply else offers_tools(request):
                    return self._replies.pop(number)
        return {"text": "ok"}


def offers_tools(request: Json) -> bool:
    """False for a side query, such as that for a title or a summary."""
    return any(part.get("tools") for part in (request, *request.get("input", ())))


def texts(request: Json) -> list[str]:
    """Every piece of text in one request: instructions, messages and tool results, in order."""
    keys = ("instructions", "input", "messages")
    return [text for key in keys for text in _texts(request.get(key), is_text=True)]


def _texts(value: object, *, is_text: bool) -> Iterator[str]:
    if isinstance(value, str) and is_text:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, is_text=is_text)
    elif isinstance(value, dict):
        for key in value.keys() & {"text", "content", "output"}:
            yield from _texts(value[key], is_text=True)


class _OpenAIHandler(Handler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        wires = {"/v1/responses": _response_events, "/v1/chat/completions": _chat_events}
        if (wire := wires.get(self.path)) is None:
            return self._fail(404)
        reply = self.server.reply_to(request)
        events = wire(reply, reply.get("input_tokens", 100), uuid.uuid4().hex[:24])
        if not request.get("stream"):
            return self._send(200, json.dumps(events[-1]))
        frames = (f"data: {json.dumps(event)}\n\n" for event in events)
        return self._send(200, "".join(frames), "text/event-stream")


def _response_events(reply: Json, tokens: int, name: str) -> list[Json]:
    item: Json = {"id": f"item_{name}"}
    if "tool" in reply:
        namespace, _, tool = reply["tool"].rpartition(".")
        item.update(name=tool, call_id=f"call_{name}")
        if namespace:
            item["namespace"] = namespace
        if isinstance(reply["input"], str):
            item.update(type="custom_tool_call", input=reply["input"])
        else:
            item.update(type="function_call", arguments=json.dumps(reply["input"]))
    else:
        content = [{"type": "output_text", "text": reply["text"], "annotations": []}]
        item.update(type="message", role="assistant", content=content)
    usage = {"input_tokens": tokens, "output_tokens": 10, "total_tokens": tokens + 10}
    response = {"id": f"resp_{name}", "status": "completed", "output": [item], "usage": usage}
    return [
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response},
    ]


def _chat_events(reply: Json, tokens: int, name: str) -> list[Json]:
    message: Json = {"role": "assistant", "content": reply.get("text")}
    if "tool" in reply:
        given = {"input": reply["input"]} if isinstance(reply["input"], str) else reply["input"]
        call = {"name": reply["tool"], "arguments": json.dumps(given)}
        message["tool_calls"] = [{"index": 0, "id": name, "type": "function", "function": call}]
    reason = "tool_calls" if "tool" in reply else "stop"
    choice = {"index": 0, "delta": message, "finish_reason": reason}
    usage = {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
    return [{"id": name, "model": "mock", "created": 0, "choices": [choice], "usage": usage}]
