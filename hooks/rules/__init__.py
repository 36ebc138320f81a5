"""Giving the rules: in full once, then as a checklist."""
