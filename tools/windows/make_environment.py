"""Run once by Python for Windows: installs sprag and the tests' packages in C:\\env."""

import compileall
import re
import subprocess
import venv
from pathlib import Path

# Later runs forget what they write, and would compile these at every start.
compileall.compile_dir("C:/Python/Lib", quiet=2, rx=re.compile("idlelib|tkinter|turtle|lib2to3"))
venv.create("C:/env", with_pip=True)
install = ["C:/env/Scripts/python.exe", "-m", "pip", "install", "--quiet", "--no-index"]
install += ["--find-links", "C:/wheels", "--disable-pip-version-check"]
subprocess.run([*install, "--requirement", "C:/wheels/requirements.txt"], check=True)

# An editable install finds all packages through the root. Then a new one needs no new set-up.
project = Path("C:/src/sprag/pyproject.toml")
table = re.sub(r"(?m)^packages = \[[^]]*]", 'packages = ["sprag"]', project.read_text("utf-8"))
project.write_text(table, "utf-8")
subprocess.run([*install, "--no-build-isolation", "--editable", "C:/src/sprag"], check=True)
