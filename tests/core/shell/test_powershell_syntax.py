"""The write check and the audit must agree on where a string or a comment ends."""

import pytest

from sprag.audit.commands.powershell_statements import statements
from sprag.clients.events import POWERSHELL
from sprag.hooks.writes.shell.written_files import trail_of

HIDDEN = "; Set-Content hidden.md a;"


@pytest.mark.parametrize(
    "around",
    [
        "'it''s {}'",
        "‘{}’",
        "'{}’",
        '"a `" {} ""b"',
        "“it's {}”",
        "„{}“",
        "@'\nit's {}\n'@",
        "@‘ \r\n'{}\r\n’@",
        '@"\n5" {}\n"@',
        "<# it's {} #>",
        "a # it's {}",
    ],
)
def test_both_readers_pass_over_the_same_text(around):
    command = f"echo {around.format(HIDDEN)}\nSet-Content seen.md a"
    assert [path for path, _ in trail_of(command, POWERSHELL).writes] == ["seen.md"]
    assert [found.words[0].text for found in statements(command)] == ["echo", "Set-Content"]
