"""The packs that ship with sprag, a folder each."""
