"""Posts an event to an http hook, as the client does."""

import asyncio
import re
import time
from dataclasses import replace
from typing import Any

import httpx

from ...core.fast_json import table
from .answer import MOST_BYTES, Answer
from .launch import HookLaunch

_VARIABLE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)")


def call_url(handler: dict[str, Any], launch: HookLaunch, given: bytes) -> Answer:
    start = time.monotonic()
    try:
        # The timeouts of httpx are for each read. This one is for the whole call.
        answer = asyncio.run(asyncio.wait_for(_post(handler, launch, given), launch.timeout))
    except TimeoutError:
        answer = Answer(timed_out=True)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError, OSError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        answer = Answer(error=f"Cannot reach {handler['url']}: {cause}.")
    return replace(answer, duration_ms=round((time.monotonic() - start) * 1000))


async def _post(handler: dict[str, Any], launch: HookLaunch, given: bytes) -> Answer:
    allowed = {name: launch.environment.get(name, "") for name in handler.get("allowedEnvVars", ())}
    headers = httpx.Headers({"Content-Type": "application/json"})
    for name, value in table(handler.get("headers")).items():
        filled = _VARIABLE.sub(lambda match: allowed.get(match[1] or match[2], ""), value)
        headers[name] = re.sub(r"[\r\n\0]", "", filled).strip()
    # A proxy could not reach a server on this machine.
    is_local = httpx.URL(handler["url"]).host in ("localhost", "127.0.0.1", "::1")
    body = bytearray()
    async with (
        httpx.AsyncClient(timeout=None, trust_env=not is_local) as client,
        client.stream("POST", handler["url"], content=given, headers=headers) as response,
    ):
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > MOST_BYTES:
                break
    status = response.status_code
    return Answer(
        stdout=body[:MOST_BYTES].decode(errors="replace"),
        error="" if response.is_success else f"The server answered with status {status}.",
        http_status=status,
        is_cut=len(body) > MOST_BYTES,
    )
