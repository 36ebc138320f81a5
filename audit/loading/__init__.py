"""Whether Claude Code accepts a file, and which of its handlers it throws away."""
