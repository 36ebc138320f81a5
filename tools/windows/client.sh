#!/bin/sh
# What the rig takes for the client: the build for Windows, with sprag set up beside it.
export WINDOWS_IN_RIG=1
exec "$(dirname "$0")/inside.sh" python tools/windows/new_user.py "Z:$WINDOWS_CLIENT/claude.exe" "$@"
