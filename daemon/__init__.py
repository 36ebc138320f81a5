"""The background watcher."""
