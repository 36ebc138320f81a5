"""What the commands print, as text or as JSON."""
