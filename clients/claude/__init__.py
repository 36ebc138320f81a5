"""Claude Code: its events, tools, transcripts and settings files."""
