"""`sprag hooks stats`: what the client's transcripts record of each hook."""
