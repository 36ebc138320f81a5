"""Checks of the commands that hooks run. Nothing here runs one."""
