"""The chip in the interactive client, under tmux."""

import os
import shutil

import pytest

pytestmark = [
    pytest.mark.client,
    pytest.mark.skipif(not shutil.which("tmux", path=os.defpath), reason="tmux is not installed"),
]

DRIVER = """
tmux="tmux -u -S $HOME/tmux.sock"
$tmux new-session -d -x 80 -y 24 "$RIG_CLIENT"
for _ in $(seq 200); do
    $tmux capture-pane -p | grep -q 'Korean style' && break
    sleep 0.25
done
$tmux capture-pane -p
$tmux kill-server
"""


def test_the_chip_shows_beside_the_users_own_line(sprag, client, settings_path):
    settings_path.write_text('{"statusLine": {"type": "command", "command": "echo my line"}}')
    sprag("korean", "on"), sprag("statusline", "on")
    screen = client.drive(["sh", "-c", DRIVER], timeout=90).stdout
    rows = [row.split() for row in screen.splitlines()]
    assert ["my", "line", "✍️", "Korean", "style"] in [row[:5] for row in rows], screen
