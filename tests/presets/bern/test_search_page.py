import httpx
import pytest
from loopback import hit, results

from sprag.presets.bern.search_page import DictionaryEntry, read_search_page

FOOTER = "<footer>Impressum</footer>"


def read(markup, word="nöd", content_type="text/html", url="http://127.0.0.1/search?q=x"):
    headers, asked = {"Content-Type": content_type}, httpx.Request("GET", url)
    body = markup.encode() if isinstance(markup, str) else markup
    return read_search_page(httpx.Response(200, headers=headers, content=body, request=asked), word)


def page(content):
    return f"<html><body>{content}</body></html>"


def test_each_hit_keeps_its_own_fields():
    found = read(results(hit("Tag", "m.", "Taag", "Tag & Nacht...", 7), hit("Tagwach", gloss="")))
    assert found.entries == [
        DictionaryEntry(
            "Tag", "m.", "Taag", "Tag & Nacht...", "https://www.berndeutsch.ch/words/7"
        ),
        DictionaryEntry("Tagwach", "", "", "", "https://www.berndeutsch.ch/words/1"),
    ]
    assert found.is_understood


@pytest.mark.parametrize(
    "details",
    [
        "<p><b>Schreibweisen:</b> sufer</p><p>sauber</p>",
        "Schreibweisen: sufer<p>sauber",
        "<p>Schreibweisen: sufer<br>sauber</p>",
        "<div><h5>\n Schreibweisen:\n <i>su</i>fer</h5></div><!-- x --><div>sauber</div>",
    ],
)
def test_looser_markup_is_read_too(details):
    found = read(page(f"<H3 class=x><A href=/words/3-suber><b>su</b>ber</A></H3>{details}"))
    assert found.entries == [
        DictionaryEntry("suber", "", "sufer", "sauber", "http://127.0.0.1/words/3-suber")
    ]


def test_a_gloss_is_never_taken_for_spellings():
    assert read(results(hit("a", gloss="Schreibweisen: b"))).entries[0].spellings == ""


def test_hits_end_at_the_footer():
    found = read(page(f"{hit('a')}<footer><h3>Kontakt</h3>{hit('b')}</footer>"))
    assert ([entry.headword for entry in found.entries], found.is_understood) == (["a"], True)


def test_a_link_back_to_the_first_page_needs_no_number():
    markup = results(hit("a"), '<ul class="pagination"><a href="/search?q=x">1</a> 2</ul>')
    found = read(markup, url="http://127.0.0.1/search?q=x&page=2")
    assert (found.last_page, found.is_understood) == (2, True)


def test_the_highest_linked_page_is_the_last():
    assert read(results(hit("a"), last_page=12)).last_page == 12


@pytest.mark.parametrize(
    ("prefix", "content_type"),
    [("", "text/html; charset=iso-8859-1"), ('<meta charset="iso-8859-1">', "text/html")],
)
def test_a_declared_encoding_is_used(prefix, content_type):
    markup = page(prefix + hit("gäng")).encode("latin-1")
    assert read(markup, content_type=content_type).entries[0].headword == "gäng"


@pytest.mark.parametrize(
    "markup",
    [
        results(),
        page(FOOTER),
        page("<p>Keine Treffer</p>"),
        page("<p>Nüt gfunde.</p>"),
        page("<h1>Suche</h1>"),
        page(f"<h1>«nöd»</h1>{FOOTER}"),
        "<html><head><title>berndeutsch.ch</title></head><body></body></html>",
        page('<form><input name="q" value="nöd"></form>'),
        page(
            f"<h2>Keine Einträge für <b>nöd</b></h2><a href='/words/9'>Wort des Tages</a>{FOOTER}"
        ),
        page(f"<aside><h3>Neu</h3><a href='/words/9'>Gring</a></aside>{FOOTER}"),
        page(f"<script>var captcha, error</script><a href='/words/new'>Fehler melden</a>{FOOTER}"),
    ],
)
def test_pages_that_mean_no_hits(markup):
    found = read(markup)
    assert (found.entries, found.is_understood) == ([], True)


def test_a_repeated_query_is_no_sign_of_trouble():
    assert read(results("<h1>Suche nach Wartung</h1>"), "Wartung").is_understood


@pytest.mark.parametrize(
    "markup",
    [
        "",
        page(""),
        "OK",
        '{"results": []}',
        page("<h1>Welcome to nginx!</h1>"),
        page(f"<h1>This domain is for sale</h1>{FOOTER}"),
        "<html><head><title>berndeutsch.ch</title></head><body><div id=app></div></body></html>",
        results("<p>Wegen Wartungsarbeiten geschlossen.</p>"),
        results("<h1>Fehler 500</h1>"),
        results('<div class="g-recaptcha"></div>'),
        results("<p>Please confirm that you are human.</p>"),
        results(hit("suber").replace("h3", "h4")),
        results("<h3>suber</h3>"),
        results(hit("a"), '<h3><a href="/entry/2">b</a></h3>'),
        results('<div><a href="/entry/2">nöd</a></div>'),
        results("<p>3 Treffer</p>"),
        results(last_page=2),
        results(hit("a"), '<ul class="pagination"><a href="/search/2">2</a></ul>'),
        results(hit("a")).partition("<footer")[0],
    ],
)
def test_pages_that_prove_nothing(markup):
    assert not read(markup).is_understood


def test_a_page_that_is_no_longer_the_search_proves_nothing():
    assert not read(results(), url="http://127.0.0.1/").is_understood
