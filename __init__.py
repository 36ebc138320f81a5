"""Language rules for Claude Code. The command line is the public interface."""

__version__ = "0.2.0"
