"""`python -m sprag.hooks EVENT`: the command that is registered with the client."""

import gc
import os
import sys

if __name__ == "__main__":
    gc.disable()  # The process is over before a collection would be of use.
    try:
        from .. import quick_imports

        quick_imports.install()
        from .dispatch import main

        main(sys.argv[1:])
    finally:
        # Always 0, as 2 would refuse the prompt. Python's own clean-up would only cost time.
        os._exit(0)
