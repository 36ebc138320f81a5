"""The write check: which files a tool call wrote, and which of their findings are new."""
