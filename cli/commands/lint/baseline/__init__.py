"""`--baseline` and `--write-baseline`: the findings that a project has accepted."""
