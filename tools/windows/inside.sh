#!/usr/bin/env bash
# Runs one Windows program in namespaces of its own: no network, its own Wine server, and a drive
# C: in memory on top of the cached parts. Whatever it started ends with it.
#
# WINDOWS_WINE, WINDOWS_PYTHON  the parts, from test_windows.sh
# WINDOWS_KEEP                  a folder that takes the changes to the prefix, to build a part
# WINDOWS_IN_RIG                set inside claude_rig.py, whose network and variables are kept
set -euo pipefail
repository=$(realpath "$(dirname "$0")/../..")

if (($$ != 1)); then
    own_network=(--net)
    [[ -z ${WINDOWS_IN_RIG-} ]] || own_network=()
    exec unshare "${own_network[@]}" --mount --pid --fork --kill-child --mount-proc "$0" "$@"
fi

# Nothing outside the mount namespace sees what is mounted here.
run=/run/wine
prefix=$run/prefix
tree=$prefix/drive_c/src/sprag

mount_prefix() {
    mount -t tmpfs tmpfs /run
    mkdir -p $run/{prefix,changes,work,home} /run/user/0
    local layers=$WINDOWS_WINE/prefix
    if [[ -n ${WINDOWS_KEEP-} ]]; then
        cp -a "$WINDOWS_KEEP/." $run/changes
    fi
    layers=${WINDOWS_PYTHON:+$WINDOWS_PYTHON/prefix:}$layers
    mount -t overlay overlay -o "lowerdir=$layers,upperdir=$run/changes,workdir=$run/work" $prefix
}

copy_working_tree() {
    mkdir -p $tree
    git -C "$repository" -c safe.directory='*' ls-files -z --cached --others --exclude-standard |
        tar -C "$repository" -c --null --files-from - --ignore-failed-read --warning=none |
        tar -C $tree -x
}

# Wine needs Debian 13's C library, and looks for its files under /usr.
mount_wine() {
    local folder
    mount -t overlay overlay -o "ro,lowerdir=$WINDOWS_WINE/root/usr:/usr" /usr
    for folder in lib/wine lib/x86_64-linux-gnu/wine share/wine; do
        mount --bind "$WINDOWS_WINE/root/usr/$folder" "/usr/$folder"
    done
}

boot() {
    in_wine /usr/lib/wine/wineserver64 --persistent && in_wine /usr/lib/wine/wine64 wineboot
}

keep_changes() {
    in_wine /usr/lib/wine/wineserver64 --kill
    in_wine /usr/lib/wine/wineserver64 --wait
    rm -rf $prefix/drive_c/src $prefix/wineserver
    cp -a $run/changes/. "$WINDOWS_KEEP"
}

in_wine() {
    local inherited=(--ignore-environment)
    [[ -z ${WINDOWS_IN_RIG-} ]] || inherited=()
    env "${inherited[@]}" --unset TMPDIR PATH=/usr/bin:/bin HOME=$run/home USER=tester \
        LOCPATH="$WINDOWS_WINE/locales" LC_ALL=ko_KR.UTF-8 WINEPREFIX=$prefix WINEDEBUG=-all \
        WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=' \
        WINEPATH='C:\env\Scripts' "$@"
}

[[ -n ${WINDOWS_IN_RIG-} ]] || ip link set lo up
mount_prefix
copy_working_tree
mount_wine
cd $tree
# Wine's services would otherwise hold the program's output open.
if ! boot </dev/null &>$run/boot.log; then
    echo 'Wine did not start.' | cat - $run/boot.log >&2
    exit 1
fi

# Python under Wine needs pipes for its standard streams.
status=0
{ in_wine /usr/lib/wine/wine64 "$@" < <(cat) 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat || status=$?
[[ -z ${WINDOWS_KEEP-} ]] || keep_changes
exit $status
