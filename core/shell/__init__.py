"""Reading shell commands without running them, for the write check and the audit."""
