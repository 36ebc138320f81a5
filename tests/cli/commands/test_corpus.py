import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from loopback import Sent, in_turn, serving

from sprag.presets.bern import corpus, site, turns, wiki
from sprag.presets.bern.wiki import MANNERS

BERNESE = (
    "Ds Dorf ligt a der Aare u het öppe tuusig Ywohner. Früecher hei d Lüt vor allem buuret, "
    "aber hüt göh di meischte uf Bärn ga schaffe, wüu's dert meh Arbeit git.\n"
    "D Chilche isch gäng no ds gröschte Huus, u me cha se vo wytem gseh.\n"
)
ZURICH = (
    "S Dorf liit a de Limmat und hät öppe tuusig Iiwohner. Früener händ d Lüüt vor allem puuret, "
    "aber hüt gönd die meischte uf Züri go schaffe, will s det nöd so vill choschtet.\n"
    "D Chile isch immer na s gröschte Huus, und mer chan si vo wiitem gseh.\n"
)
GERMAN = (
    "Das Dorf liegt an der Aare und hat etwa tausend Einwohner. Früher lebten die Leute vor allem "
    "von der Landwirtschaft, aber heute arbeiten die meisten in der Stadt.\n"
)


@pytest.fixture(autouse=True)
def server(monkeypatch):
    monkeypatch.setattr(wiki, "MANNERS", replace(wiki.MANNERS, spacing=0, backoff=(0, 0)))
    with serving() as running:
        monkeypatch.setenv("SPRAG_WIKI_URL", running.url)
        yield running


def api(articles):
    """Lists two titles at a time. An article is its text, None if deleted, or a function."""
    members = [{"ns": 14, "title": "Kategorie:Ort"}, *({"ns": 0, "title": t} for t in articles)]

    def answer(asked):
        if asked.query.get("cmtitle") == "Kategorie:Bärndütsch":
            start = int(asked.query.get("cmcontinue", 0))
            more = {"continue": {"cmcontinue": str(start + 2), "continue": "-||"}}
            listed = {"query": {"categorymembers": members[start : start + 2]}}
            return json.dumps(listed | (more if members[start + 2 :] else {}))
        text = articles[asked.query["titles"]]
        text = text(asked) if callable(text) else text
        page = {"missing": ""} if text is None else {"extract": text}
        return text if isinstance(text, Sent) else json.dumps({"query": {"pages": {"1": page}}})

    return answer


def fetched(server):
    return [asked.query["titles"] for asked in server.asked if "titles" in asked.query]


def saved(folder):
    return sorted(path.read_text("utf-8").split("\n")[0][7:] for path in folder.iterdir())


def test_bernese_articles_are_kept_under_a_heading(sprag, server, project):
    server.answer = api({"Züri": ZURICH, "Alt Bärn": BERNESE, "Berlin": GERMAN, "Furt": None})
    ran = sprag("bern", "corpus")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out == "1 article in bernese-corpus; 3 left out as not Bernese.\n"
    (path,) = (project / "bernese-corpus").iterdir()
    heading, _, text = path.read_text("utf-8").partition("\n\n")
    assert text == BERNESE
    for part in ("Alt Bärn", f"{server.url}/wiki/Alt_B%C3%A4rn", "CC BY-SA 4.0"):
        assert part in heading
    assert {asked.path for asked in server.asked} == {"/w/api.php"}


def test_an_article_is_judged_as_a_whole(sprag, server, project):
    server.answer = api(
        {
            "Ends": BERNESE + ZURICH * 10 + BERNESE,
            "Middle": GERMAN * 2 + BERNESE * 10 + "== Literatur ==\n" + GERMAN * 2,
            "Quotation": BERNESE + GERMAN * 20,
        }
    )
    sprag("bern", "corpus", "out")
    assert saved(project / "out") == ["Middle"]


def test_every_title_gets_a_file_of_its_own_inside_the_folder(sprag, server, project):
    titles = ["../up", "A/B", "A B", "a b", "CON", "...", "ä" * 200, "ä" * 201]
    server.answer = api(dict.fromkeys(titles, BERNESE))
    sprag("bern", "corpus", "out")
    assert saved(project / "out") == sorted(titles)
    assert len({path.name.lower() for path in (project / "out").iterdir()}) == len(titles)


def test_a_second_run_fetches_only_what_an_interruption_left(sprag, server, project, monkeypatch):
    server.answer = api({"A": BERNESE, "B": ZURICH, "C": BERNESE + "Stop", "D": BERNESE})
    judge = corpus.is_bernese

    def interrupted(text, spec):
        if text.endswith("Stop"):
            raise KeyboardInterrupt
        return judge(text, spec)

    monkeypatch.setattr(corpus, "is_bernese", interrupted)
    assert sprag("bern", "corpus", "out").code == 130
    monkeypatch.setattr(corpus, "is_bernese", judge)
    assert sprag("bern", "corpus", "out").code == 0
    assert fetched(server) == ["A", "B", "C", "C", "D"]
    assert saved(project / "out") == ["A", "C", "D"]


