"""`sprag audit --fix`: the repairs that have one right answer."""
