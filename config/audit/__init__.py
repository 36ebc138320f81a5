"""What the client will do with a settings file, and what is wrong in it."""