@pytest.mark.parametrize(
    "failure",
    [
        Sent(status=429),
        Sent(status=502),
        Sent('{"error": {"code": "ratelimited"}}'),
        Sent("{", headers={"Content-Length": "9"}),
    ],
)
def test_passing_failures_are_retried(sprag, server, project, failure):
    server.answer = api({"A": in_turn(failure, failure, BERNESE)})
    assert sprag("bern", "corpus", "out").code == 0
    assert saved(project / "out") == ["A"]


def test_a_failed_article_is_reported_and_left_for_next_time(sprag, server, project):
    server.answer = api({"A": in_turn(Sent(status=403), BERNESE), "B": BERNESE})
    ran = sprag("bern", "corpus", "out", "--json")
    assert (ran.code, [a["fate"] for a in ran.json["articles"]]) == (1, ["failed", "kept"])
    assert sprag("bern", "corpus", "out").code == 0
    assert fetched(server) == ["A", "B", "A"]


@pytest.mark.parametrize(("more", "fate"), [({}, "rejected"), ({"warnings": {}}, "failed")])
def test_a_page_without_text_fails_only_if_the_wiki_warns(sprag, server, more, fate):
    reply = {"query": {"pages": {"1": {"title": "A"}}}, **more}
    server.answer = api({"A": Sent(json.dumps(reply))})
    assert sprag("bern", "corpus", "--json").json["articles"][0]["fate"] == fate


def test_a_failing_wiki_is_left_alone(sprag, server):
    server.answer = api(dict.fromkeys("ABCDE", Sent(status=403)))
    ran = sprag("bern", "corpus")
    assert (ran.code, fetched(server)) == (1, ["A", "B", "C"])
    assert "5 still to fetch" in ran.out


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ('{"error": {"code": "badvalue", "info": "No such list."}}', "(badvalue): No such list."),
        ('{"query": {"categorymembers": []}, "continue": {"cmcontinue": "x"}}', "does not end"),
        ('{"query": {"categorymembers": [7]}}', "does not recognise"),
        ("<html>Wartung</html>", "does not recognise"),
        ("[]", "does not recognise"),
        ("", "does not recognise"),
    ],
)
def test_a_bad_listing_is_an_error(sprag, server, project, reply, message):
    server.answer = in_turn(reply)
    ran = sprag("bern", "corpus")
    assert (ran.code, list(project.iterdir())) == (1, [])
    assert message in ran.err


def test_an_empty_category_is_reported(sprag, server):
    server.answer = api({})
    assert "no articles" in sprag("bern", "corpus").out


@pytest.mark.parametrize("endpoint", ["/w/api.php", "/api.php"])
def test_the_address_may_name_the_endpoint(sprag, server, project, monkeypatch, endpoint):
    monkeypatch.setenv("SPRAG_WIKI_URL", server.url + endpoint)
    server.answer = api({"A": BERNESE})
    sprag("bern", "corpus", "out")
    assert {asked.path for asked in server.asked} == {endpoint}
    assert f"{server.url}/wiki/A\n" in next((project / "out").iterdir()).read_text("utf-8")


def test_a_dry_run_only_lists(sprag, server, project):
    server.answer = api({"A": BERNESE})
    ran = sprag("bern", "corpus", "--dry-run")
    assert (ran.code, fetched(server), list(project.iterdir())) == (0, [], [])
    assert "Would fetch A" in ran.out


def test_a_file_in_place_of_the_folder_is_refused(sprag, server, project):
    (project / "out").write_text("mine")
    ran = sprag("bern", "corpus", "out")
    assert (ran.code, server.asked) == (1, [])
    assert "not a folder" in ran.err


@pytest.mark.parametrize(("options", "pause"), [([], 6), (["--contact", "ada@example.org"], 1)])
def test_only_a_contact_allows_the_faster_rate(sprag, server, monkeypatch, options, pause):
    pauses = []
    clock = SimpleNamespace(time=lambda: 1e9 + sum(pauses), sleep=pauses.append)
    monkeypatch.setattr(site, "time", clock)
    monkeypatch.setattr(turns, "time", clock)
    monkeypatch.setattr(wiki, "MANNERS", MANNERS)
    server.answer = api({"Bärn": BERNESE, "Thun": BERNESE})
    ran = sprag("bern", "corpus", *options)
    assert pauses == [0, pause, pause, pause]
    assert {"ada@example.org" in asked.agent for asked in server.asked} == {bool(options)}
    assert ("--contact or in SPRAG_CONTACT" in ran.out) == (not options)
    assert len(sprag("bern", "corpus", "other", "--json", *options).json["notices"]) == (
        not options
    )
