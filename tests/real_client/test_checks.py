"""The real client brings the gate's feedback to the model."""

import pytest
from checking import BERNESE, PASSIVE, ZURICH
from real_client import all_text
from running import spawn_sprag

pytestmark = pytest.mark.client

TOOLS = ["--allowedTools", "Write,Edit,Read,Bash"]
ENGLISH = "The build fails because the cache is stale, so remove it and run the build again. " * 2


def set_up(*commands):
    for command in commands:
        assert spawn_sprag(*command.split()).code == 0


def heredoc(name, then=""):
    command = f"mkdir -p docs && cd docs && cat > {name} <<'E'\n{PASSIVE}E\n{then}"
    return {"tool": "Bash", "input": {"command": command, "description": "write"}}


@pytest.mark.parametrize("mode", ["block", "warn"])
def test_a_finding_reaches_the_next_request(client, project, mode):
    set_up("korean on", f"korean lint {mode}")
    write = {"tool": "Write", "input": {"file_path": str(project / "a.md"), "content": PASSIVE}}
    replies = [write, heredoc("b.md"), heredoc("c.md", "exit 3"), {"text": "끝났습니다."}]
    requests = [all_text(r) for r in client.run(["메모를 써 주세요."], replies, TOOLS).requests]
    assert len(requests) == 4
    for number, name in enumerate(["a.md", "b.md", "c.md"]):
        finding = f'{name}:\n- line 1: "보여집니다"'
        assert finding not in requests[number]
        assert finding in requests[number + 1]
    assert ("not blocking" in requests[-1]) == (mode == "warn")


def test_an_edit_is_not_blamed_for_old_text(client, project):
    set_up("korean on")
    path = project / "a.md"
    path.write_text(f"{PASSIVE}\n끝.\n", "utf-8", newline="\r\n")
    change = {"file_path": str(path), "old_string": "끝.", "new_string": "밤에 처리되어집니다."}
    replies = [
        {"tool": "Read", "input": {"file_path": str(path)}},
        {"tool": "Edit", "input": change},
    ]
    last = all_text(client.run(["고쳐 주세요."], replies, TOOLS).requests[-1])
    assert "- line 3: " in last
    assert "- line 1: " not in last


def test_an_english_answer_to_a_korean_prompt_costs_one_more_request(client):
    set_up("korean on")
    run = client.run(["빌드가 왜 실패하나요?"], [{"text": ENGLISH}] * 4)
    assert len(run.requests) == 2
    assert "Please give the same answer in Korean" in all_text(run.requests[1])


def test_a_zurich_answer_to_a_bernese_prompt_costs_one_more_request(client):
    set_up("bern on")
    run = client.run([BERNESE], [{"text": ZURICH}] * 4)
    assert len(run.requests) == 2
    assert '"nöd"' in all_text(run.requests[1])
