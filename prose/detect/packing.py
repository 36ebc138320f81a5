"""Keeps texts that few prompts need small in the plan, which every hook parses."""

import zlib
from binascii import a2b_base64, b2a_base64


def packed(texts: list[str]) -> str:
    return b2a_base64(zlib.compress(b"\xff".join(map(str.encode, texts))), newline=False).decode()


def unpacked(text: str) -> list[str]:
    return [raw.decode() for raw in zlib.decompress(a2b_base64(text)).split(b"\xff")]
