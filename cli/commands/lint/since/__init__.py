"""`--since REF`: the lines that have changed since a commit."""
