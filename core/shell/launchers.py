"""The programs that start other programs, and their options. `Usage` explains the roles."""

from .usage import Usage

_CHRT = "-T --sched-runtime -P --sched-period -D --sched-deadline"
_FLOCK = "-w --wait --timeout -E --conflict-exit-code"
_XARGS = """-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S
    -s --max-chars --process-slot-var"""
_SUDO = """-C --close-from -g --group --host -p --prompt -R --chroot -r --role -t --type
    -T --command-timeout -U --other-user -u --user"""
_NPM = "--package -w --workspace --prefix --registry --cache --loglevel"
_UV = """--with -w --with-requirements --with-editable --python -p --project --package --from
    --extra --no-extra --group --no-group --only-group --env-file --config-file --cache-dir --color
    --index --default-index -i --index-url --extra-index-url -f --find-links --index-strategy
    -P --upgrade-package --refresh-package --reinstall-package --resolution --prerelease
    --exclude-newer --link-mode --python-platform -C --config-setting -c --constraints
    -b --build-constraints --overrides --torch-backend --keyring-provider --allow-insecure-host
    --fork-strategy --upgrade-group --prerelease-package --exclude-newer-package
    --config-settings-package --no-build-package --no-binary-package --no-sources-package
    --no-editable-package --no-build-isolation-package"""
# Flags of their own, and not short for the longer names above.
_UV_FLAGS = """--upgrade --refresh --reinstall --no-build --no-binary --no-sources --no-editable
    --no-build-isolation"""
_NODE = "-r --require --import --loader --env-file --input-type -C --conditions"
_SH = Usage("-o -O --rcfile --init-file", command="-c", stdin="-s", skipped="-")

# A wrapper runs the command that follows. All names are as `program_name` gives them.
WRAPPERS = {
    **dict.fromkeys(("builtin", "nohup", "setsid"), Usage()),
    **dict.fromkeys(("timeout", "gtimeout"), Usage("-k --kill-after -s --signal", operands=1)),
    "chrt": Usage(_CHRT, operands=1, final="-p --pid -m --max"),
    "command": Usage(final="-v -V"),
    "env": Usage("-u --unset -a -P", folder="-C --chdir", split="-S --split-string", skipped="-"),
    "exec": Usage("-a"),
    "flock": Usage(_FLOCK, operands=1, source="-c --command"),
    "ionice": Usage("-c --class -n --classdata", final="-p --pid -P --pgid -u --uid"),
    "nice": Usage("-n --adjustment"),
    "stdbuf": Usage("-i --input -o --output -e --error"),
    "taskset": Usage(operands=1, final="-p --pid"),
    "time": Usage("-f --format -o --output"),
    "xargs": Usage(_XARGS, joined="-e -i -l"),
}
# A runner is a wrapper that looks for the command in an environment of its own.
RUNNERS = {
    **dict.fromkeys(("bunx", "pnpx"), Usage("-p --package")),
    **dict.fromkeys(("pdm", "pipenv"), Usage(subcommand="run")),
    "bundle": Usage(subcommand="exec"),
    "busybox": Usage(),
    "conda": Usage("-n --name -p --prefix", subcommand="run", folder="--cwd"),
    "doas": Usage("-a -u", final="-C -L"),
    "npm": Usage(_NPM, subcommand="exec x", skipped="run", source="-c --call"),
    "npx": Usage(f"-p {_NPM}", source="-c --call"),
    "pipx": Usage("--spec --python", subcommand="run"),
    "pnpm": Usage(subcommand="exec dlx", skipped="run", folder="-C --dir"),
    "poetry": Usage(subcommand="run", folder="-C --directory"),
    "sudo": Usage(_SUDO, folder="-D --chdir", final="-e --edit -l --list"),
    "uv": Usage(
        _UV, subcommand="run", skipped=_UV_FLAGS, folder="--directory", final="-m --module"
    ),
    "uvx": Usage(_UV, skipped=_UV_FLAGS, folder="--directory"),
    "yarn": Usage(subcommand="exec dlx", skipped="run", folder="--cwd"),
}
POWERSHELLS = ("pwsh", "powershell")
SHELLS = {
    **dict.fromkeys(("sh", "ash", "bash", "dash", "ksh", "zsh"), _SH),
    "fish": Usage("-C --init-command", source="-c --command"),
}
# An interpreter runs the script that follows.
INTERPRETERS = {
    **dict.fromkeys(("python", "pythonw", "py", "pypy"), Usage("-W -X", inline="-c -m")),
    **dict.fromkeys(("source", "."), Usage()),
    "bun": Usage("--env-file", inline="-e --eval", final="x test", skipped="run", folder="--cwd"),
    "cmd": Usage(skipped="/c /C //c /d /s call"),
    "deno": Usage("-c --config", inline="eval", final="fmt lint test", skipped="run"),
    "go": Usage(skipped="run", folder="-C"),
    "java": Usage("-cp -classpath"),
    "lua": Usage(inline="-e"),
    "node": Usage(_NODE, inline="-e --eval -p --print"),
    "nu": Usage(inline="-c"),
    "osascript": Usage("-l", inline="-e"),
    "perl": Usage("-I", inline="-e -E", joined="-C -d -D -F -m -M -x", in_place="-i"),
    "php": Usage("-d", inline="-r"),
    "ruby": Usage("-E -I -r", inline="-e", joined="-F -K -W -x", in_place="-i", folder="-C"),
    "ts-node": Usage("-P --project -r", inline="-e --eval"),
    "tsx": Usage("--tsconfig", inline="-e --eval"),
}
LAUNCHERS = WRAPPERS | RUNNERS | SHELLS | INTERPRETERS


def launchers_with(role: str) -> set[str]:
    return {name for name, usage in LAUNCHERS.items() if role in usage.roles.values()}


def program_name(word: str) -> str:
    """`python` for /usr/bin/python3.12 and Python.exe, and `tsx` for tsx@4."""
    file = word.replace("\\", "/").rpartition("/")[2].lower()
    name = file.partition("@")[0].removesuffix(".exe").removesuffix(".cmd")
    return name.rstrip("0123456789.") or file
