# shellcheck shell=bash
# How Wine, Python for Windows and the client are fetched. inside.sh puts them together.

python_version=3.12
client_version=2.1.358

use_wine() { use_part wine ''; }
use_python() { use_part python "$WINDOWS_WINE $python_version $(project_table install)"; }
use_client() { use_part client "$client_version"; }

# Debian 12's own Wine 8 cannot run the client. Debian 13's Wine 10 is unpacked, not installed.
build_wine() {
    local folder=$1 apt=$1/apt mirror package
    mkdir -p "$apt"/{lists/partial,none} "$folder"/{root,locales,prefix}
    # shellcheck disable=SC2016 # apt's own placeholders
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
        awk '$2 == "bookworm" && !seen++ { print $1 }')
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$apt/list"
    : >"$apt/status"
    local options=(-qq -o "Dir::Etc::sourcelist=$apt/list" -o "Dir::Etc::sourceparts=$apt/none"
        -o "Dir::State::lists=$apt/lists" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt"
        -o APT::Sandbox::User=root -o Acquire::Languages=none)
    apt-get "${options[@]}" update
    env -C "$apt" apt-get "${options[@]}" download \
        wine64 libwine libc6 libgcc-s1 libunwind8 liblzma5 libz-mingw-w64
    for package in "$apt"/*.deb; do dpkg -x "$package" "$folder/root"; done
    rm -rf "$apt"

    # Installing libwine would do this.
    local zlib=$folder/root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll
    cp "$folder/root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
    { printf 'Wine builtin DLL' && head -c 16 /dev/zero; } |
        dd of="$zlib" bs=1 seek=64 conv=notrunc status=none

    # Wine takes the code page from the locale.
    localedef -i ko_KR -f UTF-8 "$folder/locales/ko_KR.UTF-8"
    WINDOWS_PYTHON='' WINDOWS_KEEP=$folder/prefix tools/windows/inside.sh cmd /c ver
}

# Python is in C:\Python, and sprag in a virtual environment, as users have it.
build_python() {
    local folder=$1 drive=$1/prefix/drive_c
    mkdir -p "$drive/wheels"
    micromamba create --quiet --yes --root-prefix "$folder/mamba" --platform win-64 \
        --prefix "$drive/Python" --channel conda-forge --override-channels "python=$python_version"
    # On Windows, lib and Lib are one folder.
    rm -rf "$folder/mamba" "${drive:?}"/Python/{lib,bin}

    # pip reads markers for this system, so it would leave out pytest's colorama.
    project_table requirements >"$drive/wheels/requirements.txt"
    python3 -m pip download --quiet --quiet --disable-pip-version-check --dest "$drive/wheels" \
        --platform win_amd64 --python-version "$python_version" --only-binary :all: \
        --requirement "$drive/wheels/requirements.txt" colorama
    WINDOWS_PYTHON='' WINDOWS_KEEP=$folder/prefix tools/windows/inside.sh \
        C:/Python/python.exe tools/windows/make_environment.py
    rm -rf "$drive/wheels"
}

build_client() {
    env -C "$1" npm pack --silent "@anthropic-ai/claude-code-win32-x64@$client_version" >/dev/null
    tar -xzf "$1"/*.tgz -C "$1" --strip-components 1
    rm "$1"/*.tgz
}

# Prints the requirements. With `install`, also all else that an installed copy depends on.
project_table() {
    python3 - "$1" <<'PYTHON'
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    table = tomllib.load(file)
linters = {"import-linter", "mypy", "ruff"}
for line in table["build-system"]["requires"] + table["project"]["dependencies"]:
    name, _, marker = line.partition(";")
    print(name if "== 'win32'" in marker else line)
print(*(line for line in table["dependency-groups"]["dev"] if line not in linters), sep="\n")
if sys.argv[1] == "install":
    print(table["project"]["scripts"], open("tools/windows/make_environment.py").read())
PYTHON
}
