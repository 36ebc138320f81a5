"""Tells the dictionary's page for "no hits" from other pages on which we find no hits.

The site gives that page no mark of its own. So it must look like one of the site's pages, and show
no sign of trouble or of hits in markup that we do not know.
"""

import re
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup, Tag

from .forms import fold

FRAME = ["nav", "header", "aside", "footer"]

_SAYS_NO_HITS = re.compile(
    r"\b(?:keine?n?|kei|no|0) (?:\w+ )?(?:tr[eä]ffer|\w*ergebnis|\w*resultat|eintr|w[oö]rt|results?"
    r"|hits|entries|matches)|\b(?:nichts|nüt|nothing) (?:gefunden|gfunde|found)"
)
_TROUBLE = re.compile(
    r"wartung|maintenance|captcha|\broboter?\b|are (?:a )?human|ein mensch|just a moment"
    r"|checking your browser|access denied|zugriff verweigert|too many requests|zu viele anfragen"
    r"|unavailable|nicht (?:verfügbar|erreichbar)|under construction|went wrong|back soon"
    r"|right back|try again later|später (?:wieder|erneut|noch)|fehler (?:ist )?aufgetreten"
    r"|(?:server|database|fatal) error|datenbankfehler|vorübergehend|temporarily|enable javascript"
)
_TROUBLE_IN_HEADING = re.compile(
    r"\b(?:error|fehler|störung|offline|umbau|forbidden|not found|seite nicht gefunden|log ?in"
    r"|sign in|anmeld\w+|40\d|429|50\d)\b"
)
_SPEAKS_OF_HITS = re.compile(r"schreibweisen?:|\b[1-9]\d* (?:treffer|ergebnis|resultat|result|hit)")
_SPEAKS_OF_SEARCH = re.compile(
    r"b[eä]rnd(?:eu|ü)tsch|wörterbue?ch|\bsue?che|\bsearch|ergebnis|resultat|tr[eä]ffer"
)
_CHALLENGE = "[class*=captcha i], [id*=captcha i], [id*=challenge i], .cf-turnstile"
_FILLED_BY_SCRIPT = "#app, #root, #__next"


def means_no_hits(soup: BeautifulSoup, word: str, url: str) -> bool:
    """`url` is where any redirects ended. This takes `soup` apart."""
    if "q" not in parse_qs(urlsplit(url).query) or soup.select_one(".pagination a"):
        return False
    is_search_page = _looks_like_search(soup, word)
    headings = " ".join(_visible(tag) for tag in soup.find_all(["title", "h1", "h2"]))
    for tag in soup.find_all([*FRAME, "title", "noscript"]):
        tag.extract()
    content = _visible(soup)
    if _finds(_TROUBLE, f"{headings} {content}", word):
        return False
    if _finds(_TROUBLE_IN_HEADING, headings, word):
        return False
    if soup.select_one("a[href*='/words/'][href*='q=']"):
        return False
    if _SAYS_NO_HITS.search(content):
        return True
    if soup.select_one(_CHALLENGE) or _has_unread_hits(soup, content, word):
        return False
    if not content and soup.select_one(_FILLED_BY_SCRIPT):
        return False
    return is_search_page


def _looks_like_search(soup: BeautifulSoup, word: str) -> bool:
    """Any site has a footer, so that counts only if no headline speaks of something else."""
    if soup.select_one("input[name=q]") or _SPEAKS_OF_SEARCH.search(_visible(soup)):
        return True
    headlines = [_visible(tag) for tag in soup.find_all("h1")]
    return soup.footer is not None and all(fold(word) in headline for headline in headlines)


def _visible(tag: Tag) -> str:
    return fold(tag.get_text(" "))


def _finds(pattern: re.Pattern[str], text: str, word: str) -> bool:
    """The page may repeat the query, and "Wartung" is a fair thing to look up."""
    return any(match[0] not in fold(word) for match in pattern.finditer(text))


def _has_unread_hits(soup: BeautifulSoup, content: str, word: str) -> bool:
    if _SPEAKS_OF_HITS.search(content) or soup.find("a", href=re.compile(r"/words/\d")):
        return True
    rows = soup.find_all(["a", "h2", "h4", "dt", "li", "td"])
    return any(_visible(row) == fold(word) for row in rows)
