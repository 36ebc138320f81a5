# Makes a virtual environment with nothing but Python. Sourced by install.sh and tools/test.sh.

fail() {
    printf 'error: %s\n' "$1" >&2
    printf '%s\n' "$2" >&2
    exit 1
}

is_recent_python() {
    "$1" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if is_recent_python "$candidate"; then
            printf '%s\n' "$candidate"
            return
        fi
        [ -z "${PYTHON:-}" ] || break
    done
    fail "sprag needs Python 3.11 or later, and ${PYTHON:-no python3 on PATH} is ${PYTHON:+not }that recent." \
        "Install it, or name it: PYTHON=/path/to/python3 sh $0"
}

# make_environment FOLDER keeps one that works, and replaces one whose Python is gone.
make_environment() {
    if is_recent_python "$1/bin/python" && "$1/bin/python" -I -m pip --version >/dev/null 2>&1; then
        return
    fi
    python=$(find_python) || exit 1
    "$python" -I -m venv --clear --without-pip "$1" ||
        fail "Cannot create an environment in $1." "Check that the folder is writable."
    # Debian and Ubuntu ship ensurepip separately, but another pip or uv can do its job.
    "$1/bin/python" -I -m ensurepip >/dev/null 2>&1 ||
        "$python" -m pip --python "$1/bin/python" install --quiet pip >/dev/null 2>&1 ||
        uv pip install --quiet --python "$1/bin/python" pip >/dev/null 2>&1 ||
        fail "This Python has neither ensurepip nor pip." \
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
}

# pip_install FOLDER ARGUMENT...
pip_install() {
    pip_python=$1/bin/python
    shift
    PIP_USER=0 "$pip_python" -I -m pip install --quiet --disable-pip-version-check "$@" </dev/null ||
        fail "pip could not install the packages." "Check the message above and your connection, then try again."
}
