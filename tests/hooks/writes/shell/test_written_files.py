"""Each command is run by a real bash, and the files that changed are the expected answer."""

import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.hooks.writes.shell.programs import APPENDED, EDITED, REPLACED
from sprag.hooks.writes.shell.read_only import may_write
from sprag.hooks.writes.shell.written_files import written_files

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")

OLD_FILES = ["a.md", "b.md", "d/a.md", "d/b.md", "d/e/a.md", "a b.md", "문서.md", "[id]/a.md"]
LONG_AGO = 1_000_000

WRITES = {
    "echo 글 > a.md": REPLACED,
    "echo 글 1>a.md 2>&1": REPLACED,
    "echo 글 &> a.md": REPLACED,
    "echo 글 >& a.md": REPLACED,
    "echo 글 >| a.md": REPLACED,
    "> a.md echo 글": REPLACED,
    "echo 글 >> a.md": APPENDED,
    "echo 글 &>> a.md": APPENDED,
    r"echo 글 > a\ b.md": REPLACED,
    "echo 글 > 'a b.md'; echo 글 > \"문서\".md": REPLACED,
    'echo 글 > ~/note.md; echo 글 > $HOME/b.md; echo 글 > "${HOME}/c.md"': REPLACED,
    'echo 글 > $PWD/a.md; cd d; echo 글 > "$(pwd)/b.md"': REPLACED,
    "R=$PWD; cd d; echo 글 > $R/a.md; echo 글 > $OLDPWD/b.md": REPLACED,
    "D=d N=a; echo 글 > $D/$N.md": REPLACED,
    'export D=d; F="$D/e"; echo 글 > ${F}/a.md; echo 글 > ${UNSET:-d}/b.md': REPLACED,
    "cat > a.md <<'E'\n인용 > b.md\nE": REPLACED,
    "cat <<E > a.md\n글\nE\ncat <<-E > b.md\n\t글\n\tE": REPLACED,
    "cat <<'E' > a.md\n\\section > b.md\nE": REPLACED,
    "cat > a.md <<끝\n글\n끝\necho 글 > b.md": REPLACED,
    "cat <<E | tee a.md b.md >/dev/null\n글\nE": REPLACED,
    "cat > a.md <<E && cd d && echo 글 > b.md\n글\nE": REPLACED,
    "cd d && cat > a.md <<E\n글\nE": REPLACED,
    "echo 글 > a.md && cd d": REPLACED,
    "cd d; echo 글 > a.md; cd e; echo 글 > ../b.md": REPLACED,
    "cd d && echo 글 > a.md && cd ..": REPLACED,
    "cd d && echo 글 > a.md && cd - >/dev/null && echo 글 > b.md": REPLACED,
    "pushd d; echo 글 > a.md; popd; echo 글 > b.md": REPLACED,
    "(cd d && echo 글 > a.md); echo 글 > b.md": REPLACED,
    "(cd d; echo 글) > a.md": REPLACED,
    "{ cd d; echo 글; } > a.md": REPLACED,
    "echo 글 > a.md; cd ~": REPLACED,
    "echo 글 > a.md; cd ..; echo 글 > up.md": REPLACED,
    'cd "$(echo d)" && echo 글 > e/a.md': REPLACED,
    "cd missing; echo 글 > a.md": REPLACED,
    "cd '[id]' && sed -i s/old/글/ *.md": EDITED,
    "echo 글 > a.md; exit 3": REPLACED,
    "false && echo 글 > b.md; echo 글 > a.md": REPLACED,
    "echo 글 | tee a.md d/a.md": REPLACED,
    "echo 글 | tee >/dev/null a.md": REPLACED,
    "echo 글 | tee {a,b}.md": REPLACED,
    "echo 글 | env A=b /usr/bin/tee -- a.md": REPLACED,
    "echo 글 | tee --append a.md b.md": APPENDED,
    "echo 글 | tee -ia a.md": APPENDED,
    "sed -i.bak 's|old|글|' a.md b.md\necho done": EDITED,
    "sed --in-place -e s/old/글/ -e s/x/y/ a.md": EDITED,
    "sed -Ei --expression=s/old/글/ d/*.md": EDITED,
    'for f in a.md d/*.md; do sed -i s/old/글/ "$f"; done': EDITED,
    "perl -pi -e 's/old/글/' a.md b.md": EDITED,
    "perl -0777 -i -pe 's/old/글/' a.md": EDITED,
    "echo 글 | dd of=a.md": EDITED,
    "bash -c 'cd d && echo 글 > a.md'; echo 글 > b.md": REPLACED,
    "sh <<'E'\necho 글 > a.md\nE": REPLACED,
    "python3 - <<'E'\nopen('a.md', 'w').write(open(\"b.md\").read())\nE": EDITED,
    "echo 글 >> a.md; echo 글 > a.md; sed -i s/x/y/ a.md": REPLACED,
    "true && " * 1500 + "echo 글 > a.md": REPLACED,
}


