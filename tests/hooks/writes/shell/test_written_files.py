"""Each command is run by a real bash, and the files that changed are the expected answer."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from systems import needs_gnu_tools

from sprag.core.shell.launchers import LAUNCHERS
from sprag.hooks.writes.shell.programs import APPENDED, EDITED, REPLACED
from sprag.hooks.writes.shell.read_only import may_write
from sprag.hooks.writes.shell.written_files import written_files

pytestmark = needs_gnu_tools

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
    "cat > a.md <<끝\n그는 '인용\n끝\necho 글 > b.md": REPLACED,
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
    "echo 글 | tee --app a.md": APPENDED,
    "sed --in -l 5 -n -e 's/old/글/p' a.md": EDITED,
    "perl -Mstrict -I d -pi -e 's/old/글/' a.md": EDITED,
    "true && " * 1500 + "echo 글 > a.md": REPLACED,
}


WRAPPED = [
    "bash -euo pipefail -c 'echo 글 > a.md'",
    "bash -o pipefail -c 'echo 글 > a.md'",
    "bash -oe pipefail -c 'echo 글 > a.md'",
    "bash -co pipefail 'echo 글 > a.md'",
    "bash -c -e -- 'echo 글 > a.md'",
    "bash -O extglob +O nullglob +x +o errexit -c 'echo 글 > a.md'",
    "bash --norc --noprofile --rcfile b.md -lc 'echo 글 > a.md'",
    "bash -c 'F=a.md; echo 글 > $F'",
    """bash -c 'echo 글 > "$1"' _ a.md""",
    """F=a.md bash -c 'echo 글 > "$F"'""",
    'cd d; bash -c "cd e; echo $(echo "$(echo 글)") > $PWD/a.md"',
    r"""bash -c $'echo \'글\' > a.md\necho 글 > b.md'""",
    f"bash -c \"echo '{'글' * 5000}' > a.md\"",
    "bash -s <<E\necho 글 > a.md\nE",
    "bash -es -- a.md <<'E'\necho 글 > $1\nE",
    "bash - <<E\necho 글 > a.md\nE",
    "bash <<< 'echo 글 > a.md'",
    "dash -ec 'echo 글 > a.md'",
    "zsh -f -o pipefail -c 'echo 글 > a.md'",
    "ksh -ec 'echo 글 > a.md'",
    "busybox sh -c 'echo 글 > a.md'",
    "busybox tee a.md",
    "env -C d tee a.md",
    "env -Cd tee a.md; echo 글 > b.md",
    "env --chdir=d env --chdir e tee a.md",
    "env -iC d tee a.md > b.md",
    "env -C d sh -c 'echo 글 > a.md'",
    "env -C ~ tee a.md",
    "env -i F=a.md /bin/sh -c 'echo 글 > $F'",
    "env -u tee --unset A -- B=c tee a.md",
    "env - tee a.md",
    """env -S '-C d A=b tee "a b.md"' b.md""",
    "env --split-string='tee a.md'",
    "env -S'tee a.md'",
    "setsid -w tee a.md",
    "timeout --signal KILL 5 tee a.md",
    "timeout --sig=KILL --kill 1 -vk1 -- 5s tee a.md",
    "T=5; timeout $T tee a.md",
    "stdbuf -oL tee a.md",
    "stdbuf -o L --error=0 --input 0 tee a.md",
    "nice -n 5 tee a.md; nice -5 tee b.md; nice --adjustment 5 tee d/a.md",
    "ionice -tc 2 -n7 tee a.md",
    "chrt --other 0 tee a.md",
    "taskset ffffffff tee a.md; taskset -c 0-1023 tee b.md",
    "flock lock tee a.md",
    "flock -xw 5 lock -c 'echo 글 > a.md'",
    "flock --timeout=5 lock --command 'tee a.md'",
    "command -p tee a.md",
    "builtin cd d; command cd e; echo 글 > a.md",
    "exec -a name tee a.md",
    "time -p tee a.md",
    "nohup tee a.md",
    "xargs -n 1 -P2 tee a.md",
    "nohup nice -n 5 timeout 5 env -C d stdbuf -oL sh -c 'setsid -w flock lock tee a.md'",
]


@pytest.fixture(autouse=True)
def old_files(project):
    for name in OLD_FILES:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("old\n")
        os.utime(project / name, (LONG_AGO, LONG_AGO))


def run_and_find(command, project):
    script = f"trap 'pwd -P >&9' EXIT; exec 9>&1 >/dev/null\n{command}"
    ran = subprocess.run(["bash", "-c", script], input="", capture_output=True, text=True)
    ended_in = ran.stdout.strip() or str(project)  # `exec` skips the trap
    return written_files(command, ended_in=ended_in, project=str(project), since=LONG_AGO + 1)


def skip_unless_installed(command):
    if sys.platform != "linux":
        pytest.skip("needs the options of GNU and util-linux")
    for name in (LAUNCHERS.keys() & command.split()) - {"builtin", "command", "exec", "time"}:
        if not shutil.which(name):
            pytest.skip(f"needs {name}")


def named(command, project):
    """Without the help of modification times."""
    found = written_files(command, ended_in=str(project), project=str(project), since=0)
    return {os.path.relpath(path, project): way for path, way in found.items()}


@pytest.mark.parametrize("command", [*WRITES, *WRAPPED], ids=lambda command: command[-60:])
def test_finds_exactly_the_files_that_bash_wrote(command, home, project):
    if command in WRAPPED:
        skip_unless_installed(command)
    found = run_and_find(command, project)
    changed = [path for path in home.rglob("*.md") if path.stat().st_mtime > LONG_AGO]
    assert changed
    assert found == dict.fromkeys(map(str, changed), WRITES.get(command, REPLACED))
    assert may_write(command)


@pytest.mark.parametrize(
    "command",
    [
        "echo '값 > a.md'",
        'echo "값 > a.md" 문서.md',
        "cat <<'E'\n값 > a.md\n$(echo > b.md)\nE",
        "grep 'a > b.md' a.md",
        'git commit -m "a -> b.md #1"',
        "echo 글 # > a.md",
        "command -v tee a.md",
        "bash b.md -c 'echo > a.md'",
        "bash b.md <<E\necho > a.md\nE",
        "uv add tee a.md",
        "env F=a.md sh -c true; echo 글 > $F",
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
    assert named("install -m 644 -t d a.md", project) == {"d/a.md": EDITED}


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


def test_a_command_that_multiplies_itself_ends(project):
    assert named(f"A='{'eval $A $A; ' * 200}'; eval $A; echo 글 > a.md", project) == {
        "a.md": REPLACED
    }


PIECES = [
    *"><|&;()'\"`\\${}\n *[#=~\0\ud800",
    "<<E",
    "E",
    "cd ",
    "sed -i",
    "tee ",
    "sh -c ",
    "env -S",
    "env -C ",
    "flock ",
    "a.md",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_command_is_survived(project, command):
    may_write(command)
    assert all(os.path.isfile(path) for path in named(command, project))
