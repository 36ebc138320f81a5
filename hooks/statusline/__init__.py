"""The status line: the chip, alone or beside the user's own line."""
