"""`python -m sprag.daemon`: the watcher, without the command line's imports."""

import sys

from ..errors import SpragError
from . import runtime
from .instance import AlreadyRunning, watch


def main() -> None:
    is_service = runtime.SERVICE_FLAG in sys.argv
    try:
        watch(echo=not is_service)
    except (SpragError, OSError) as error:
        # A service manager would start us again and again after a failure.
        if not (is_service and isinstance(error, AlreadyRunning)):
            sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
