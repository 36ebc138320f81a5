"""Reading and editing the client's settings files without losing a byte."""
