"""Taking over from the two tools that sprag replaces."""
