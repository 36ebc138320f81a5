import subprocess
import sys

from sprag.core.appending import append

WRITER = """
import sys
from sprag.core.appending import append
print(flush=True)
input()
for n in range(300):
    append(sys.argv[1], f"{sys.argv[2]}{n}\\n".encode())
"""


def test_simultaneous_writers_lose_no_line(project):
    path = project / "new" / "journal"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, k], **pipes) for k in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    expected = [f"{key}{n}".encode() for key in "abc" for n in range(300)]
    assert sorted(path.read_bytes().split(b"\n")[:-1]) == sorted(expected)


def test_a_file_at_its_limit_stays_as_it_is(project):
    for raw in (b"ab", b"cd", b"ef"):
        append(str(project / "month"), raw, limit=4)
    assert (project / "month").read_bytes() == b"abcd"
