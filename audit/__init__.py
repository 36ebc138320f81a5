"""What Claude Code will do with a settings file, and what is wrong in it."""
