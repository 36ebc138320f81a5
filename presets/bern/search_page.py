"""Reads one page of the dictionary's search results."""

import itertools
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urljoin

import httpx
from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from ...errors import SpragError
from .empty_page import FRAME, means_no_hits
from .site import is_web_address

_ENTRY_LINK = re.compile(r"(?:^|/)words/[^/?#]+")
_PAGE_NUMBER = re.compile(r"[?&;]page=(\d{1,9})")
_SPELLINGS = re.compile(r"Schreibweisen?\s*:\s*", re.IGNORECASE)
_BLOCKS = ["p", "h4", "h5", "h6", "div", "li", "dd", "td", "section", "article", "body"]
_HTML_TYPES = ("text/html", "application/xhtml+xml")


@dataclass(frozen=True)
class DictionaryEntry:
    """What the list of hits shows of an entry."""

    headword: str
    grammar: str
    spellings: str
    gloss: str
    url: str


@dataclass(frozen=True)
class SearchPage:
    entries: list[DictionaryEntry]
    last_page: int
    is_understood: bool  # if not, there may be hits that we could not read


def read_search_page(reply: httpx.Response, word: str) -> SearchPage:
    soup = _parse(reply)
    entries, has_strays = [], False
    for heading in _headings(soup):
        if entry := _entry(heading, str(reply.url)):
            entries.append(entry)
        elif not heading.find_parent(FRAME):
            has_strays = True
    links = [str(link["href"]) for link in soup.select(".pagination a[href], a[href*='q=']")]
    numbers = [int(n) for url in (str(reply.url), *links) for n in _PAGE_NUMBER.findall(url)]
    has_unread_pages = not numbers and soup.select_one(".pagination a[href]") is not None
    is_understood = not has_strays and not has_unread_pages and not _is_cut_short(reply.content)
    if is_understood and not entries:
        is_understood = means_no_hits(soup, word, str(reply.url))
    return SearchPage(entries, max(numbers, default=1), is_understood)


def _parse(reply: httpx.Response) -> BeautifulSoup:
    content_type = reply.headers.get("Content-Type", "text/html")
    kind = re.split("[,;]", content_type)[0].strip().lower()
    if kind not in _HTML_TYPES:
        raise SpragError(f"The site sent {kind} instead of a web page.", "Try again later.")
    markup: str | bytes
    try:
        markup = reply.content.decode(reply.charset_encoding or "utf-8")
    except (UnicodeError, LookupError):
        markup = reply.content  # Beautiful Soup goes by the page's own <meta>
    with warnings.catch_warnings(action="ignore"):  # it remarks on bodies that look like XML
        return BeautifulSoup(markup, "html.parser")


def _is_cut_short(body: bytes) -> bool:
    has_end = re.search(rb"(?i)<footer|</body|</html", body)
    return not has_end and bool(re.search(rb"(?i)<html|<body", body))


def _headings(soup: BeautifulSoup) -> Iterator[Tag]:
    """Hits end at the page's footer. A hit may have a footer of its own."""
    footers = soup.find_all("footer")
    for tag in soup.find_all(["h3", "footer"]):
        if tag.name == "h3":
            yield tag
        elif tag is footers[-1]:
            return


def _entry(heading: Tag, page_url: str) -> DictionaryEntry | None:
    link = heading.find("a", href=_ENTRY_LINK)
    if not isinstance(link, Tag):
        return None
    grammar = " ".join(_text_of(small.extract()) for small in heading.find_all("small"))
    try:
        url = urljoin(page_url, re.split(r"[?#]", str(link["href"]))[0])
    except ValueError:
        return None
    if not _text_of(link) or not is_web_address(url):
        return None
    spellings, gloss = _details(heading)
    return DictionaryEntry(
        _text_of(link), grammar.removeprefix("[").removesuffix("]"), spellings, gloss, url
    )


def _text_of(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _details(heading: Tag) -> tuple[str, str]:
    """The listed spellings and the gloss."""
    spellings, glosses, others = [], [], []
    for block, text in _lines_after(heading):
        if block and block.name == "p" and "hidden-xs" in block.get_attribute_list("class"):
            glosses.append(text)
        elif label := _SPELLINGS.match(text):
            spellings.append(text[label.end() :])
        else:
            others.append(text)
    return "; ".join(spellings), next(iter(glosses + others), "")


def _lines_after(heading: Tag) -> Iterator[tuple[Tag | None, str]]:
    """The text up to the next hit, line by line, with the block that holds it."""
    nodes = itertools.takewhile(lambda node: not _ends_hit(node), heading.next_elements)
    pieces = (node for node in nodes if _is_break(node) or _is_text_outside(node, heading))
    # Tags are equal if they look alike, so group by identity.
    for _, group in itertools.groupby(pieces, lambda n: _is_break(n) or id(n.find_parent(_BLOCKS))):
        line = list(group)
        if text := " ".join("".join(piece.get_text() for piece in line).split()):
            yield line[0].find_parent(_BLOCKS), text


def _is_break(node: object) -> bool:
    return isinstance(node, Tag) and node.name == "br"


def _is_text_outside(node: object, heading: Tag) -> bool:
    return type(node) is NavigableString and node.find_parent("h3") is not heading


def _ends_hit(node: object) -> bool:
    return isinstance(node, Tag) and (
        node.name in ("h3", "footer", "nav") or "pagination" in node.get_attribute_list("class")
    )
