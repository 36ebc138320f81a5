"""A file for each command. Each has `add_commands`."""
