"""The coding agents that sprag works with. Only an agent's own folder knows its names."""
