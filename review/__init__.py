"""Finds what has changed in hooks, scripts and permissions since the user last accepted them."""
