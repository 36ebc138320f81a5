import os
import shutil
import subprocess
import sys
import time
import unicodedata
from dataclasses import replace

import pytest
from loopback import Sent, hit, in_turn, results, serving
from running import ROOT
from systems import block_folder

from sprag.config import paths
from sprag.presets.bern import answers, dictionary


@pytest.fixture(autouse=True)
def server(monkeypatch):
    quick = replace(dictionary.MANNERS, spacing=0, backoff=(0, 0))
    monkeypatch.setattr(dictionary, "MANNERS", quick)
    with serving() as running:
        monkeypatch.setenv("SPRAG_DICTIONARY_URL", running.url + "/")
        yield running


@pytest.fixture
def bdw(sprag):
    return lambda *arguments: sprag("bern", "word", *arguments)


def paged(last_page, exact_on=0):
    def answer(asked):
        number = int(asked.query.get("page", 1))
        headword = asked.query["q"] if number == exact_on else f"anders{number}"
        return results(hit(headword), last_page=min(last_page, number + 2))

    return answer


def test_an_exact_entry_comes_first_with_its_link(bdw, server):
    server.answer = in_turn(
        results(hit("suber u glatt", gloss="klar"), hit("suber", "Adj.", "sufer (alt)", "rein", 44))
    )
    ran = bdw("suber")
    assert ran.code == 0
    assert ran.out.splitlines()[:5] == [
        "EXACT    suber  [Adj.]",
        "         Spellings: sufer (alt)",
        "         rein",
        "         https://www.berndeutsch.ch/words/44",
        "related  suber u glatt",
    ]


def test_a_match_in_the_gloss_is_not_an_entry(bdw, server):
    server.answer = in_turn(results(hit("itz", gloss="jetzt")))
    ran = bdw("jetzt")
    assert ran.code == 1
    assert "may still be Bernese" in ran.out


@pytest.mark.parametrize(("options", "shown"), [((), 5), (("-n", 0), 0), (("-n", 8), 8)])
def test_related_entries_are_limited(bdw, server, options, shown):
    server.answer = in_turn(results(*(hit(f"wort{n}") for n in range(10))))
    assert bdw(*options, "wort").out.count("related") == shown


@pytest.mark.parametrize(
    ("last_page", "exact_on", "code", "requests"),
    [(5, 2, 0, 2), (5, 0, 1, 5), (15, 0, 1, 15), (16, 0, 2, 15), (40, 15, 0, 15), (40, 16, 2, 15)],
)
def test_pages_are_walked_up_to_the_cap(bdw, server, last_page, exact_on, code, requests):
    server.answer = paged(last_page, exact_on)
    assert (bdw("gäng").code, len(server.asked)) == (code, requests)


@pytest.mark.parametrize("second", [Sent(status=500), results(), "<html>Wartung</html>"])
def test_a_lost_page_leaves_the_answer_unknown(bdw, server, second):
    server.answer = in_turn(results(hit("anders"), last_page=2), second)
    ran = bdw("gäng")
    assert (ran.code, ran.out.split()[0]) == (2, "UNKNOWN")


def test_a_reply_that_is_not_html_is_unknown(bdw, server):
    server.answer = in_turn(Sent("Keine Treffer", headers={"Content-Type": "application/json"}))
    assert bdw("gäng").code == 2


@pytest.mark.parametrize(
    ("words", "code"), [("ja ja", 0), ("ja nei", 1), ("nei kaputt ja", 2), ("kaputt nei", 2)]
)
def test_the_worst_answer_sets_the_exit_code(bdw, server, words, code):
    replies = {"ja": results(hit("ja")), "nei": results(), "kaputt": Sent(status=500)}
    server.answer = lambda asked: replies[asked.query["q"]]
    ran = bdw("-q", *words.split())
    assert (ran.code, ran.out, ran.err) == (code, "", "")


def test_json_has_an_answer_for_each_word(bdw, server):
    server.answer = in_turn(results(hit("gäng")))
    document = bdw("--json", unicodedata.normalize("NFD", "gäng"), "nöd").json
    assert document["version"] == 1
    assert [(w["word"], w["status"]) for w in document["words"]] == [
        ("gäng", "found"),
        ("nöd", "absent"),
    ]
    assert server.asked[0].target == "/search?q=g%C3%A4ng"


@pytest.mark.parametrize(
    "address", ["nonsense", "file:///tmp", "http://", "http://[", "http://a:b"]
)
def test_a_bad_address_is_unknown(bdw, monkeypatch, address):
    monkeypatch.setenv("SPRAG_DICTIONARY_URL", address)
    ran = bdw("gäng")
    assert ran.code == 2
    assert "SPRAG_DICTIONARY_URL" in ran.err


def test_a_site_that_is_down_is_unknown(bdw, server):
    server.shutdown()
    server.server_close()
    assert bdw("gäng").code == 2


def test_a_bug_is_unknown(bdw, monkeypatch):
    monkeypatch.setattr(dictionary.Dictionary, "look_up", None)
    assert bdw("gäng").code == 2


@pytest.mark.parametrize("arguments", [(), ("",), (" ",), ("g\udce4ng",), ("-n", "-1", "a")])
def test_bad_arguments_never_reach_the_site(bdw, server, arguments):
    assert (bdw(*arguments).code, server.asked) == (2, [])


@pytest.mark.parametrize(("page", "code"), [(results(hit("gäng")), 0), (results(hit("a")), 1)])
def test_answers_are_cached(bdw, server, page, code):
    server.answer = in_turn(page)
    first, second = bdw("gäng"), bdw("gäng")
    assert (second, second.code, len(server.asked)) == (first, code, 1)
    bdw("--refresh", "gäng")
    assert len(server.asked) == 2


