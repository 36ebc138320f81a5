from old_repository import lint, old  # noqa: F401 - fixtures
