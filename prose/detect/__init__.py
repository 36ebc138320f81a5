"""Telling whether a text is in a pack's dialect."""