@pytest.fixture(autouse=True)
def old_files(project):
    for name in OLD_FILES:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("old\n")
        os.utime(project / name, (LONG_AGO, LONG_AGO))


def run_and_find(command, project):
    script = f"trap 'pwd -P >&9' EXIT; exec 9>&1 >/dev/null\n{command}"
    ended_in = subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.strip()
    return written_files(command, ended_in=ended_in, project=str(project), since=LONG_AGO + 1)


def named(command, project):
    """Without the help of modification times."""
    found = written_files(command, ended_in=str(project), project=str(project), since=0)
    return {os.path.relpath(path, project): way for path, way in found.items()}


@pytest.mark.parametrize("command", WRITES, ids=lambda command: command[-60:])
def test_finds_exactly_the_files_that_bash_wrote(command, home, project):
    found = run_and_find(command, project)
    changed = [path for path in home.rglob("*.md") if path.stat().st_mtime > LONG_AGO]
    assert changed
    assert found == dict.fromkeys(map(str, changed), WRITES[command])
    assert may_write(command)


@pytest.mark.parametrize(
    "command",
    [
        "echo '값 > a.md'",
        'echo "값 > a.md" 문서.md',
        "cat <<'E'\n값 > a.md\n$(echo > b.md)\nE",
        "echo 글 # > a.md",
        "[[ x > a.md ]]",
        "cat < a.md",
        "sed -n s/i/x/p a.md",
        "perl -Mstrict -ne print a.md",
        "echo tee a.md",
        "echo 글 > $UNSET/a.md",
        "echo 글 > $(ls)a.md",
        "echo 글 > '~/project/a.md'",
        "F=a.md true; echo 글 > $F",
        "echo 글 > d",
        "echo 글 > /dev/stdout",
    ],
)
def test_takes_nothing_else_for_a_target(command, project):
    assert named(command, project) == {}


def test_a_copy_counts_as_an_edit(project):
    assert named("mv x a.md; cp b.md d", project) == {"a.md": EDITED, "d/b.md": EDITED}


def test_bsd_sed_has_an_empty_suffix(project):
    assert named("sudo -u me sed -i '' b.md a.md", project) == {"a.md": EDITED}


def test_finds_the_file_when_the_client_reports_the_starting_folder(project):
    assert named("cd d && echo 글 > a.md", project) == {"d/a.md": REPLACED}


def test_leaves_a_fifo_alone(project):
    os.mkfifo(project / "pipe.md")
    assert named("echo 글 > pipe.md", project) == {}


@pytest.mark.parametrize(
    "command",
    [
        "ls -la",
        "make 2>&1 | tail",
        "make >/dev/null 2>&1; make &> /dev/null; make 2>>/dev/null",
        "echo 실패 >&2",
        "grep 'a > b' a.md",
        'git commit -m "a -> b #1"',
        "sed -n 1,5p a.md",
        "python3 -m pytest",
    ],
)
def test_the_cheap_test_clears_commands_that_only_read(command):
    assert not may_write(command)


@pytest.mark.parametrize("command", ["# it's\necho > a.md # isn't", "echo \\' > a.md \\'"])
def test_the_cheap_test_is_not_misled_by_stray_quotes(command):
    assert may_write(command)


PIECES = [
    *"><|&;()'\"`\\${}\n *[#=~\0\ud800",
    "<<E",
    "E",
    "cd ",
    "sed -i",
    "tee ",
    "sh -c ",
    "a.md",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_command_is_survived(project, command):
    may_write(command)
    assert all(os.path.isfile(path) for path in named(command, project))
