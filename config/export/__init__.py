"""Exporting a pack's rules to the files that other AI tools read."""
