import pytest
from capped import capped_tool
from checking import PASSIVE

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
