"""What the user sees in the interactive client when a card or a reply is sent back."""

import os
import shutil

import pytest
from real_client import all_text

pytestmark = [
    pytest.mark.client,
    pytest.mark.skipif(not shutil.which("tmux", path=os.defpath), reason="tmux is not installed"),
]

CORRUPT = "설정을 确认한 뒤 저장할까요?"
CLEAN = "설정을 확인한 뒤 저장할까요?"
START = """
tmux="tmux -u -S $HOME/tmux.sock"
await() {
    for _ in $(seq 240); do $tmux capture-pane -p | grep -q "$1" && break; sleep 0.25; done
}
$tmux new-session -d -x 120 -y 70 "$RIG_CLIENT --permission-mode plan '설정을 고쳐 주세요'"
"""
# The client chooses the name of the plan's file, and shows only that file.
WRITE_PLAN = f"""
await READY
for _ in $(seq 240); do
    plan=$(grep -rhoE "$HOME/.claude/plans/[^\\"\\\\ ]+[.]md" "$HOME/.claude/projects" | head -1)
    [ -n "$plan" ] && break
    sleep 0.25
done
mkdir -p "$HOME/.claude/plans" && echo '{CORRUPT}' > "$plan"
$tmux send-keys ok; sleep 1; $tmux send-keys Enter
"""


def drive(client, replies, last_words, script=""):
    end = f"await '{last_words}'\n$tmux capture-pane -p\n$tmux kill-server"
    run = client.drive(["sh", "-c", START + script + end], replies, timeout=150)
    return run.stdout, [all_text(request) for request in run.requests if request.get("tools")]


def ask(text):
    options = [{"label": label, "description": "그대로 진행합니다."} for label in ("저장", "취소")]
    question = {"question": text, "header": "설정", "multiSelect": False, "options": options}
    return {"tool": "AskUserQuestion", "input": {"questions": [question]}}


@pytest.fixture(autouse=True)
def korean(sprag):
    assert sprag("korean", "on").code == 0


def test_a_corrupted_question_goes_back_and_the_clean_one_is_asked(client):
    screen, requests = drive(client, [ask(CORRUPT), ask(CLEAN)], "to navigate")
    assert screen.count("sprag sent the question back: ") == 1, screen
    assert CLEAN in screen and CORRUPT not in screen
    assert len(requests) == 2 and "The user has not seen this question" in requests[1]


def test_a_corrupted_plan_goes_back_once_and_then_waits_for_the_user(client):
    show = {"tool": "ExitPlanMode", "input": {}}
    # The dialog covers what came before it.
    script = f"{WRITE_PLAN}await proceed; $tmux capture-pane -p | sed -n '/Ready to code/,$p'\n"
    script += "$tmux send-keys Escape\n"
    screen, requests = drive(client, [{"text": "READY"}, show, show], "sprag sent", script)
    assert screen.count("sprag sent the plan back: ") == 1, screen
    assert CORRUPT in screen and "Would you like to proceed?" in screen
    assert len(requests) == 3 and "The user has not seen this plan" in requests[2]


def test_a_corrupted_reply_goes_back_with_a_line_that_names_sprag(client):
    screen, requests = drive(client, [{"text": CORRUPT}, {"text": CLEAN}], CLEAN)
    assert screen.count("sprag sent the reply back: ") == 1, screen
    assert len(requests) == 2 and "[foreign-script]" in requests[1]


def test_a_style_error_costs_no_request_and_comes_with_the_next_prompt(client):
    run = client.run(["결과를 알려 주세요.", "계속해"], [{"text": "결과가 화면에 보여집니다."}])
    first, second = map(all_text, run.requests)
    assert "[double-passive]" not in first and "[double-passive]" in second
