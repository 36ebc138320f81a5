"""`python -m sprag.daemon`: the watcher, without the command line's imports."""

import sys

from ..errors import SpragError
from . import runtime
from .instance import watch

if __name__ == "__main__":
    try:
        watch(is_service=runtime.SERVICE_FLAG in sys.argv)
    except (SpragError, OSError) as error:
        sys.exit(f"error: {error}")
