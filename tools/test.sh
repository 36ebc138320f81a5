#!/bin/sh
# Sets up the development environment in .venv, then runs the tests. Arguments go to pytest.
# For another interpreter: PYTHON=python3.13 VENV=.venv-3.13 sh tools/test.sh
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."
. packaging/environment.sh

environment=${VENV:-.venv}
make_environment "$environment"
if ! cmp -s pyproject.toml "$environment/installed-for.toml"; then
    # Older releases of pip cannot read dependency groups.
    "$environment/bin/python" -I - >"$environment/dev.txt" <<'PYTHON'
import tomllib
with open("pyproject.toml", "rb") as file:
    print(*tomllib.load(file)["dependency-groups"]["dev"], sep="\n")
PYTHON
    pip_install "$environment" --editable . --requirement "$environment/dev.txt"
    cp pyproject.toml "$environment/installed-for.toml"
fi
exec "$environment/bin/python" -P -m pytest -q --numprocesses auto "$@"
