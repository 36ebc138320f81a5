#!/bin/sh
# Installs or upgrades sprag in an environment of its own, then runs `sprag install ARGUMENT...`.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=packaging/environment.sh
. "$checkout/packaging/environment.sh"

# In Git Bash, the Python is one for Windows.
case $(uname) in MINGW* | MSYS*) exec "$checkout/packaging/install.cmd" "$@" ;; esac

environment=${XDG_DATA_HOME:-$HOME/.local/share}/sprag/env
make_environment "$environment"
exec "$environment/bin/python" -I "$checkout/packaging/install.py" "$@"
