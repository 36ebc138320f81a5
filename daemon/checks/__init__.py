"""What one pass of the watcher does for each settings file."""
