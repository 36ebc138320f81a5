#!/bin/sh
# Installs or upgrades sprag in an environment of its own, then runs `sprag install ARGUMENT...`.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
. "$checkout/packaging/environment.sh"

environment=${XDG_DATA_HOME:-$HOME/.local/share}/sprag/env
bin=${XDG_BIN_HOME:-$HOME/.local/bin}

link() {
    if [ -e "$bin/$1" ] && ! [ "$bin/$1" -ef "$environment/bin/$1" ]; then
        echo "Another $1 is already at $bin/$1, and stays. Ours is $environment/bin/$1."
        echo "To use ours by name, remove that one and run this script again."
        return
    fi
    if ! { mkdir -p "$bin" && ln -sf "$environment/bin/$1" "$bin/$1"; }; then
        echo "Cannot link $1 into $bin. Run it as $environment/bin/$1."
        return
    fi
    found=$(command -v "$1" || true)
    if [ -n "$found" ] && ! [ "$found" -ef "$bin/$1" ]; then
        echo "Another $1 comes first on your PATH: $found. Ours is $bin/$1."
    fi
}

echo "Installing sprag into $environment"
make_environment "$environment"

# Built from a copy: setuptools leaves a build folder, whose stale files would get into an upgrade.
copy=$(mktemp -d)
trap 'chmod -R u+w "$copy"; rm -rf "$copy"' EXIT
trap 'exit 130' INT TERM
"$environment/bin/python" -I - "$checkout" "$copy/sprag" <<'PYTHON'
import os, shutil, sys
skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "tests")
shutil.copytree(sys.argv[1], sys.argv[2], ignore=skipped, copy_function=shutil.copyfile)
for folder, _, _ in os.walk(sys.argv[2]):
    os.chmod(folder, 0o755)
PYTHON
pip_install "$environment" --compile --upgrade "$copy/sprag"

link sprag
link bdw
case ":$PATH:" in
*":$bin:"* | *":$bin/:"*) ;;
*) echo "$bin is not on your PATH. Add this to your shell's profile: export PATH=\"$bin:\$PATH\"" ;;
esac

"$environment/bin/python" -I -m sprag install "$@"
