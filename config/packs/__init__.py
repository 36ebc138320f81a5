"""Finding, reading and checking pack folders."""
