"""What the real client writes through its PowerShell tool is checked."""

import os

import pytest
from checking import PASSIVE
from real_client import QUIET_POWERSHELL, all_text
from running import spawn_sprag

pytestmark = pytest.mark.client

# Each command, with the file and the line that the next request has to name.
WRITES = [
    (f"Set-Content -Path a.md -Value '{PASSIVE}'", "a.md", 1),
    (f"mkdir x; cd x; @'\n\n{PASSIVE}'@ > b.md; throw 'no'", "x/b.md", 2),
    (f"Set-Location 문서; '{PASSIVE}' | Out-File .\\c.md -Encoding unicode", "문서/c.md", 1),
    ("(gc old.md) -replace '끝', '밤에 처리되어집니다' | Set-Content old.md", "문서/old.md", 3),
    (f"Set-Content ..\\e.md '{PASSIVE}' -Encoding 949; exit 3", "e.md", 1),
]


def test_each_finding_reaches_the_next_request(client, pwsh, project):
    assert spawn_sprag("korean", "on").code == 0
    (project / "문서").mkdir()
    (project / "문서" / "old.md").write_text(f"{PASSIVE}\n끝.\n", "utf-8")
    run = client.run(
        ["메모를 써 주세요."],
        [{"tool": "PowerShell", "input": {"command": command}} for command, _, _ in WRITES],
        ["--allowedTools", "PowerShell"],
        env={**QUIET_POWERSHELL, "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"},
        path=f"{pwsh.parent}{os.pathsep}{os.defpath}",
    )
    requests = [all_text(request) for request in run.requests]
    for number, (_, name, line) in enumerate(WRITES):
        assert f"{name}:\n- line" not in requests[number]
        assert f"{name}:\n- line {line}: " in requests[number + 1]
    assert "old.md:\n- line 1" not in requests[-1]
