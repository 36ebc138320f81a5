"""The commands: the only code that talks to people."""
