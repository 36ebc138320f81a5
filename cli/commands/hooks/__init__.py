"""`sprag hooks`. Importing a module here adds its commands to the group."""

from importlib import import_module

for _module in ("show", "add", "change", "test", "stats"):  # in the order of the help
    import_module(f".{_module}", __name__)
