"""Which files of a named folder are linted."""
