"""What Windows runs at login, with pythonw. It starts the watcher, and leaves.

The watcher itself cannot run under pythonw, as it would write that program into the hooks.
"""

import os
import sys

from ..errors import SpragError
from . import login_entry, process, runtime
from .log import log, open_log


def main(entry_name: str) -> int:
    try:
        os.environ.update(login_entry.recorded_variables(entry_name))
        process.start()
    except (SpragError, OSError) as error:
        # There is no window to say it in.
        runtime.make_folder()
        open_log(echo=False)
        log.error("Not started at login: %s", " ".join(str(error).splitlines()))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if sys.argv[1:] else login_entry.name()))
