"""`sprag PACK lint`.

`command` reads the options into a `request`. `lint_run` finds the files with `folders/` and lints
each. `selection` hides what `since/` or `baseline/` knows as old, and `lint_report` tells the rest.
"""
