"""The Bernese pack, and the tools that only it needs."""
