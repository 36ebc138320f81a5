"""What the client spawns. Start-up time matters here: see docs/architecture.md."""