def test_unknown_is_not_cached(bdw, server):
    server.answer = in_turn("", results(hit("gäng")))
    assert [bdw("gäng").code, bdw("gäng").code] == [2, 0]


def test_the_cache_is_kept_per_site(bdw, server, monkeypatch):
    server.answer = in_turn(results(), results(hit("gäng")))
    assert bdw("gäng").code == 1
    monkeypatch.setenv("SPRAG_DICTIONARY_URL", server.url + "/mirror")
    assert bdw("gäng").code == 0


def test_old_answers_expire_and_are_deleted(bdw, server, home):
    server.answer = in_turn(results(), results(), results(hit("gäng")))
    bdw("gäng", "nöd")
    for path in home.rglob("words/*.json"):
        os.utime(path, (0, time.time() - answers.LIFETIME - 1))
    assert bdw("gäng").code == 0
    assert len(list(home.rglob("words/*.json"))) == 1


@pytest.mark.parametrize("content", ["", "[]", '{"version": 2, "word": "gäng"}', '{"version": 1}'])
def test_an_unusable_cache_file_is_passed_over(bdw, server, home, content):
    server.answer = in_turn(results(), results(hit("gäng")))
    bdw("gäng")
    next(home.rglob("words/*.json")).write_text(content, "utf-8")
    assert bdw("gäng").code == 0


def test_a_cache_file_of_version_1_is_read(bdw, server, home):
    server.answer = in_turn(results())
    bdw("gäng")
    frozen = ROOT / "tests/data/frozen/v1/dictionary-answer.json"
    shutil.copyfile(frozen, next(home.rglob("words/*.json")))
    assert bdw("gäng").out.startswith("EXACT    gäng  [Adv.]")


def test_an_unwritable_cache_is_harmless(bdw, server, home):
    block_folder(paths.cache_folder())
    server.answer = in_turn(results(hit("gäng")))
    ran = bdw("gäng")
    assert (ran.code, ran.err) == (0, "")


def test_simultaneous_bdw_processes_take_turns(server):
    server.answer = paged(1, exact_on=1)
    program = [sys.executable, "-P", "-c", "from sprag.cli.entry import bdw; bdw()", "-q"]
    running = [subprocess.Popen([*program, word]) for word in ("eis", "zwöi")]
    assert [process.wait() for process in running] == [0, 0]
    assert server.asked[1].at - server.asked[0].at >= 0.5


def test_other_commands_do_not_load_httpx():
    program = [sys.executable, "-P", "-X", "importtime", "-m", "sprag", "bern", "--help"]
    assert "httpx" not in subprocess.run(program, capture_output=True, text=True, check=True).stderr


SURROUNDINGS = "«{}» {}, {}. ({}) „{}“?! '{}' ‚{}‘ ‹{}›; **{}** `{}` {}… —{} {}-- {}'"


@pytest.mark.parametrize(
    ("asked", "sent", "headword"),
    [
        *((form.format("gäng"), "gäng", "gäng") for form in SURROUNDINGS.split()),
        ("« gäng »", "gäng", "gäng"),
        ("«git's»,", "git's", "git's"),
        ("'s,", "'s", "'s"),
        ("''s'", "'s", "'s"),
        ("(z')", "z'", "z'"),
        ("'naa", "naa", "'naa"),
        ("«-li»", "-li", "-li"),
        ("Chrüz-,", "Chrüz-", "Chrüz-"),
        ("hü-hott!", "hü-hott", "hü-hott"),
        ("(Gring(e)).", "Gring(e)", "Gring(e)"),
        ("«(sech) fröie»", "(sech) fröie", "(sech) fröie"),
    ],
)
def test_punctuation_around_a_word_is_not_searched_for(bdw, server, asked, sent, headword):
    server.answer = in_turn(results(hit(headword)))
    (answer,) = bdw("--json", "--", asked).json["words"]
    assert (answer["word"], answer["status"]) == (asked, "found")
    assert [request.query["q"] for request in server.asked] == [sent]


def test_punctuation_alone_is_not_a_word(bdw, server):
    ran = bdw("«,»")
    assert (ran.code, server.asked) == (2, []) and "not a word" in ran.out


def test_the_contact_is_sent_and_the_option_outranks_the_variable(bdw, server, monkeypatch):
    server.answer = paged(1, exact_on=1)
    monkeypatch.setenv("SPRAG_CONTACT", " ada@example.org\n")
    bdw("eis"), bdw("zwöi", "--contact", "https://example.org/ada"), bdw("drü", "--contact", "")
    comments = [asked.agent.partition("(")[2].partition(";")[0] for asked in server.asked]
    assert comments == ["ada@example.org", "https://example.org/ada", "Bernese German writing tool"]


@pytest.mark.parametrize(
    "contact",
    [
        "ada@example.org\r\nX-More: 1",
        "ada@example.org) other/1",
        "zoë@example.org",
        "ada@example.org" + "x" * 200,
        "https://ada:hunter2@example.org",
        "ada",
    ],
)
def test_a_bad_contact_never_reaches_the_site(bdw, server, monkeypatch, contact):
    by_option = bdw("gäng", "--contact", contact)
    monkeypatch.setenv("SPRAG_CONTACT", contact)
    by_variable = bdw("gäng")
    assert (by_option.code, by_variable.code, server.asked) == (2, 2, [])
    assert "--contact" in by_option.err and "SPRAG_CONTACT" in by_variable.err
    assert "hunter2" not in by_option.err
