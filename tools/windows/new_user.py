"""Run by Python for Windows: sets sprag up for a new user, then runs a program in their project.

The user's folders and their Python have Hangul and a space in their paths.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

home = Path(os.environ["WINDOWS_HOME"])
project = Path(os.environ["WINDOWS_PROJECT"])
project.mkdir(parents=True)
os.environ["USERPROFILE"] = str(home)
os.environ["CLAUDE_CONFIG_DIR"] = str(home / ".claude")
os.environ["LOCALAPPDATA"] = str(home / "AppData/Local")
os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = os.environ["LOCALAPPDATA"]

venv.create(home / "env")
borrowing = f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
(home / "env/Lib/site-packages/borrowed.pth").write_text(borrowing, "ascii")
sprag = [str(home / "env/Scripts/python.exe"), "-P", "-m", "sprag"]
subprocess.run(
    [*sprag, "korean", "on"], cwd=project, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True
)
sys.exit(subprocess.run(sys.argv[1:], cwd=project).returncode)
