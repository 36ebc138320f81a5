import pytest
from capped import capped_tool
from checking import PASSIVE
from systems import CAN_LINK

from sprag.config import paths
from sprag.core import failures

WRITE = f"\necho '{PASSIVE}' > a.md"
EXCESSIVE = {
    "substitutions": "echo " + "$(echo " * 5000 + ")" * 5000,
    "quoted": "echo " + '"$(' * 5000 + "a" + ')"' * 5000,
    "folders": "cd aaaa;" * 50_000,
    "variables": "".join(f"a{n}=1;(b);" for n in range(100_000)),
    "words": "echo " + "a " * 2_000_000,
    "one long line": "cat <<E\n" + "$a " * 300_000 + "\nE",
    "circles": "echo > '" + "*/" * 30 + "a'",
}


@pytest.fixture(autouse=True)
def written(sprag, project):
    sprag("korean", "on")
    (project / "a.md").write_text(PASSIVE, "utf-8")


@pytest.mark.parametrize("name", EXCESSIVE)
def test_an_excessive_command_is_a_logged_skip(project, name):
    if name == "circles":
        if not CAN_LINK:
            pytest.skip("needs symbolic links")
        for link in "xyz":
            (project / link).symlink_to(".")
    assert capped_tool("Bash", command=EXCESSIVE[name] + WRITE) == {}
    assert "Skipped a shell command" in (paths.state_folder() / failures.LOG).read_text()
    assert not failures.failing(str(paths.state_folder()))


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "$(echo " * 100 + ")" * 100,
        "echo $(a) `b` && (c)\n" * 500,
        "cat > b.md <<'E'\n" + "$( ( `\n" * 300_000 + "E",
        "echo > " + "*/" * 1500 + "a",
    ],
    ids=["nested", "long", "document", "deep glob"],
)
def test_a_large_command_within_the_limits_is_followed(command):
    assert capped_tool("Bash", command=command + WRITE)["decision"] == "block"


EXCESSIVE_POWERSHELL = {
    "brackets": "(" * 5000,
    "quoted": '"$(' * 5000,
    "members": "$a" + ".b()" * 5000,
    "pipes": "a | " * 5000,
    "words": "echo " + "a " * 2_000_000,
    "variables": '"' + "$a " * 1_000_000 + '"',
    "folders": "cd aaaa;" * 50_000,
    "calls": "".join(f"function f{n} {{ f{n + 1}; f{n + 1} }}\n" for n in range(25)) + "f0",
    "lists": "$a = " + "1," * 199 + "1\n" + ("sc (" + "$a," * 2000 + "1)\n") * 200,
}


@pytest.mark.parametrize("name", EXCESSIVE_POWERSHELL)
def test_so_is_an_excessive_powershell_command(name):
    assert capped_tool("PowerShell", command=EXCESSIVE_POWERSHELL[name] + WRITE) == {}
    assert "Skipped a shell command" in (paths.state_folder() / failures.LOG).read_text()
    assert not failures.failing(str(paths.state_folder()))


@pytest.mark.parametrize(
    "command",
    [
        "@'\n" + "| $( ( ` ' |\n" * 300_000 + "'@ > b.md",
        "$a = " + "'line' +\n" * 2000 + "''",
        "$a = ''\n" + "$a += 'one more line of a long document'\n" * 1000,
        "$a = 'ab'\n" + '$a = "$a$a"\n' * 100,
        "$a = '" + "iex $a; " * 200 + "'; iex $a",
    ],
    ids=["document", "sum", "lines", "doubling", "multiplying"],
)
def test_a_large_powershell_command_within_the_limits_is_followed(command):
    assert capped_tool("PowerShell", command=command + WRITE)["decision"] == "block"
