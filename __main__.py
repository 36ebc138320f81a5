"""`python -m sprag`, for machines where the `sprag` command is not on PATH."""

from .cli.entry import main

if __name__ == "__main__":
    main()
