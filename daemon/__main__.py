"""`python -m sprag.daemon`: the watcher, without the command line's imports."""

import sys

from ..core.output_streams import prepare_output
from ..errors import SpragError
from . import runtime
from .instance import watch

if __name__ == "__main__":
    prepare_output()
    try:
        watch(is_service=runtime.SERVICE_FLAG in sys.argv)
    except (SpragError, OSError) as error:
        sys.exit(f"error: {error}")
