# shellcheck shell=bash
# Keeps the downloaded parts. A part's folder is named for its recipe and never changes once it is
# complete, so runs can share it while another run builds a newer one.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/sprag-dev/windows

# use_part NAME INPUTS: exports WINDOWS_<NAME>, a folder that `build_NAME FOLDER` has filled.
use_part() {
    local name=$1 folder building in_use
    folder=$cache/$name-$({ declare -f "build_$name" && echo "$2"; } | sha256sum | cut -c1-12)
    export "WINDOWS_${name^^}=$folder"
    mkdir -p "$cache"
    exec {building}>"$cache/$name.lock"
    flock "$building"
    if [[ ! -f $folder/complete ]]; then
        echo "Setting up $name in $folder" >&2
        rm -rf "$folder"
        mkdir "$folder"
        "build_$name" "$folder" </dev/null >&2
        touch "$folder/complete"
    fi
    # The lock lasts until this run ends.
    exec {in_use}<"$folder"
    flock --shared "$in_use"
    remove_unused "$name"
    exec {building}>&-
}

remove_unused() {
    local folder
    for folder in "$cache/$1"-*; do
        flock --nonblock --conflict-exit-code 0 "$folder" rm -rf "$folder"
    done
}
