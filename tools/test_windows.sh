#!/usr/bin/env bash
# Runs the tests on Python for Windows, under Wine, with code page 949 and no network.
#
#   test_windows.sh                  all tests, then a conversation with the client for Windows
#   test_windows.sh --quick          the tests in windows/quick.txt, then that conversation
#   test_windows.sh --conversation   only the conversation
#   test_windows.sh --run PROGRAM... a Windows program, such as python, sprag or cmd
#   test_windows.sh ARGUMENT...      pytest with these arguments
#
# Each run gets its own drive C:, with a copy of the working tree in C:\src\sprag.
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "$0")/.."
# shellcheck source=tools/windows/requirements.sh
source tools/windows/requirements.sh
# shellcheck source=tools/windows/cache.sh
source tools/windows/cache.sh
# shellcheck source=tools/windows/parts.sh
source tools/windows/parts.sh

run_pytest() {
    # Importing numpy ends the process: Wine lacks the C functions for complex numbers.
    tools/windows/inside.sh python -P -m pytest -q -p no:cacheprovider \
        --ignore tests/tools/test_train_detector.py "$@"
}

converse() {
    use_client
    python3 tools/windows_conversation.py
}

if [[ ${1-} == --help ]]; then
    sed -n '2,/^set /s/^# \?//p' tools/test_windows.sh
    exit
fi

if obstacle=$(find_obstacle); then
    echo "The Windows tests cannot run here: $obstacle." >&2
    if [[ ${1-} == --quick ]]; then exit 0; else exit 2; fi
fi

use_wine
use_python

case ${1-} in
'')
    status=0
    run_pytest || status=$?
    converse
    exit $status
    ;;
--quick)
    run_pytest @tools/windows/quick.txt
    converse
    ;;
--conversation) converse ;;
--run) tools/windows/inside.sh "${2:?--run needs a program}" "${@:3}" ;;
*) run_pytest "$@" ;;
esac
