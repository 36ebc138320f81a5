"""Choices, packs, the desired state, and the settings files that hold it."""
