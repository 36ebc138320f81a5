"""Reads the Bärndütsch category of the Alemannic Wikipedia through the MediaWiki API."""

import json
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import httpx

from ...errors import SpragError
from .site import BusyError, Manners, Site, base_address
from .transport import TemporaryError

# Wikimedia allows 10 requests a minute to a client that names no contact.
MANNERS = Manners(spacing=6, timeout=30, backoff=(2, 5, 10), retry_on=TemporaryError, patience=120)
SPACING_WITH_CONTACT = 1
CATEGORY = "Kategorie:Bärndütsch"
_MAX_BATCHES = 100
_BUSY_CODES = ("maxlag", "ratelimited", "readonly")


class Wiki:
    def __init__(self, contact: str = "") -> None:
        named = base_address("SPRAG_WIKI_URL", "https://als.wikipedia.org")
        endpoint = named if named.endswith("/api.php") else f"{named}/w/api.php"
        self._home = endpoint.removesuffix("/api.php").removesuffix("/w")
        spacing = min(MANNERS.spacing, SPACING_WITH_CONTACT) if contact else MANNERS.spacing
        self._site = Site(endpoint, replace(MANNERS, spacing=spacing), contact)
        self.is_slowed = spacing > SPACING_WITH_CONTACT
        self.cache = self._site.cache

    def titles(self) -> list[str]:
        """The category's articles, without its subcategories and other pages."""
        titles: list[str] = []
        positions: list[dict[str, Any]] = [{}]
        while len(positions) <= _MAX_BATCHES:
            document = self._query(
                {"list": "categorymembers", "cmtitle": CATEGORY, "cmlimit": 500, **positions[-1]}
            )
            for member in _part(document["query"], "categorymembers", list):
                if _part(member, "ns", int) == 0:
                    titles.append(_part(member, "title", str))
            if not document.get("continue"):
                return list(dict.fromkeys(titles))
            if document["continue"] in positions:
                break
            positions.append(_part(document, "continue", dict))
        raise SpragError("The wiki's list of articles does not end.", "Try again later.")

    def text(self, title: str) -> str:
        """The article as plain text; empty if it has none or has been deleted."""
        document = self._query({"prop": "extracts", "explaintext": 1, "titles": title})
        pages = list(_part(document["query"], "pages", dict).values())
        if not pages or not isinstance(pages[0], dict):
            raise _unrecognised()
        # A wiki that cannot give extracts at all says so in a warning.
        if "extract" not in pages[0] and "warnings" not in document:
            return ""
        return str(_part(pages[0], "extract", str))

    def address(self, title: str) -> str:
        return f"{self._home}/wiki/{quote(title.replace(' ', '_'), '/:(),')}"

    def _query(self, parameters: dict[str, object]) -> dict[str, Any]:
        return self._site.fetch("", {"action": "query", "format": "json", **parameters}, _document)


def _document(reply: httpx.Response) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(reply.content)
    except (ValueError, RecursionError):
        raise _unrecognised() from None
    if isinstance(document, dict) and "error" in document:
        code = _part(document["error"], "code", str)
        kind = BusyError if code in _BUSY_CODES else SpragError
        info = str(document["error"].get("info", "no details")).rstrip(".")
        raise kind(f"The wiki refused the request ({code}): {info}.", "Try again later.")
    _part(document, "query", dict)
    return document


def _part(parent: object, key: str, kind: type) -> Any:
    if not isinstance(parent, dict) or not isinstance(parent.get(key), kind):
        raise _unrecognised()
    return parent[key]


def _unrecognised() -> SpragError:
    return SpragError(
        "The wiki sent a reply that sprag does not recognise.",
        "Try again later. If you set SPRAG_WIKI_URL, check it.",
    )
