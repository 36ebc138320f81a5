"""The real Claude Code client, for the tests that need it."""
