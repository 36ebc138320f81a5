# shellcheck shell=bash
# What a machine needs for the Windows tests. Nothing here downloads or starts Wine, so a fault
# in either is never taken for a machine that cannot run them.

# Prints the first thing that is missing. Fails if nothing is.
find_obstacle() {
    local program
    if [[ $(uname -sm) != 'Linux x86_64' ]] || ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
        echo 'they need Debian 12 on x86_64'
        return
    fi
    if ((EUID != 0)); then
        echo 'they need root, to mount a private drive C:'
        return
    fi
    for program in micromamba python3 npm git unshare flock localedef ip; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is not installed"
            return
        fi
    done
    if [[ ! -f /usr/share/i18n/locales/ko_KR ]]; then
        echo 'the package locales is not installed'
    elif ! python3 -I -c 'import pip, tomllib' 2>/dev/null; then
        echo 'python3 is older than 3.11 or has no pip'
    elif ! unshare --net --mount --pid --fork --mount-proc true 2>/dev/null; then
        echo 'unshare cannot make namespaces'
    elif ! can_mount_overlay 2>/dev/null; then
        echo 'overlay mounts are not allowed'
    else
        return 1
    fi
}

can_mount_overlay() {
    unshare --mount sh -ec '
        mount -t tmpfs tmpfs /mnt
        cd /mnt
        mkdir upper work merged
        mount -t overlay overlay -o lowerdir=/usr,upperdir=upper,workdir=work merged'
}
