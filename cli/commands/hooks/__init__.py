"""`sprag hooks`. Importing a module here adds its commands to the group."""

from . import group as group
