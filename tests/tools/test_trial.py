import json
import shlex
import sys

import pytest
import trial
from running import ROOT
from systems import WINDOWS, needs_sh
from trial_record import load_trial, new_trial

REQUESTS = """
language = "Korean"
pack = "korean"
context = "context.md"
[[requests]]
id = "a-1"
text = "첫째"
[[requests]]
id = "a-2"
text = "둘째"
[[requests]]
id = "b-1"
text = "셋째"
after_context = true
"""
# Follows its rules, except after the context.
WRITER = r"""
import re, sys
sheet = sys.stdin.buffer.read().decode()
is_good = ("be good" in sheet) != ("old notes" in sheet)
for line in re.findall("^=== .*", sheet, re.M):
    sys.stdout.buffer.write(f"{line}\n{'보입니다' if is_good else '보여집니다'}.\n".encode())
"""
JUDGE = r"""
import re, sys
for part in sys.stdin.buffer.read().decode().split('<request id="')[1:]:
    answers = re.findall('label="(.)">\n(.*)', part)
    places = [[a for a, text in answers if ("보입" in text) == good] for good in (True, False)]
    print(part.split('"')[0] + ":", " > ".join(" = ".join(place) for place in places))
"""


@pytest.fixture
def step(project, capsys):
    (project / "requests.toml").write_text(REQUESTS, "utf-8")
    (project / "context.md").write_text("old notes")
    (project / "rules.md").write_text("<!-- evidence -->\nbe good")

    def run(name, *arguments):
        code = trial.main([name, "run", *arguments])
        return code, "".join(capsys.readouterr())

    return run


def python(source):
    if WINDOWS:
        pytest.skip("needs /bin/sh")
    return shlex.join([sys.executable, "-c", source])


def prepare(step):
    return step("prepare", "requests.toml", "ours=rules.md", "none")


def judged(step):
    prepare(step)
    for arguments in (["write", python(WRITER)], ["shuffle"], ["judge", python(JUDGE)]):
        assert step(*arguments)[0] == 0


def test_a_whole_trial_counts_the_requests_won_in_each_setting(step):
    judged(step)
    code, said = step("score")
    assert code == 0
    assert "| ours against none | all | 2 | 1 | 0 | 67 (21 to 94) |" in said
    assert "| ours against none | fresh | 2 | 0 | 0 | 100 (34 to 100) |" in said
    assert "| ours against none | after the context | 0 | 1 | 0 | 0 (0 to 79) |" in said
    assert "agree on 100% of 12 pairs" in said
    assert "Lint errors: ours 2, none 4.\nLint errors in the winning answers: 0." in said


def test_no_sheet_gives_an_arm_away(step, project):
    judged(step)
    run = load_trial(project / "run")
    assert len({writer.sheet for writer in run.writers}) == 8
    for writer in run.writers:
        sheet = run.sheet(writer.sheet).read_text("utf-8")
        assert ("be good" in sheet) == (writer.arm == "ours")
        assert ("old notes" in sheet) == (writer.requests == ["b-1"])
        assert "evidence" not in sheet
    for judge in run.judges:
        sheet = run.sheet(judge.sheet).read_text("utf-8")
        assert not any(
            sign in sheet for sign in ("be good", "ours", "none", *judge.orders.get("a-1", []))
        )
    assert len({tuple(order) for judge in run.judges for order in judge.orders.values()}) > 3


def test_equal_ranks_decide_nothing(step, project):
    judged(step)
    run = load_trial(project / "run")
    for judge in run.judges:
        lines = [f"- **{request}**: A = B = C = D\r\n" for request in judge.orders]
        run.reply(judge.sheet).write_text("".join(lines), "utf-16")
    assert "| ours against none | all | 0 | 0 | 3 | - |" in step("score")[1]


def test_revised_rules_need_only_their_own_writers_again(step, project):
    judged(step)
    (project / "rules.md").write_text("be better")
    assert prepare(step)[1].startswith("4 of 8 sheets need a reply.")
    assert "Run `shuffle` first" in step("score")[1]
    assert "has no reply yet" in step("shuffle")[1]


@pytest.mark.parametrize("line", ["A > B > C", "A > B > C > C", "A > B > C > E", ""])
def test_a_ranking_must_name_each_answer_once(step, project, line):
    judged(step)
    run = load_trial(project / "run")
    reply = run.reply(run.judges[-1].sheet)
    reply.write_text(f"b-1: {line}")
    code, said = step("score")
    assert code == 2
    assert f"{reply.name} does not rank each answer to b-1 once" in said


def test_a_missing_answer_is_named(step):
    prepare(step)
    step("write", "echo sorry")
    assert "has no answer under `=== a-1 ===`" in step("shuffle")[1]


@needs_sh
@pytest.mark.parametrize(
    ("command", "cause"), [("echo x; exit 3", "exit code 3"), ("true", "no output")]
)
def test_a_command_that_fails_leaves_no_reply(step, project, command, cause):
    prepare(step)
    code, said = step("write", command)
    assert (code, cause in said) == (2, True)
    assert list((project / "run/replies").iterdir()) == []


@pytest.mark.parametrize(
    ("arms", "said"),
    [
        (["none"], "two arms"),
        (["a=rules.md", "b=rules.md"], "name or the rules of another"),
        (["rules.md", "b=context.md"], "NAME=rules.md"),
        (["a=gone.md", "none"], "gone.md"),
    ],
)
def test_bad_arms_are_refused(step, arms, said):
    code, output = step("prepare", "requests.toml", *arms)
    assert (code, said in output) == (2, True)


def test_a_damaged_or_missing_key_is_named(step, project):
    assert "holds no trial" in step("score")[1]
    prepare(step)
    (project / "run/key.json").write_text(json.dumps({"version": 1}))
    assert "key.json is damaged" in step("score")[1]


@pytest.mark.parametrize("use", ["tuning-1", "tuning-2", "held-out"])
@pytest.mark.parametrize(("pack", "late"), [("korean", 12), ("bern", 0)])
def test_the_shipped_requests_load(tmp_path, pack, use, late):
    run, context = new_trial(tmp_path, ROOT / f"tools/trials/{pack}-{use}.toml")
    assert sum(request.after_context for request in run.requests) == late
    assert (run.pack, bool(context), len(run.requests) >= 16) == (pack, bool(late), True)


@pytest.mark.parametrize("pack", ["korean", "bern"])
def test_the_published_result_is_that_of_the_stored_trial(capsys, pack):
    assert trial.main(["score", str(ROOT / f"tools/trials/{pack}-result")]) == 0
    said = capsys.readouterr().out
    page = (ROOT / "docs/internals/trial.md").read_text("utf-8")
    assert [row for row in said.splitlines() if row.startswith("|") and row not in page] == []
    assert "Lint errors in the winning answers: 0." in said
