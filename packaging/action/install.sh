#!/bin/sh
# Installs sprag from the GitHub Action's own checkout into the environment FOLDER.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
# shellcheck source=packaging/environment.sh
. "$checkout/packaging/environment.sh"

make_environment "$1"
pip_install "$1" "$checkout"
