"""Finding the prose in a file, whatever its format."""
